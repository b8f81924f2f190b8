"""Rows of cells, as they were pasted or saved, and the limits on them."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice

from msgspec import Struct
from msgspec.structs import replace

from horses.engine.refusal import Refusal
from horses.engine.text.lettering import is_blank, tidy
from horses.engine.text.names import LONGEST_TYPED_NAME
from horses.importing.cells import quoted
from horses.importing.headings import HEADINGS_WITHIN_ROWS, Purpose

MOST_ROWS = 2_000
MOST_COLUMNS = 100
MOST_SHEETS = 40
EXTENT = f"{MOST_ROWS:,} rows and {MOST_COLUMNS} columns at most"
# Room for the largest card, with a sheet's other columns beside it.
LONGEST_LIST = 60_000
MOST_LINES = 1_000

_OPENING_CHARACTERS = 20_000
_GAP = "  "


class Sheet(Struct, array_like=True):
    """One that `is_too_large` has only its first rows, if those.

    `hidden` has rows' indexes, and `merged` has for each row the cells that join the one above.
    """

    name: str
    rows: list[list[str]]
    hidden: list[int] = []
    merged: dict[int, list[int]] = {}
    is_too_large: bool = False
    is_unicode: bool = True


def too_large(name: str = "") -> Refusal:
    return Refusal(
        f"{f'The sheet {quoted(name)}' if name else 'That sheet'} is too large: {EXTENT}. "
        "Copy what is needed to a file of its own, or paste just those cells."
    )


def check_list(characters: int, lines: int = 0) -> None:
    if characters > LONGEST_LIST:
        raise Refusal(f"That list is too long: {LONGEST_LIST:,} characters at most.")
    if lines > MOST_LINES:
        raise Refusal(f"That list is too long: {MOST_LINES:,} lines at most.")


def split_rows(text: str, separator: str) -> Iterator[list[str]]:
    """Not the csv module, which would take the quotes from `"Lucky" Strike`, and ditto marks."""
    ditto = rf'\t|[{separator}][^"]*\n|\n[^"]*[{separator}]'
    if '"' not in text.lstrip().partition("\n")[0]:  # or else it may put every cell in quotes
        ditto += '|"(?!")'
    in_quotes = rf' *"(?!{ditto})([^"]*(?:""[^"]*){{0,999}})" *'
    row: list[str] = []
    for found in re.finditer(rf"(?:{in_quotes}|([^{separator}\n]*))([{separator}\n])", text + "\n"):
        inside, plain, end = found.groups("")
        row.append((inside.replace('""', '"') or plain).strip())
        if end == "\n":
            yield row
            row = []


def sheet_in(text: str, purpose: Purpose) -> Sheet:
    if purpose.is_list:
        check_list(len(text), text.rstrip().count("\n") + 1)
    text = "\n".join(text.removeprefix("\ufeff").splitlines())
    separator = max([*"\t;,|", _GAP], key=lambda each: _fit(text, each, purpose))
    text, separator = _parted(text, separator)
    text = text.rstrip(f"{separator}\n ")
    if text.count(separator) > MOST_ROWS * MOST_COLUMNS:
        raise too_large()
    return Sheet("", list(islice(split_rows(text, separator), MOST_ROWS + 1)))


def _parted(text: str, separator: str) -> tuple[str, str]:
    if separator == _GAP:
        return re.sub(r"(?<=\S)  +", "\t", text), "\t"
    if separator == "|":  # without the table's rules and bold type
        text = re.sub(r"(?m)^[|:+=-][|:+= -]*$|\*\*([^*|\n]+)\*\*", r"\1", text)
    return text, separator


def _fit(text: str, separator: str, purpose: Purpose) -> tuple[int, bool]:
    """A name may hold a comma, so it takes headings, or else even rows, to show a separator."""
    opening, mark = _parted(text[:_OPENING_CHARACTERS], separator)
    rows = list(islice(split_rows(opening, mark), HEADINGS_WITHIN_ROWS))
    headings, top = purpose.heading_row(rows)
    widths = [len(row) for row in rows[top:] if any(row)]
    usual = max(widths, key=widths.count, default=0)
    is_even = usual > 1 and widths.count(usual) > max(1, len(widths) / 2)
    if separator == _GAP and not (is_even and set(widths) <= {1, usual}):
        return 0, False  # an empty cell leaves no trace
    is_prose = (
        mark in ",;"
        and re.search(rf"{mark} |\d,\d{{3}} ", opening)
        and not (headings and len(rows[top]) > 1)
    )
    return headings, is_even and not is_prose


def worth_reading(sheets: Sequence[Sheet], purpose: Purpose) -> list[Sheet]:
    """Those with headings, or else all. One that is too large is named, if it can be spared."""
    tidied = [_tidied(sheet, purpose) for sheet in sheets]
    large = [sheet for sheet in tidied if sheet.is_too_large]
    filled = [sheet for sheet in tidied if sheet.rows and not sheet.is_too_large]

    def likelihood(sheet: Sheet) -> int:
        count, top = purpose.heading_row(sheet.rows)
        meanings = (purpose.headings.get(purpose.words_of(cell)) for cell in sheet.rows[top])
        return count and 1 + (purpose.main[0] in meanings)

    best = max(map(likelihood, filled), default=0)
    for sheet in large:
        if not best or (sheet.rows and likelihood(sheet) > best):
            raise too_large(sheet.name)
    if not filled:
        raise Refusal("That sheet is empty.")
    kept = [sheet for sheet in filled if not best or likelihood(sheet)]
    for rows in (sheet.rows for sheet in kept if purpose.is_list):
        check_list(sum(len("".join(row)) for row in rows), len(rows))
    return kept + [Sheet(sheet.name, [], is_too_large=True) for sheet in large]


def _tidied(sheet: Sheet, purpose: Purpose) -> Sheet:
    """What is too long for a name stays too long."""
    longest = LONGEST_LIST + 1 if purpose.is_list else LONGEST_TYPED_NAME
    rows = [[cell and tidy(cell.strip()[:longest]).strip() for cell in row] for row in sheet.rows]
    rows = [[cell if cell and not is_blank(cell) else "" for cell in row] for row in rows]
    for row in rows:
        while row and not row[-1]:
            row.pop()
    while rows and not rows[-1]:
        rows.pop()
    is_too_large = len(rows) > MOST_ROWS or any(len(row) > MOST_COLUMNS for row in rows)
    name = " ".join(tidy(sheet.name[:longest]).split())
    return replace(sheet, name=name, rows=rows, is_too_large=sheet.is_too_large or is_too_large)
