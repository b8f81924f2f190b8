"""Settles a grid with the host: each column's role, which rows are used, and what each cell says.

A correction is known by what it corrects, so it never lands on another row when the paste changes.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from functools import partial
from itertools import pairwise
from typing import TypeVar

from horses.engine.broadcast.running import SMALLEST_FIELD
from horses.engine.refusal import Refusal
from horses.engine.text import names
from horses.importing import cells
from horses.importing.apostrophes import unmarked
from horses.importing.grid import Column, Grid, Row
from horses.importing.headings import Purpose, Role
from horses.importing.interview import Interview, first_of, rows_named

T = TypeVar("T")

LEFT_OUT = "Left out"
_NAMES = Role.HORSE, Role.OWNER, Role.JOCKEY, Role.NAME, Role.SURNAME
_OF_A_RACE = Role.RACE, Role.TITLE, Role.SPONSOR, Role.PRIZE, Role.SPONSORSHIP, Role.SPONSOR_PAID
_WORDS = *_NAMES, *_OF_A_RACE[:4]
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
    _fill_in(grid, Role.NAME if Role.NAME in purpose.roles else Role.OWNER, interview)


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
    others = [row[grid.of(role)] for role in _NAMES if not cells.is_total(row[grid.of(role)])]
    is_named = any(text and not text.isdecimal() for text in others)
    return not is_named and cells.number_in(row[grid.of(Role.NUMBER)]) is None


def _fill_in(grid: Grid, person: Role, interview: Interview) -> None:
    # A ditto mark means the row above, even if the host has left that out.
    rows = [row for row in grid.rows if row.cells and (row.is_used or not row.skipped)]
    for column, role in ((column, column.role) for column in grid.columns if column.role):
        above = ""
        for row in rows:
            text = row[column]
            if role in row.exact:
                pass
            elif cells.is_ditto(text) and row.texts[1:] and role is not Role.HORSE:
                interview.note_row(row.at, f"{role} is as in the row above.")
                text = above
            elif unmarked(text) != text:
                text = unmarked(text)
                row.exact.add(role)
            row.said[role] = above = text
        as_sent = [row for row in grid.used if role not in row.exact]
        for row, text in read_cells(as_sent, role, _unless_an_error, interview).items():
            row.said[role] = text
    for role, nothing in (Role.PRICE, ""), (Role.ENTRIES, "0"):
        for row in _sharing(rows, grid.of(role), interview):
            row.said[role] = nothing
    _hand_down_races(rows)
    for row in rows:
        if surname := row.said.pop(Role.SURNAME, ""):
            row.said[person] = f"{row.said[person]} {surname}".strip()


def _sharing(rows: Iterable[Row], column: Column | None, interview: Interview) -> list[Row]:
    """Those whose merged figure has been counted already, if it is for them all together."""
    later, is_counted = [], False
    for row in rows:
        is_merged = column and column.place in row.merged and column.role not in row.exact
        later += [row] if is_merged and row[column] and row.is_used and is_counted else []
        is_counted = row.is_used or bool(is_merged and is_counted)
    if not (column and later):
        return []
    question = f"{rows_named(row.at for row in later)}: {column.role} is merged with the row above."
    return interview.choose(question, {"Each has that figure": [], "It is for them all": later})


def _hand_down_races(rows: Iterable[Row]) -> None:
    """A horse that is left out may have the only row that names its race, or its sponsor."""
    for row, below in pairwise(rows):
        is_same_race = below.said[Role.RACE] in ("", row.said[Role.RACE])
        if is_same_race and not row.is_used and any(row.said[role] for role in _NAMES):
            below.said.update({role: below.said[role] or row.said[role] for role in _OF_A_RACE})


def _unless_an_error(text: str) -> str:
    if text == cells.NO_VALUE:
        raise Refusal("It has a formula, and the file was saved without its value.")
    if cells.is_error(text):
        raise Refusal(f"{cells.quoted(text)} is what a formula gave in place of a value.")
    return text


def read_cells(
    rows: Iterable[Row], role: Role, read: Callable[[str], T], interview: Interview
) -> dict[Row, T]:
    """What `read` refuses is typed again, once for all the rows that have it."""
    alike = defaultdict(list)
    for row in rows:
        alike[row.said[role]].append(row)
    values: dict[Row, T] = {}
    for text, some in alike.items():
        try:
            value = read(text)
        except Refusal as refusal:
            where = f"{rows_named(row.at for row in some)}, {role}"
            for row in some:
                row.to_check.add(role)
            value = interview.have_typed(f"{where}: {refusal} Correct or clear it.", text, read)
        values |= dict.fromkeys(some, value)
    return values


def clean_names(rows: Iterable[Row], role: Role, interview: Interview) -> None:
    longest = names.LONGEST_PHRASE if role is Role.PRIZE else names.LONGEST_NAME
    clean = partial(names.clean_if_any, field="", longest=longest)
    for row, name in read_cells(rows, role, clean, interview).items():
        row.said[role] = name


def point_at_accents(grid: Grid, interview: Interview) -> None:
    """Nothing in a file that isn't Unicode says which alphabet it was saved in."""
    spoilt = []
    for row in grid.used:
        for role in (role for role in _WORDS if role not in row.exact):
            if not (text := row[grid.of(role)]).isascii():
                row.to_check.add(role)
                spoilt.append(text)
    if spoilt:
        interview.note(
            "Check the accents",
            f"The file isn't in Unicode, so these may be misspelt: {first_of(spoilt, 12)}. "
            "Correct them where they are marked, or save the file again as xlsx or “CSV UTF-8”.",
        )
