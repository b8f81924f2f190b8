"""Lays out a sheet that has columns of its own, by their headings if they have any."""

from collections.abc import Sequence
from itertools import pairwise

from horses.importing.cells import announces_a_race, names_a_sponsor, race_in
from horses.importing.grid import Column, Grid, Row
from horses.importing.headings import FIRST_NAME, HEADINGS_WITHIN_ROWS, Purpose, Role
from horses.importing.sheet import MOST_COLUMNS

_ABOVE = "Above the headings."


def is_banner(row: Row) -> bool:
    return bool(row.cells) and announces_a_race(row.texts[0])


def stacked(rows: list[Row]) -> list[Row]:
    """Races that stand side by side are put one under another."""
    for top, row in enumerate(rows[:HEADINGS_WITHIN_ROWS]):
        starts = [place for place, cell in row.cells.items() if announces_a_race(cell)]
        if len({race_in(row.cells[place]).number for place in starts}) > 1:
            strips = [
                Row(each.at, {p - left: c for p, c in each.cells.items() if left <= p < right})
                for left, right in pairwise([*starts, MOST_COLUMNS])
                for each in rows[top:]
            ]
            above = [Row(each.at, each.cells, _ABOVE) for each in rows[:top] if each.cells]
            return above + [strip for strip in strips if strip.cells]
    return rows


def tabled(rows: list[Row], purpose: Purpose) -> Grid:
    headings, top = purpose.heading_row([] if row.skipped else row.texts for row in rows)
    heads = _heading_rows(rows, top, purpose) if headings else []
    places = sorted({place for row in rows for place in row.cells})
    columns = [Column(place, _heading(heads, place, purpose)) for place in places]
    grid = Grid(columns, [row for row in rows if row not in heads], is_headed=bool(heads))
    again = [[cell.casefold() for cell in row.texts] for row in heads]
    for index, row in enumerate(rows if heads else ()):
        if index < top and row.cells:
            row.skipped = _ABOVE
        elif [cell.casefold() for cell in row.texts] in again:
            row.skipped = "The headings again."
    give_roles(grid, purpose)
    if Role.RACE in purpose.roles:
        _find_races(grid)
    return grid


def _heading_rows(rows: Sequence[Row], top: int, purpose: Purpose) -> Sequence[Row]:
    """Headings may take two rows, as when Owner stands over First and Last."""
    for below in rows[top + 1 : top + 2]:
        known = [cell for cell in below.texts if purpose.words_of(cell) or cell[0] == "("]
        has_figures = is_banner(below) or any(cell[0].isdecimal() for cell in below.texts)
        if len(known) > max(1, len(below.cells) / 2) and not has_figures:
            return rows[top : top + 2]
    above = rows[max(0, top - 1)]
    fills_gaps = len(above.cells) > 1 and above.cells.keys() - rows[top].cells.keys()
    return [above, rows[top]] if fills_gaps and not is_banner(above) else [rows[top]]


def _heading(heads: Sequence[Row], place: int, purpose: Purpose) -> str:
    parts = [" ".join(row.cells[place].split()) for row in heads if place in row.cells]
    return next(filter(purpose.roles_of, [" ".join(parts), *reversed(parts)]), " ".join(parts))


def give_roles(grid: Grid, purpose: Purpose) -> None:
    """A column that is empty has one only if no other claims it."""
    words = {c: purpose.words_of(c.heading) for c in grid.columns if purpose.roles_of(c.heading)}
    cells = {column: tuple(grid.under(column)) for column in words}
    ranks, claimed = list(purpose.headings), set[Role]()
    for column in sorted(words, key=lambda c: (not cells[c], ranks.index(words[c]))):
        column.maybe = purpose.roles_of(column.heading) if cells[column] else ()
        meaning = purpose.headings[words[column]]
        if isinstance(meaning, Role) and meaning not in claimed:
            claimed.add(meaning)
            rivals = {cells[c] for c in words if words[c] == words[column]} - {()}
            column.role = meaning if len(rivals) < 2 else None
    firsts = [column for column in words if words[column] == FIRST_NAME and cells[column]]
    _match_surnames(grid, firsts, purpose)


def _match_surnames(grid: Grid, firsts: Sequence[Column], purpose: Purpose) -> None:
    """They go with a column of first names, and not with whole names, or a jockey's."""
    surnames, person = grid.of(Role.SURNAME), grid.of(Role.OWNER, Role.NAME)
    if not surnames or person in firsts or not (person or Role.OWNER in purpose.roles):
        return
    if firsts or (person and grid.is_mostly(person, lambda name: " " in name)):
        surnames.role, surnames.maybe = None, ()
    elif not (person and person.place + 1 == surnames.place and "name" in surnames.heading.lower()):
        surnames.role = None


def _find_races(grid: Grid) -> None:
    """A race's label may stand in a column with no heading, or on a row above its horses."""
    for column in grid.columns if grid.columns[1:] else ():
        labels = [] if column.heading or grid.of(Role.RACE) else grid.under(column)
        if labels and all(map(announces_a_race, labels)):
            column.role = Role.RACE
    of_races = {c.place for c in grid.columns if c.role in (Role.RACE, Role.TITLE)}
    read = {c.place for c in grid.columns if c.role or c.maybe}
    for row in filter(is_banner, grid.rows if grid.is_headed else ()):
        if row.skipped == _ABOVE or not of_races & row.cells.keys():
            first, *others = sorted(row.cells)
            # Within the table, the row is all its own. Beside it, it may share that with a horse.
            own = read if first in read and not row.skipped else set()
            taken = [p for p in others if p in own or names_a_sponsor(row.cells[p])]
            label = " – ".join(row.cells.pop(place) for place in (first, *taken))
            if row.skipped:
                row.cells = {p: cell for p, cell in row.cells.items() if p not in read}
            row.is_banner, row.skipped = not read & row.cells.keys(), ""
            row[grid.ensure(Role.RACE, in_front=True)] = label
