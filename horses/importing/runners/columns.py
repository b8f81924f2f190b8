"""Makes a table of runners that didn't come in one, with headings that say what was found."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from statistics import mode

from horses.engine.night.tv.field import HIGHEST_NUMBER
from horses.engine.refusal import Refusal
from horses.importing.cells import counting
from horses.importing.grid import Grid, Row
from horses.importing.headings import RUNNERS, TRAINER, Role
from horses.importing.interview import Interview
from horses.importing.lists import doubt_titles
from horses.importing.people import share_personal
from horses.importing.runners.blocks import Blocks
from horses.importing.runners.lines import headings_in, lines_of
from horses.importing.runners.naming import Mention, find_people, take_in_figures
from horses.importing.runners.pieces import Kind
from horses.importing.tables import give_roles

Found = Iterator[tuple[str, list[str]]]

_IN_COLUMNS = Kind.NUMBER, Kind.POST, Kind.BRACKETED, Kind.DRAW, Kind.JOCKEY


def lay_out(rows: list[Row], interview: Interview) -> Grid:
    blocks, grid = Blocks(lines_of(rows, interview), interview), Grid([], [])
    runners, strays = dict[Row, Mention](), {}
    for lines, is_runner in blocks:
        grid.rows.append(row := Row(lines[0].at, {}, "" if is_runner else "Not a runner."))
        if is_runner:
            runners[row] = Mention([piece for line in lines for piece in line.pieces])
        elif not any(line.has(Kind.OUT) for line in lines):
            strays[row] = lines[0]
    mentions = list(runners.values())
    if not mentions:
        raise Refusal("No runners were found. Put each on a line, with its number in front.")
    headings = [word for line in blocks.top for word in headings_in(line.text)]
    people = _people_among(headings)
    take_in_figures(mentions, blocks.is_numbered, interview)
    find_people(mentions, len(people), interview)
    numbers = _numbers(mentions, blocks.is_numbered, headings)
    for heading, cells in *numbers, *_names(mentions, people), _the_rest(mentions):
        column = grid.add(heading)
        for row, cell in zip(runners, cells, strict=True):
            row[column] = cell
    give_roles(grid, RUNNERS)
    horse = next(
        column for column in grid.columns if Role.HORSE in RUNNERS.roles_of(column.heading)
    )
    ats = [int(row.at) for row in runners]
    for row, line in strays.items():
        # It may be a horse that has lost its number.
        is_priced = re.search(r"\w \(?\d+[/-]\d+\)?$", line.text)
        row.is_doubtful = bool(line.name and (is_priced or ats[0] < int(row.at) < ats[-1]))
        row[horse] = line.name if row.is_doubtful else line.text
    if not blocks.is_numbered:
        doubt_titles(grid, horse, _are_usual(mentions))
    return grid


def could_be_numbers(cells: Sequence[str]) -> bool:
    """Most horses have one, and no two the same."""
    found = [cell for cell in cells if cell.isdecimal() and 0 < int(cell[:3]) <= HIGHEST_NUMBER]
    return len(set(found)) == len(found) > 0.7 * len(cells)


def _nth(texts: Sequence[Sequence[str]], index: int) -> list[str]:
    return [each[index] if index < len(each) else "" for each in texts]


def _numbers(runners: Sequence[Mention], is_numbered: bool, headings: Sequence[str]) -> Found:
    """Two that are alike raise a question, and so does a Draw or a Figure by itself."""
    fronts = [[p.text for p in runner.before if p.kind is Kind.NUMBER] for runner in runners]
    first, second = _nth(fronts, 0), _nth(fronts, 1)
    labelled, bracketed, draw = (
        _nth([runner.texts(kind) for runner in runners], 0) for kind in _IN_COLUMNS[1:4]
    )
    counted = counting(len(runners))
    if is_numbered:
        own = max(first, labelled, bracketed, key=lambda cells: sum(map(bool, cells)))
        named = [word for word in headings if Role.NUMBER in RUNNERS.roles_of(word)]
        named = named if len(named) == 2 else ["First number", "Second number"]
        yield named[0] if could_be_numbers(second) else Role.NUMBER, own
        others = [
            (named[1], second),
            ("Third number", _nth(fronts, 2)),
            (Role.NUMBER, first),
            (Role.NUMBER, labelled),
            ("Draw", bracketed),
        ]
    else:
        later = _nth([runner.texts(Kind.NUMBER) for runner in runners], 0)
        own, others = counted, [(Role.NUMBER, labelled)]
        for cells in bracketed, later, _in_front_of_form(runners):
            others.append(("Post" if sorted(cells) == sorted(counted) else "Figure", cells))
    for heading, cells in *others, ("Draw", draw):
        if cells != own and could_be_numbers(cells):
            yield heading, cells


def _in_front_of_form(runners: Sequence[Mention]) -> list[str]:
    """Where a number is run together with the form, it is the next one up."""
    numbers = ["0"]
    for runner in runners:
        form = next((p.text for p in runner.before if re.fullmatch(r"\d[\w-]{3,}", p.text)), "")
        found = [d for d in (form[:1], form[:2]) if d.isdecimal() and int(d) > int(numbers[-1])]
        numbers.append(found[0] if found else numbers[-1])
    return numbers[1:]


def _people_among(headings: Sequence[str]) -> list[str]:
    """The headings of a row's names. A title may have come first, so the last of a kind counts."""
    found: dict[object, str] = {}
    for heading in headings:
        roles = set(RUNNERS.roles_of(heading)) & {Role.HORSE, Role.JOCKEY}
        if roles or RUNNERS.words_of(heading) == TRAINER or heading.lower() == "owner":
            found.pop(key := roles.pop() if roles else heading, None)
            found[key] = heading
    return list(found.values()) if Role.HORSE in found else []


def _names(runners: Sequence[Mention], headings: Sequence[str]) -> Found:
    """Of two people with no label, either could be the trainer."""
    usual = mode(len(runner.names) for runner in runners)
    names = [r.names if len(r.names) == max(2, usual) else r.names[:1] for r in runners]
    horses, second = _nth(names, 0), list(filter(None, _nth(names, 1)))
    jockeys = _nth([runner.texts(Kind.JOCKEY) for runner in runners], 0)
    if any(jockeys):
        headings = [Role.HORSE]
    elif len(headings) != usual or usual == 1:
        is_alone = usual <= 2 and len(set(second)) == len(second)  # a trainer may come twice
        headings = [Role.HORSE, Role.JOCKEY] if is_alone else [Role.HORSE]
        if usual == 2 and share_personal(horses) - share_personal(second) > 0.4:
            headings = ["Name", "Name"]  # which raises a question
    for index in range(max(map(len, names))):
        yield headings[index] if index < len(headings) else "Another name", _nth(names, index)
    if any(jockeys):
        yield Role.JOCKEY, jockeys


def _the_rest(runners: Sequence[Mention]) -> tuple[str, list[str]]:
    rests = (
        [piece.text for piece in (*runner.before, *runner.after) if piece.kind not in _IN_COLUMNS]
        for runner in runners
    )
    return "The rest", [" · ".join(filter(None, rest)) for rest in rests]


def _are_usual(runners: Sequence[Mention]) -> list[bool | None]:
    """Whether each has something that most have beside their names, if they have anything."""
    looks = [
        {(piece.kind, piece in runner.before) for piece in (*runner.before, *runner.after)}
        for runner in runners
    ]
    seen = Counter(part for look in looks for part in look)
    usual = {part for part, count in seen.items() if count > 0.7 * len(looks)}
    return [bool(look & {*usual, (Kind.OUT, False)}) if usual else None for look in looks]
