"""Lays out a list of names from a spreadsheet, a word processor or a chat."""

import re
from collections.abc import Sequence
from itertools import pairwise
from statistics import median_low
from typing import NamedTuple

from horses.engine.text.names import LONGEST_TYPED_NAME
from horses.importing.cells import is_worded
from horses.importing.grid import Column, Grid, Row
from horses.importing.headings import Purpose, Role
from horses.importing.sheet import check_list
from horses.importing.tables import stacked, tabled

# Word's own bullets are in the private use area.
_BULLET = "[•◦▪▫■□●○◆◇‣\u2043∙❖➢➣➤►▸☐\uf020-\uf0ff]"
# These could start a name, so they need a space after them.
_DASH = "[-–—*·+>→✓✔☑✅]\ufe0f?"
_ROMAN = ("i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix", "x", "xi", "xii")
_LETTER = "[ivx]{2,4}|[a-z]"
_SURE = re.compile(
    rf"""
      (?: -\ )? \[ [\ x] \] | {_BULLET} | {_DASH} (?: \s | $ )
    | [(\[]? (?P<count> \d{{1,4}} ) \ ? (?: [.):\]] (?! \d ) | \ufe0f? \u20e3 )
    | \(? (?: {_LETTER} ) \)
    | (?: (?: {_LETTER} ) \. | \# \d{{1,4}} | (?-i: [o§Øü] ) ) \t
    """,
    re.I | re.VERBOSE,
)
# As in "7 - Up" and "#1 Fan": a mark if it counts the lines off, or if every line has one.
_LIKELY = re.compile(r"(?=#\d+\s|\d+ ?[-–—]\s)#?(?P<count>\d{1,4})(?: ?[-–—])?\s")
# As in "7 Up" and "J. Smith": a mark only if it counts the lines off.
_POSSIBLE = re.compile(rf"(?P<count>\d{{1,4}}(?=\s(?![x×] ))|(?:{_LETTER})(?=\.\s))\.?\s", re.I)
# Here "Heat 1" and "First Race" may be names.
_RACE = re.compile(r"race ?(?:no\.? ?|#)?\d{1,3}(?:$| ?[.):](?!\d)| ?[-–—]\s|\t)", re.I)
_INITIAL = re.compile(r"[A-Z]\. ")
CHAT_STAMP = re.compile(
    r"(?:\[[^\]:]{0,20}\d:\d\d[^\]]{0,20}\]|[\d/.]{1,11},? \d\d?:\d\d[^-]{0,9}-) ([^:]{1,60}): "
)
_DATE = re.compile(r"\b20\d\d\b|\d:\d\d$")
_IN_QUOTES = re.compile(r'["“”„]([^"“”„]+)["“”]')
_TITLE = re.compile(
    r"\b(?:sweepstakes?|runners|starters|entries|entrants|declarations|race ?card|copyright)\b"
    r"|:$|©|https?:|www\.",
    re.I,
)
# A horse may have one of these in its name too.
_OCCASION = re.compile(
    r"\b(?:cup|derby|national|stakes|handicap|chase|hurdle|classic|trophy|plate|prix|oaks|guineas"
    r"|field|horses|office|sweep|odds|betting|forecast|sp|names|list|line-?up|contenders|declared"
    r"|(?:big|the|main) race|(?:fri|satur|sun)day|20\d\d|\d[.:]\d\d ?[ap]m)\b",
    re.I,
)


class Marked(NamedTuple):
    mark: str
    rest: str
    number: str = ""


def split_marks(lines: Sequence[str], of_people: bool = False) -> list[Marked]:
    """Each line's bullet or number, and the rest. It takes the whole list to tell some."""
    found = {
        index: _SURE.match(line) or _LIKELY.match(line) or _POSSIBLE.match(line)
        for index, line in enumerate(lines)
        if line and not _RACE.match(line) and not (of_people and _INITIAL.match(line))
    }
    runs: list[list[int]] = []
    for index, mark in found.items():
        if mark and runs and _is_nth(mark["count"], len(runs[-1]) + 1):
            runs[-1].append(index)
        elif mark and _is_nth(mark["count"], 1):
            runs.append([index])
    counted = {index for run in runs if len(run) > 1 for index in run}
    are_numbers = len(found) > 2 and not of_people  # or else they may be "7 Up", or counts
    all_marked = all(
        mark
        and (mark.re is not _POSSIBLE or (are_numbers and re.fullmatch(r"\d\d?", mark["count"])))
        for mark in found.values()
    )
    marks = [Marked("", line) for line in lines]
    for index, mark in found.items():
        is_like_the_rest = mark and all_marked and (len(found) > 1 or mark["count"] == "1")
        if mark and (mark.re is _SURE or index in counted or is_like_the_rest):
            count, rest = mark["count"] or "", lines[index][mark.end() :].strip()
            marks[index] = Marked(mark[0], rest, count if count.isdecimal() else "")
    return marks


def _is_nth(count: str | None, n: int) -> bool:
    spellings = [str(n), chr(ord("a") + n - 1), *_ROMAN[n - 1 : n]]
    return count is not None and count.lower().lstrip("0") in spellings


def lay_out(rows: list[Row], purpose: Purpose) -> tuple[Grid, Column]:
    """With its column of names, from which marks, stamps and races' labels have been moved."""
    is_table = purpose.heading_row(row.texts for row in rows)[0] > 1
    rows = _downwards(stacked(rows if is_table else list(map(_with_mark_joined, rows))), purpose)
    check_list(0, len(rows))
    grid = tabled(rows, purpose)
    name = _names_in(grid, purpose)
    lines = [row for row in grid.rows if not row.skipped]
    if lines and not grid.is_headed and (top := next((r for r in lines if r.cells), None)):
        is_heading = purpose.roles_of(top[name]) or top[name].endswith(":")
        if is_heading and len(top.cells) == 1 and not _RACE.match(top[name]):
            top.skipped = "A heading."
            lines.remove(top)
    marks = grid.add("In front", in_front=True)
    for row in lines:
        row[name] = row[name][:LONGEST_TYPED_NAME]
        if stamp := CHAT_STAMP.match(row[name]):
            row[marks], row[name] = stamp[0], row[name][stamp.end() :]
    found = split_marks([row[name] for row in lines], of_people=Role.NAME in purpose.roles)
    for row, (mark, rest, number) in zip(lines, found, strict=True):
        if number and Role.NUMBER in purpose.roles:
            row[grid.ensure(Role.NUMBER, in_front=True)], mark = number, ""
        if (label := _RACE.match(rest)) and Role.RACE not in purpose.roles:
            row.skipped = "A heading."
        elif label:
            row[grid.ensure(Role.RACE, in_front=True)] = label[0].strip(" :.–—-)")
            rest, row.is_banner = rest[label.end() :].strip(), True
        rest = rest.strip(" ,;")
        row[name] = quoted[1].strip(" ,;") if (quoted := _IN_QUOTES.fullmatch(rest)) else rest
        row[marks] = f"{row[marks]} {mark}"
    return grid, name


def _with_mark_joined(row: Row) -> Row:
    """A word processor puts a tab after each bullet, which doesn't make the bullets a column."""
    mark, *rest = row.texts or [""]
    if _SURE.fullmatch(mark) or _SURE.fullmatch(mark + "\t"):
        row.cells = dict(enumerate(["\t".join([mark, *rest[:1]]), *rest[1:]]))
    return row


def _downwards(rows: list[Row], purpose: Purpose) -> list[Row]:
    """One row of cells has a name in each."""
    row, *others = (row for row in rows if row.cells)
    is_across = row.texts[1:] and all(map(is_worded, row.texts[:2]))
    if others or not is_across or purpose.headings_in(row.texts) > 1:
        return rows
    across = range(max(row.cells) + 1)
    return [Row(row.at, {0: row.cells[n]} if n in row.cells else {}) for n in across]


def _names_in(grid: Grid, purpose: Purpose) -> Column:
    """Without a heading to say so, it is the first column that has words in it."""
    if name := grid.of(*purpose.main):
        return name
    free = [column for column in grid.columns if not column.role]
    wide = [row for row in grid.body if len(row.cells) > 1] or grid.body
    worded = [column for column in free if any(is_worded(row[column]) for row in wide)]
    dateless = [column for column in worded if not grid.is_mostly(column, _DATE.search)]
    name = next(iter(dateless or worded or free[-1:]), None) or grid.add(purpose.main[0])
    name.role, before = purpose.main[0], grid.columns[: grid.columns.index(name)]
    for row in grid.body:  # a line among a table's rows
        if list(row.cells) == [0] and not row.cells[0].isdecimal() and not grid.columns[0].role:
            row.cells = {name.place: row.cells[0]}
    if Role.NUMBER in purpose.roles and not grid.of(Role.NUMBER):
        for column in [c for c in before if not c.role and grid.is_mostly(c, str.isdecimal)][:1]:
            column.role = Role.NUMBER
    return name


def doubt_titles(grid: Grid, name: Column, is_usual: Sequence[bool | None]) -> None:
    """Two signs that a line at either end is a title leave it out. One sign raises a question.

    `is_usual` says of each row of the body whether it is like the rest, if there is any telling.
    """
    body = grid.body
    gaps = [int(below.at) - int(above.at) for above, below in pairwise(body)]
    stands_apart = [gap > 1 and gaps.count(1) > max(1, len(gaps) - 3) for gap in gaps]
    is_shouted = sum(row[name].isupper() for row in body) > len(body) / 2
    spaces = median_low([row[name].count(" ") for row in body] or [0])
    for end, step in (range(len(body))[:4], 1), (range(len(body))[:3:-1][:4], -1):
        for index in end:
            row, text = body[index], " ".join(body[index].texts)
            signs = (
                (is_usual[index] is False)
                + bool(_TITLE.search(text)) * (2 if " " in text else 1)
                + (step > 0) * len(_OCCASION.findall(text))
                + (row[name].count(" ") > spaces + 3)
                + (row[name].isupper() and " " in row[name] and not is_shouted)
                + any(stands_apart[index - (step < 0) :][:1])
            )
            if not signs or is_usual[index]:
                break
            row.skipped, row.is_doubtful = "A title or a remark.", signs == 1
