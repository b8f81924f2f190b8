"""Says what the cells of a corrected grid hold, by role, and asks about any that can't be read."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from functools import partial
from itertools import pairwise
from typing import TypeVar

from horses.engine.refusal import Refusal
from horses.engine.text import names
from horses.importing import cells
from horses.importing.apostrophes import unmarked
from horses.importing.grid import Column, Grid, Row
from horses.importing.headings import NAMED, OF_A_RACE, OF_A_SPONSOR, Purpose, Role
from horses.importing.interview import Interview, first_of, rows_named

T = TypeVar("T")

_HANDED_DOWN = Role.RACE, *OF_A_RACE, *OF_A_SPONSOR
_WORDS = *NAMED, Role.RACE, *OF_A_RACE


def fill_in(grid: Grid, purpose: Purpose, interview: Interview) -> None:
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
    person = Role.NAME if Role.NAME in purpose.roles else Role.OWNER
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
        if is_same_race and not row.is_used and any(row.said[role] for role in NAMED):
            below.said.update({role: below.said[role] or row.said[role] for role in _HANDED_DOWN})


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
