"""Finds the names in a list pasted from a spreadsheet, a word processor or a chat."""

import itertools
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple

from horses.engine.refusal import Refusal
from horses.engine.text.lettering import is_blank, tidy
from horses.importing import list_marks

# Room for the largest card, with a sheet's other columns beside it.
LONGEST_LIST = 60_000
MOST_LINES = 1_000
MOST_COLUMNS = 100

# The headings of the column that holds each kind of name, best first.
HORSES = (r"(?:horse|runner)(?:s|['’]s)?(?: names?)?|name of (?:the )?horse", "names?")
RACES = ("race (?:name|title)s?", "sponsors?(?: names?)?|sponsored by", "names?|titles?")
_RACE_COLUMN = r"races?(?: (?:no\.?|number|#))?"
_NUMBER_COLUMN = r"(?:horse )?(?:no\.?|number|#)"
_ANY_HEADING = "|".join([*HORSES, *RACES, _RACE_COLUMN, _NUMBER_COLUMN, "(?!race).+:"])

_NUMBER = re.compile(r"\d{1,4}")
_CHAT_STAMP = re.compile(
    r"(?:\[[^\]:]{0,20}\d:\d\d[^\]]{0,20}\]|[\d/.]{1,11},? \d\d?:\d\d[^-]{0,9}-) [^:]{1,60}: "
)
_IN_QUOTES = re.compile(r'["“”„]([^"“”„]*)["“”]')


class Change(StrEnum):
    """Each way in which the names may differ from what was pasted, in words for the host."""

    HEADING = "Left out as a heading"
    COLUMN = "Left out, as it isn't in the column of names"
    MARK = "Left out as a bullet or a list's number"
    STAMP = "Left out as a chat's time and sender"
    PUNCTUATION = "Quotes or commas taken from around"
    JOINED = "Joined into one name, as it is in one pair of quotes"
    ACROSS = "Read across the row"
    SPACING = "With too few races for them, blank lines are left out before"
    UNSEEN = "Left out, as nothing in it can be seen"
    FIGURES = "Left out as odds, form, an age or a weight"
    COUNTRY = "Left out as a country"
    DETAIL = "Left out, as it isn't clearly the horse or its jockey"
    NUMBERLESS = "Left out, as it has no number"
    PAYMENT = "Left out, as it isn't part of a name"
    NONE_BOUGHT = "Left out, as it has no entries"
    NUMBERED = "The list has no numbers, so they are counted from"


class ListLine(NamedTuple):
    """`name` is empty on a blank line. `number` is from its list's own numbering.

    It `is_labelled` if its race was written in front of the name, and not in another cell.
    """

    name: str
    number: int | None = None
    race: int | None = None
    is_labelled: bool = False


@dataclass(slots=True)
class ListReading:
    lines: list[ListLine] = field(default_factory=list)
    changes: dict[Change, list[str]] = field(default_factory=dict)

    def note(self, change: Change, *texts: str) -> None:
        if found := [text.strip() for text in texts if text.strip()]:
            self.changes.setdefault(change, []).extend(found)


Row = list[str]


class _Columns(NamedTuple):
    name: int
    race: int | None = None
    number: int | None = None


def rows_of(pasted: str, headings: Sequence[str], form_field: str) -> list[Row]:
    if len(pasted) > LONGEST_LIST:
        raise Refusal(f"That list is too long: {LONGEST_LIST:,} characters at most.", form_field)
    lines = tidy(pasted).splitlines()
    while lines and not lines[-1].strip():
        lines.pop()
    if len(lines) > MOST_LINES:
        raise Refusal(f"That list is too long: {MOST_LINES:,} lines at most.", form_field)
    rows = list(split_rows("\n".join(lines), _separator(lines, headings)))
    if any(len(row) > MOST_COLUMNS for row in rows):
        raise Refusal(f"That list is too wide: {MOST_COLUMNS} columns at most.", form_field)
    return rows


def read(
    pasted: str, headings: Sequence[str], form_field: str, of_people: bool = False
) -> ListReading:
    """`headings` is such as HORSES. A name may still be too long, and is not yet normalized."""
    reading = ListReading()
    rows = _upright(list(map(_with_mark_joined, rows_of(pasted, headings, form_field))), reading)
    rows, columns = _under_heading(rows, headings, reading)
    cells = [_name_cell(row, columns, reading) for row in rows]
    marks = list_marks.split([cell.name for cell in cells], of_people)
    for cell, marked in zip(cells, marks, strict=True):
        reading.note(Change.MARK, marked.mark)
        name, number = _unwrapped(marked.rest, reading), marked.number or cell.number
        race = cell.race if marked.race is None else marked.race
        reading.lines.append(ListLine(name, number, race, is_labelled=marked.race is not None))
    return reading


def column_headed(row: Row, headings: Sequence[str]) -> int | None:
    for heading in headings:
        pattern = re.compile(f"(?:{heading}):?", re.I)
        for column, cell in enumerate(row):
            if cell and pattern.fullmatch(cell):
                return column
    return None


def _separator(lines: Sequence[str], headings: Sequence[str]) -> str:
    """A name may hold a comma, so only a row of headings can show that commas part the cells."""
    for line, separator in itertools.product(lines[:5], "\t;,"):
        cells = [cell.strip(' "') for cell in line.split(separator)]
        if sum(map(bool, cells)) > 1 and column_headed(cells, headings) is not None:
            return separator
    return "\t"


def split_rows(text: str, separator: str) -> Iterator[Row]:
    """Not the csv module, which would take the quotes from `"Lucky" Strike`."""
    cell = re.compile(
        rf'(?: *"([^"]*(?:""[^"]*){{0,999}})" *|([^{separator}\n]*))([{separator}\n])'
    )
    row: Row = []
    for quoted, plain, end in (found.groups("") for found in cell.finditer(text + "\n")):
        row.append((quoted.replace('""', '"') or plain).strip())
        if end == "\n":
            yield row
            row = []


def _with_mark_joined(row: Row) -> Row:
    """A word processor puts a tab after each bullet, which doesn't make the bullets a column."""
    first, *rest = list(itertools.dropwhile(lambda cell: not cell, row)) or [""]
    return [f"{first}\t{rest[0]}", *rest[1:]] if rest and list_marks.is_mark(first) else row


def _is_worded(cell: str) -> bool:
    return bool(cell) and not cell.isdecimal() and list_marks.race_named(cell) is None


def _upright(rows: list[Row], reading: ListReading) -> list[Row]:
    """As one column, if the names go across a single row, or each race has a column."""
    filled = [row for row in rows if any(row)]
    top = [cell for cell in filled[0] if cell] if filled else []
    if len(top) > 1 and all(map(list_marks.race_named, top)):
        return [[cell] for column in itertools.zip_longest(*filled) for cell in column if cell]
    if len(top) > 1 and len(filled) == 1 and _is_worded(top[0]):
        reading.note(Change.ACROSS, *top)
        return [[cell] for cell in filled[0]]
    return rows


def _under_heading(
    rows: list[Row], headings: Sequence[str], reading: ListReading
) -> tuple[list[Row], _Columns]:
    """The rows that hold names, and the columns that they use."""
    table = [(index, row) for index, row in enumerate(rows) if sum(map(bool, row)) > 1]
    for index, row in table:
        if (column := column_headed(row, headings)) is None:
            continue
        race, number = (column_headed(row, [each]) for each in (_RACE_COLUMN, _NUMBER_COLUMN))
        # Below a table's first row it takes two headings, as "Runner" may be a horse.
        if index == table[0][0] or (race, number) != (None, None):
            reading.note(Change.HEADING, *itertools.chain(*rows[: index + 1]))
            body = [each for each in rows[index + 1 :] if each != row]
            return body, _Columns(column, race, number)
    # Only the top of a plain list can be its heading.
    top = next((index for index, row in enumerate(rows) if any(row)), 0)
    if column_headed(rows[top], [_ANY_HEADING]) is not None:
        reading.note(Change.HEADING, *rows[top])
        rows = rows[top + 1 :]
    return rows, _guess_columns(rows)


def _guess_columns(rows: Sequence[Row]) -> _Columns:
    """The names are in the first column that has words in it."""
    worded = (n for row in rows if len(row) > 1 for n, cell in enumerate(row) if _is_worded(cell))
    return _Columns(min(worded, default=0))


def _name_cell(row: Row, columns: _Columns, reading: ListReading) -> ListLine:
    """With the race and the number that the row's other cells give it."""
    if len(row) == 1 and not _NUMBER.fullmatch(row[0]):
        columns = _Columns(0)
    name, number, race = "", None, None
    numbered = range(columns.name) if columns.number is None else [columns.number]
    for column, cell in enumerate(row):
        if not cell:
            continue
        if column == columns.name:
            name = cell
        elif named := list_marks.race_named(cell):
            race = named
        elif column == columns.race and _NUMBER.fullmatch(cell):
            race = int(cell)
        elif column in numbered and number is None and _NUMBER.fullmatch(cell):
            number = int(cell)
            if columns.number is None:
                reading.note(Change.MARK, cell)
        else:
            reading.note(Change.COLUMN, cell)
    if stamp := _CHAT_STAMP.match(name):
        reading.note(Change.STAMP, stamp[0])
        name = name[stamp.end() :]
    return ListLine(name, number, race)


def _unwrapped(text: str, reading: ListReading) -> str:
    name = text.strip(" ,;")
    if quoted := _IN_QUOTES.fullmatch(name):
        name = quoted[1].strip(" ,;")
    if is_blank(name):
        reading.note(Change.UNSEEN, text)
        return ""
    if name != text:
        reading.note(Change.PUNCTUATION, name)
    if "\n" in name:
        reading.note(Change.JOINED, name)
    return name
