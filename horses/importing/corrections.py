"""Settles a grid with the host: each column's role, which rows are used, and what each cell says.

A correction is known by what it corrects, so it never lands on another row when the paste changes.
"""

from collections import Counter, defaultdict
from itertools import pairwise

from horses.engine.broadcast.running import SMALLEST_FIELD
from horses.engine.refusal import Refusal
from horses.engine.text import names
from horses.importing import cells
from horses.importing.grid import Column, Grid, Row
from horses.importing.headings import NAMED, Purpose, Role
from horses.importing.interview import Interview, first_of, rows_named

LEFT_OUT = "Left out"
# How a cell would read beside its row's name.
_READINGS = {
    Role.NUMBER: "{cell} {name}",
    Role.SURNAME: "{name} {cell}",
    Role.ENTRIES: "{name} ×{cell}",
    Role.TICKETS: "{name} has no. {cell}",
}


def apply(grid: Grid, purpose: Purpose, interview: Interview) -> None:
    # An empty column is there to be typed in, unless another may have its role.
    offered = {None, *(role for c in grid.columns if not c.role for role in c.maybe)}
    grid.columns = [
        c for c in grid.columns if c.role not in offered or any(r[c] for r in grid.rows)
    ]
    for row in grid.rows:
        row.cells = {place: " ".join(row.cells[place].split()) for place in sorted(row.cells)}
    try:
        _settle_roles(grid, purpose, interview)
    finally:  # whatever is asked about the columns, the grid shows what else has been corrected
        _settle_rows(grid, interview)
        _correct_rows(grid, interview)


def _settle_roles(grid: Grid, purpose: Purpose, interview: Interview) -> None:
    for column in grid.columns:
        key = interview.key("role", column.place, column.heading, grid.under(column)[:1])
        column.key, chosen = interview.corrected(key, "")
        if chosen in (*purpose.roles, LEFT_OUT):
            column.role, column.is_chosen = None if chosen == LEFT_OUT else Role(chosen), True
    for role, count in Counter(c.role for c in grid.columns if c.is_chosen and c.role).items():
        if count > 1:
            raise Refusal(f"{count} columns are set to {role}. Change or leave out one of them.")
        _give(grid, role, next(c for c in grid.columns if c.is_chosen and c.role is role))
    for before, column in pairwise(grid.columns if Role.SURNAME in purpose.roles else ()):
        if {Role.OWNER, Role.NAME} & {before.role, *before.maybe} and not column.heading:
            are_whole = grid.is_mostly(before, lambda cell: " " in cell)
            is_filled = len(grid.under(column)) > len(grid.under(before)) / 2
            if is_filled and not are_whole and grid.is_mostly(column, _may_be_a_surname):
                column.maybe = (Role.SURNAME,)
    undecided = [c for c in grid.columns if c.maybe and not (c.role or c.is_chosen)]
    while undecided:
        column = undecided[0]
        taken = [c.role for c in grid.columns if c.is_chosen or grid.under(c)]
        free = [role for role in column.maybe if role not in taken]
        rivals = [c for c in undecided if c is column or (c.maybe == column.maybe and not free[1:])]
        undecided = [c for c in undecided if c not in rivals]
        if free:
            _ask_role(grid, rivals, free, purpose, interview)
    if not grid.of(*purpose.main):
        raise Refusal(
            f"No column is set to {purpose.main[0]}. Choose what each column holds, above it."
        )


def _may_be_a_surname(cell: str) -> bool:
    return cells.is_worded(cell) and cells.paid_in(cell) is None


def _give(grid: Grid, role: Role, column: Column) -> None:
    for each in grid.columns:
        each.role = role if each is column else None if each.role is role else each.role


def _ask_role(
    grid: Grid, rivals: list[Column], roles: list[Role], purpose: Purpose, interview: Interview
) -> None:
    name = grid.of(Role.OWNER, Role.NAME) if Role.SURNAME in roles else grid.of(*purpose.main)
    telling = [row for row in grid.body if len({row[column] for column in rivals}) > 1]

    def reading(column: Column, role: Role | None) -> str:
        words = _READINGS.get(role, "{cell}") if name and role else "{cell}"
        rows = (row for row in telling or grid.body if row[column])
        return first_of(words.format(name=row[name], cell=row[column]) for row in rows)

    first = rivals[0]
    options: dict[str, tuple[Role, Column] | None]
    if rivals[1:]:
        question = f"Which column is the {roles[0].lower()}?"
        options = {f"{c}: {reading(c, roles[0])}": (roles[0], c) for c in rivals}
    else:
        question = f"{first} has {reading(first, None)}. What is it?"
        options = {f"{r}: {reading(first, r)}" if r in _READINGS else r: (r, first) for r in roles}
    otherwise = "Leave them out" if rivals[1:] else "Leave it out"
    counted = ", and count the horses from 1" if roles == [Role.NUMBER] else ""
    if meant := interview.insist(question, options | {otherwise + counted: None}):
        _give(grid, *meant)


def _settle_rows(grid: Grid, interview: Interview) -> None:
    body = [row for row in grid.body if not row.exact]
    totals = [row for row in body if _is_total(row, grid)]
    for row in totals:
        row.skipped = "A total."
    below = body[body.index(totals[-1]) + 1 :] if totals and totals[-1] is not body[0] else []
    for row in below if len(below) < SMALLEST_FIELD else ():  # too few for another race
        row.skipped, row.is_doubtful = "Below the total.", True
    doubts = defaultdict(list)
    for row in grid.rows:
        row.is_used = not row.skipped
        if row.is_doubtful:
            doubts[row.skipped].append(row)
    for rows in doubts.values():
        shown = first_of(" ".join(row[c] for c in grid.columns if c.role) for row in rows)
        question = f"{rows_named(row.at for row in rows)}: {shown}. Is that part of the list?"
        is_used = interview.choose(question, {"No, leave it out": False, "Yes, keep it": True})
        for row in rows:
            row.is_used, row.is_doubtful = is_used, interview.is_open(question)


def _correct_rows(grid: Grid, interview: Interview) -> None:
    # A script sends back only the hidden fields, in which every row would seem to be unticked.
    has_grid, seen = any("-role-" in name for name in interview.form), Counter[str]()
    for row in filter(lambda row: row.cells, grid.rows):
        seen[str(row.cells)] += 1
        key = interview.key("row", row.cells, seen[str(row.cells)])
        row.tick, tick = interview.corrected(key, "on" if row.is_used else "off")
        row.is_used = tick == "on" if has_grid else row.is_used
        if not (row.is_used or row.is_doubtful):
            interview.note_row(row.at, f"Left out. {row.skipped}".strip())
        for column, role in ((column, column.role) for column in grid.columns if column.role):
            row.fields[column.place], typed = interview.corrected(
                f"{key}-{column.place}", row[column]
            )
            if typed.split() != row[column].split():
                row[column] = " ".join(typed[: names.LONGEST_TYPED_NAME].split())
                row.exact.add(role)


def _is_total(row: Row, grid: Grid) -> bool:
    """A horse may be called Total, but then it has a number, or an owner."""
    is_a_plain_list = not (grid.is_headed or grid.of(Role.NAME) or row.cells.get(1))
    if is_a_plain_list or row.texts == ["Sum"] or not any(map(cells.is_total, row.texts)):
        return False
    if any(cells.is_total(row[grid.of(role)]) for role in (Role.RACE, Role.NUMBER)):
        return True
    others = [row[grid.of(role)] for role in NAMED if not cells.is_total(row[grid.of(role)])]
    is_named = any(text and not text.isdecimal() for text in others)
    return not is_named and cells.number_in(row[grid.of(Role.NUMBER)]) is None
