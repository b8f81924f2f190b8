"""Finds a sheet's headings, and keeps only the columns that a card might use."""

from collections.abc import Sequence, Set
from itertools import pairwise
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from horses.engine.refusal import Refusal
from horses.engine.text.lettering import is_blank, tidy
from horses.engine.text.names import LONGEST_TYPED_NAME
from horses.importing.sheets.cells import announces_a_race, names_a_sponsor, quoted
from horses.importing.sheets.headings import Role, possibly, surely

MOST_ROWS = 2_000
MOST_COLUMNS = 100
MOST_SHEETS = 40
HEADINGS_WITHIN_ROWS = 30
EXTENT = f"{MOST_ROWS:,} rows and {MOST_COLUMNS} columns at most"

Cells = Sequence[Sequence[str]]


class Sheet(NamedTuple):
    """One that `is_too_large` has only its first rows, if those."""

    name: str
    rows: Cells
    is_too_large: bool = False


class Column(Struct, frozen=True, array_like=True):
    letter: str
    heading: str

    def __str__(self) -> str:
        return f"Column {self.letter}" + (f", {quoted(self.heading)}" if self.heading else "")


class Row(Struct, frozen=True, array_like=True):
    """`at` is its number. It has `cells`, is a race's `banner`, was `skipped`, or is blank."""

    at: str
    cells: tuple[str, ...] = ()
    banner: str = ""
    skipped: str = ""


class Table(Struct, frozen=True, array_like=True):
    """Nothing is in it from under the `ignored` headings, or from above the headings.

    `passed_over` names the workbook's sheets that were too large to read.
    """

    name: str
    columns: tuple[Column, ...]
    ignored: tuple[Column, ...]
    rows: tuple[Row, ...]
    passed_over: tuple[str, ...] = ()


def too_large(name: str = "") -> Refusal:
    return Refusal(
        f"{f'The sheet {quoted(name)}' if name else 'That sheet'} is too large: {EXTENT}. "
        "Copy the card to a file of its own, or paste just its cells."
    )


def check_extent(rows: int, columns: int) -> None:
    if rows > MOST_ROWS or columns > MOST_COLUMNS:
        raise too_large()


def _plain(cell: str) -> str:
    """What is too long for a name stays too long."""
    text = " ".join(tidy(cell.strip()[:LONGEST_TYPED_NAME]).split())
    return "" if is_blank(text) else text


def _letter(index: int) -> str:
    return (_letter(index // 26 - 1) if index >= 26 else "") + chr(ord("A") + index % 26)


def _headings_in(row: Sequence[str]) -> int:
    found = {parts for cell in row[:MOST_COLUMNS] if cell and (parts := possibly(cell))}
    return len(found) if any(Role.HORSE in each or Role.OWNER in each for each in found) else 0


def most_headings(rows: Cells) -> int:
    return max(map(_headings_in, rows[:HEADINGS_WITHIN_ROWS]), default=0)


def tables_in(sheets: Sequence[Sheet], wanted: Set[Role]) -> list[Table]:
    """A sheet that is too large is passed over, unless it seems to be the card."""
    large = [_tidied(sheet) for sheet in sheets if sheet.is_too_large]
    others = [sheet for sheet in sheets if not sheet.is_too_large]
    if (cards := list(filter(_has_horses, large))) and not any(map(_has_horses, others)):
        raise too_large(cards[0].name)
    try:
        tables = _tables(others, wanted)
    except Refusal:
        if large:
            raise too_large(large[0].name) from None
        raise
    return [replace(table, passed_over=tuple(sheet.name for sheet in large)) for table in tables]


def _has_horses(sheet: Sheet) -> bool:
    top = (cell for row in sheet.rows[:HEADINGS_WITHIN_ROWS] for cell in row if cell)
    return any(surely(cell) == Role.HORSE for cell in top)


def _tables(sheets: Sequence[Sheet], wanted: Set[Role]) -> list[Table]:
    """One for each sheet that might be a card. Several alike might be a race each, so one more."""
    filled = [each for each in map(_tidied, sheets) if any(map(any, each.rows))]
    if not filled:
        raise Refusal("That sheet is empty.")
    headed = [table for sheet in filled if (table := _table(sheet, wanted))]
    if not headed and any(most_headings(sheet.rows) for sheet in filled):
        raise Refusal("That sheet has no horses under its headings.")
    tables = headed or [table for sheet in filled if (table := _bare(sheet))]
    if not tables:
        raise Refusal(
            f"No headings were found in the first {HEADINGS_WITHIN_ROWS} rows. Put a row of them "
            "above the horses, such as Race, Number and Horse."
        )
    alike = [table for table in tables if table.columns == tables[-1].columns]
    return [*tables, _joined(alike)] if len(alike) > 1 else tables


def _tidied(sheet: Sheet) -> Sheet:
    rows = [[cell and _plain(cell) for cell in row] for row in sheet.rows]
    while rows and not any(rows[-1]):
        rows.pop()
    width = max((n for row in rows for n, cell in enumerate(row, 1) if cell), default=0)
    check_extent(len(rows), width)
    return Sheet(_plain(sheet.name), [(row + [""] * width)[:width] for row in rows])


def _table(sheet: Sheet, wanted: Set[Role]) -> Table | None:
    """Races that stand side by side, each over headings of its own, are read one after another."""
    starts = next(
        (
            found
            for row in sheet.rows[:HEADINGS_WITHIN_ROWS]
            if len(found := [n for n, cell in enumerate(row) if announces_a_race(cell)]) > 1
        ),
        [],
    )
    strips = [
        _headed(Sheet(sheet.name, [row[left:right] for row in sheet.rows]), wanted, left)
        for left, right in pairwise([*starts, MOST_COLUMNS])
    ]
    tables = [table for table in strips if table]
    if len(tables) < 2 or len({tuple(c.heading for c in each.columns) for each in tables}) > 1:
        return _headed(sheet, wanted)
    ignored = tuple(column for table in tables for column in table.ignored)
    rows = tuple(row for table in tables for row in table.rows)
    return Table(sheet.name, tables[0].columns, ignored, rows)


def _headed(sheet: Sheet, wanted: Set[Role], left: int = 0) -> Table | None:
    if not (most := most_headings(sheet.rows)):
        return None
    top = next(index for index, row in enumerate(sheet.rows) if _headings_in(row) == most)
    headings = sheet.rows[top]
    kept = [n for n, heading in enumerate(headings) if wanted & set(possibly(heading))]
    of_races = [n for n in kept if surely(headings[n]) in (Role.RACE, Role.TITLE)]
    rows, used = [], set[int]()
    for index, whole in enumerate(sheet.rows):
        at, row = str(index + 1), list(whole)
        if not any(row):
            rows.append(Row(at))
        elif banner := _take_banner(
            row, kept if index > top else [], of_races if index > top else []
        ):
            rows.append(Row(at, banner=banner))
        if index == top or not any(row):
            continue
        cells = tuple(row[n] for n in kept)
        if index < top:
            rows.append(Row(at, skipped="Above the headings."))
        elif [cell.casefold() for cell in cells] == [headings[n].casefold() for n in kept]:
            rows.append(Row(at, skipped="The headings again."))
        else:
            used.update(n for n, cell in enumerate(row) if cell)
            skipped = "" if any(cells) else "Nothing in the columns that were read."
            rows.append(Row(at, () if skipped else cells, skipped=skipped))
    read, ignored = (
        tuple(Column(_letter(left + n), headings[n]) for n in some)
        for some in (kept, sorted(used - set(kept)))
    )
    return Table(sheet.name, read, ignored, tuple(rows)) if kept and used else None


def _take_banner(row: list[str], kept: Sequence[int], of_races: Sequence[int]) -> str:
    """Takes from a row what announces a race, unless it stands in a column for races.

    Beside the table, it may share its row with a horse. Within the table, the row is all its own.
    """
    first, *others = (n for n, cell in enumerate(row) if cell)
    if first in of_races or not announces_a_race(row[first]):
        return ""
    if any(n in of_races for n in others):
        return ""
    taken = [n for n in others if names_a_sponsor(row[n]) or (first in kept and n in kept)]
    words = [row[n] for n in (first, *taken)]
    for n in first, *taken:
        row[n] = ""
    return " – ".join(words)


def _bare(sheet: Sheet) -> Table | None:
    """Names with no heading: in one column, or in a column for each race."""
    numbered = [(str(number), row) for number, row in enumerate(sheet.rows, 1)]
    used = [n for n in range(len(sheet.rows[0])) if any(row[n] for row in sheet.rows)]
    rows = []
    if len(used) > 1:
        tops = (i for i, row in enumerate(sheet.rows) if sum(map(announces_a_race, row)) > 1)
        if (top := next(tops, None)) is None:
            return None
        rows = [Row(at, skipped="Above the headings.") for at, row in numbered[:top] if any(row)]
        numbered = numbered[top:]
    read = [n for n in used if len(used) == 1 or announces_a_race(numbered[0][1][n])]
    for n in read:
        for at, row in numbered:
            cell = row[n]
            is_banner = announces_a_race(cell)
            rows.append(Row(at, banner=cell) if is_banner else Row(at, (cell,) if cell else ()))
    ignored = tuple(Column(_letter(n), "") for n in used if n not in read)
    return Table(sheet.name, (Column(_letter(read[0]), ""),), ignored, tuple(rows))


def _joined(tables: Sequence[Table]) -> Table:
    rows = []
    for number, table in enumerate(tables, 1):
        banner = table.name if announces_a_race(table.name) else f"Race {number}"
        rows.append(Row(f"1 of {table.name}", banner=banner))
        rows += [Row(f"{r.at} of {table.name}", r.cells, r.banner, r.skipped) for r in table.rows]
    ignored = tuple(dict.fromkeys(column for table in tables for column in table.ignored))
    name = f"All {len(tables)} from {tables[0].name} to {tables[-1].name}, as a race each"
    return Table(name, tables[0].columns, ignored, tuple(rows))
