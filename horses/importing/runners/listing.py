"""From a table of runners, or the grid that `columns` makes of any other list, to a field."""

import re
from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from horses.engine.night.tv.field import FEWEST_RUNNERS, Runner, check_runners
from horses.engine.refusal import Refusal
from horses.engine.text import names
from horses.importing import cells
from horses.importing.contents import clean_names, read_cells
from horses.importing.grid import Grid, Row
from horses.importing.headings import RUNNERS, Purpose, Role
from horses.importing.interview import Interview
from horses.importing.reading import Reading, Sent, read, written
from horses.importing.runners import columns
from horses.importing.runners.lines import Line
from horses.importing.runners.pieces import IS_OUT, Kind, bare, pieces_of, texts_of
from horses.importing.sheet import MOST_ROWS
from horses.importing.tables import tabled

LONGEST_LINE = 1000

_SOME_ARE_OUT = "non[- ]?runner|nr|reserve|scratching|withdrawal|also[- ]eligible|stand-?by starter"
# It heads the rows below, unless the horses follow on its own line.
_ABSENT = re.compile(
    rf"\W*(?:(?:(?:{_SOME_ARE_OUT})s|emergencies|stand-?by starter)\W*$"
    rf"|(?:(?:{_SOME_ARE_OUT})s?|emergenc\w+|scratche[ds]|withdrawn)\W*?:)\W*(.*)",
    re.I | re.S,
)
_HEADING_OR_NOTE = re.compile(r"scratched|withdrawn|reserve|also[- ]eligible", re.I)
_NUMBERED = re.compile(r"\d+[.)] ")


def read_runners(sent: Sent) -> Reading[tuple[Runner, ...]]:
    """In number order. A non-runner or a reserve is there, as scratched."""
    return read(sent, _lay_out, _field)


def write_runners(runners: Sequence[Runner]) -> str:
    table = [(r.number, r.name, r.jockey, "non-runner" * r.is_scratched) for r in runners]
    parts = ((f"{n} {name}", jockey and f"J: {jockey}", out) for n, name, jockey, out in table)
    lines = (" | ".join(filter(None, each)) for each in parts)
    return written(RUNNERS, read_runners, tuple(runners), lines, table)


def _lay_out(rows: list[Row], purpose: Purpose, interview: Interview) -> Grid:
    if any(sum(map(len, row.texts)) > LONGEST_LINE for row in rows):
        raise Refusal("A line of that is too long. Put each runner on a line of its own.")
    absent = {row: found[1] for row in rows if (found := _ABSENT.fullmatch(" ".join(row.texts)))}
    filled = [row for row in rows if row.cells]
    for above, row, below in zip(filled, filled[1:], filled[2:], strict=False):
        is_between = all(re.match(r"\d\d?\W+[^\W\d]", " ".join(r.texts)) for r in (above, below))
        if is_between and _HEADING_OR_NOTE.fullmatch(text := " ".join(row.texts)):
            options = {"The horses below it": {row: ""}, "The horse above it": {}}
            absent |= interview.choose(f"Row {row.at} says “{text}”. Which does it mean?", options)
    rows = [row for row in rows if row not in absent]
    grid = _table(rows, purpose) or columns.lay_out(rows, interview)
    _mark_absent(grid, absent)
    return grid


def _table(rows: list[Row], purpose: Purpose) -> Grid | None:
    """Nothing, unless it has headings, and its horses stand under one of them."""
    grid = tabled([Row(row.at, dict(row.cells)) for row in rows], purpose)
    unknown = [column for column in grid.columns if not purpose.words_of(column.heading)]
    headed = [column for column in grid.columns if Role.HORSE in column.maybe]
    horses = headed or [column for column in unknown if grid.is_mostly(column, cells.is_worded)]
    if not horses or sum(bool(column.heading) for column in grid.columns) < 2:
        return grid if grid.under(grid.of(Role.JOCKEY)) else None
    horse, wide = grid.of(Role.HORSE) or horses[0], [row for row in grid.body if row.texts[1:]]
    named = [row for row in wide if cells.is_worded(row[horse]) and not _NUMBERED.match(row[horse])]
    if len(named) <= 0.6 * len(wide) or grid.under(horse).count(horse.heading) > 1:
        return None
    for column in horses:
        column.role, column.maybe = column.role if horses[1:] else Role.HORSE, (Role.HORSE,)
    for column in unknown:
        found = [row[column] for row in named]
        if columns.could_be_numbers(found) and found != cells.counting(len(found)):
            column.maybe = (Role.NUMBER,)
    for row in grid.body:
        if not row[horse] or (row not in wide and len(wide) > len(grid.body) / 3):
            row.skipped, row.is_doubtful = "Not a runner.", 0 < len(row[horse].split()) < 5
    return grid


def _mark_absent(grid: Grid, absent: Mapping[Row, str]) -> None:
    """`absent` has the rows that speak of non-runners, each with those that it names."""
    in_doubt = (column for column in grid.columns if Role.NUMBER in column.maybe)
    number = grid.of(Role.NUMBER) or next(in_doubt, None) or grid.ensure(Role.NUMBER, in_front=True)
    horse = grid.of(Role.HORSE)
    heading = min((int(row.at) for row, named in absent.items() if not named), default=MOST_ROWS)
    body = grid.body
    marked = [row for row in body if int(row.at) > heading]
    for column in grid.columns:
        some = [row for row in body if _says_out(row[column], is_name=column is horse)]
        marked += some if len(some) < len(body) else []  # or else "R1" is the race
    for row, named in absent.items() if horse else ():
        for text in filter(str.strip, re.split(r",|;|&| and ", named)):
            line, new = Line(int(row.at), text, pieces_of(text)), Row(row.at, {})
            new[number], new[horse or number] = str(line.number or ""), line.name
            grid.rows.append(new)
            marked.append(new)
    for row in marked:
        row[grid.ensure(Role.OUT)] = "yes"


def _says_out(cell: str, is_name: bool) -> bool:
    """An emergency may have only an “e” after its number."""
    is_emergency = re.fullmatch(r"\d\d?e", cell, re.I)
    return bool(is_emergency or texts_of(pieces_of(cell)[is_name:], Kind.OUT))


def _number(cell: str) -> int:
    """0 if it has none."""
    found = re.match(r"\D{0,4}?(\d{1,9})(?:[.,]0+)?([a-cx]\b)?", cell, re.I)
    if found and found[2]:
        raise Refusal(f"“{cell[:20]}” is coupled with another horse, and needs its own number.")
    return int(found[1]) if found and not IS_OUT.fullmatch(cell) else 0


def _as_listed(grid: Grid, interview: Interview) -> dict[Row, Runner]:
    rows = [row for row in grid.used if row.cells]
    for role in Role.HORSE, Role.JOCKEY:
        for row in (row for row in rows if role not in row.exact):
            is_nobody = cells.is_placeholder(row.said[role]) or IS_OUT.fullmatch(row.said[role])
            row.said[role] = "" if is_nobody else bare(row.said[role])
        clean_names(rows, role, interview)
    numbers, listed = read_cells(rows, Role.NUMBER, _number, interview), {}
    for row in rows:
        is_out = cells.paid_in(row.said[Role.OUT]) is not False  # it is a yes or a no, as Paid is
        listed[row] = Runner(numbers[row], row.said[Role.HORSE], row.said[Role.JOCKEY], is_out)
    return listed


def _field(grid: Grid, interview: Interview) -> tuple[Runner, ...]:
    listed = _as_listed(grid, interview)
    is_counted = not any(each.number for each in listed.values() if not each.is_scratched)
    field: list[Runner] = []
    keys: dict[object, int] = {}
    for row, runner in listed.items():
        key = names.search_key(runner.name) or runner.number
        if runner.is_scratched and key in keys:  # it speaks of one that is above
            field[keys[key]] = replace(field[keys[key]], is_scratched=True)
        elif runner.is_scratched and runner.number in keys and not is_counted:
            interview.note_row(row.at, "It isn't running, and another horse has its number.")
        elif runner.name and (runner.number or is_counted):
            field.append(replace(runner, number=len(field) + 1) if is_counted else runner)
            keys[key] = keys[field[-1].number] = len(field) - 1
        elif runner.name and not runner.is_scratched:
            raise Refusal(f"“{runner.name}” has no number. Type one in row {row.at}, or untick it.")
        else:
            interview.note_row(row.at, "It has no number." if runner.name else "It has no name.")
    if is_counted and field:
        interview.note("The numbers", "The list has none, so the horses are counted from 1.")
    try:
        check_runners(field, "", fewest=FEWEST_RUNNERS if grid.columns else 0)
    except Refusal as refusal:  # the runners may help to explain it
        interview.objection = str(refusal)
    return tuple(sorted(field, key=lambda runner: runner.number))
