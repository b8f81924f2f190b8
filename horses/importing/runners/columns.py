"""Makes a table of runners that didn't come in one, with headings that say what was found."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from itertools import zip_longest
from statistics import mode

from horses.engine.night.tv.field import HIGHEST_NUMBER
from horses.engine.refusal import Refusal
from horses.importing.cells import counting
from horses.importing.grid import Column, Grid, Row
from horses.importing.headings import RUNNERS, TRAINER, Role
from horses.importing.interview import Interview
from horses.importing.lists import doubt_titles
from horses.importing.people import share_personal
from horses.importing.runners.blocks import FORM, find_blocks
from horses.importing.runners.lines import Line, headings_in, lines_of
from horses.importing.runners.naming import Mention, names_in, parted_at_spaces, take_in_figures
from horses.importing.runners.pieces import Kind, texts_of
from horses.importing.tables import give_roles

# Each column's heading and cells.
Found = list[tuple[str, Sequence[str]]]


def lay_out(rows: list[Row], interview: Interview) -> Grid:
    lines = lines_of(rows, interview)
    blocks, is_numbered = find_blocks(lines, interview)
    if not (runners := list(map(Mention, blocks))):
        raise Refusal("No runners were found. Put each on a line, with its number in front.")
    take_in_figures(runners, interview)
    headings = _of_names(lines[: lines.index(blocks[0][0])])
    grid = _grid(runners, _numbers(runners, is_numbered) + _names(runners, headings, interview))
    horse = next(c for c in grid.columns if Role.HORSE in RUNNERS.roles_of(c.heading))
    used = {line for block in blocks for line in block}
    _add_strays(grid, horse, [line for line in lines if line.text and line not in used])
    if not is_numbered:
        doubt_titles(grid, horse, _are_usual(runners))
    return grid


def _grid(runners: Sequence[Mention], found: Found) -> Grid:
    grid = Grid([], [])
    columns, rest = {grid.add(heading): cells for heading, cells in found}, grid.add("The rest")
    for n, runner in enumerate(runners):
        cells = {column.place: cells[n] for column, cells in columns.items() if cells[n]}
        grid.rows.append(row := Row(str(runner.at), cells))
        row[rest] = " · ".join(p.text for p in runner.beside if p.text not in ("", *cells.values()))
    give_roles(grid, RUNNERS)
    return grid


def could_be_numbers(cells: Sequence[str]) -> bool:
    """Most horses have one, and no two the same."""
    found = [cell for cell in cells if cell.isdecimal() and 0 < int(cell[:3]) <= HIGHEST_NUMBER]
    return len(set(found)) == len(found) > 0.7 * len(cells)


def _columns(headings: Iterable[str], rows: Iterable[Sequence[str]]) -> Found:
    return list(zip(headings, zip_longest(*rows, fillvalue=""), strict=False))


def _numbers(runners: Sequence[Mention], is_numbered: bool) -> Found:
    """`give_roles` ranks them by their headings. A tie is asked about, as is a Draw or a Figure."""
    counted, fronts = counting(len(runners)), (texts_of(r.before, Kind.NUMBER) for r in runners)
    bracketed = [runner.texts(Kind.BRACKETED)[:1] for runner in runners]
    are_posts = is_numbered or {text for each in bracketed for text in each} == set(counted)
    found = [
        *_columns(["Number", "Second number", "Third number"], fronts),
        *_columns(["Program", "Program"], (runner.texts(Kind.POST) for runner in runners)),
        *_columns(["Post" if are_posts else "Figure"], bracketed),
        *_columns(["Draw"], (runner.texts(Kind.DRAW) for runner in runners)),
    ]
    if is_numbered:
        fullest = min(found, key=lambda column: column[1].count(""))
        return [column for column in found if column is fullest or could_be_numbers(column[1])]
    found += _columns(["Figure"], (texts_of(runner.after, Kind.NUMBER) for runner in runners))
    found.append(("Figure", _in_front_of_form(runners)))
    return [each for each in found if could_be_numbers(each[1]) and list(each[1]) != counted]


def _in_front_of_form(runners: Sequence[Mention]) -> list[str]:
    """Where a number is run together with the form, it is the next one up."""
    numbers = ["0"]
    for runner in runners:
        form = next((piece.text for piece in runner.before if FORM.fullmatch(piece.text)), "")
        found = [d for d in (form[:1], form[:2]) if d.isdecimal() and int(d) > int(numbers[-1])]
        numbers.append(found[0] if found else numbers[-1])
    return numbers[1:]


def _of_names(top: Sequence[Line]) -> list[str]:
    """The headings over names. A title may have come first, so the last of a kind counts."""
    headings = [word for line in top for word in headings_in(line.text)]
    kinds = {RUNNERS.roles_of(word) or word: word for word in reversed(headings)}
    found = [
        word
        for kind, word in reversed(kinds.items())
        if kind in [(Role.HORSE,), (Role.JOCKEY,)] or re.fullmatch(f"{TRAINER}|owner", word, re.I)
    ]
    return found if (Role.HORSE,) in kinds else []


def _names(runners: Sequence[Mention], headings: list[str], interview: Interview) -> Found:
    """Of two people with no label and no heading, either could be the trainer."""
    names = [names_in(runner, len(headings) > 1) for runner in runners]
    if jockeys := _columns([Role.JOCKEY], (runner.texts(Kind.JOCKEY) for runner in runners)):
        return _columns([Role.HORSE], names) + jockeys
    names = parted_at_spaces(names, len(headings), interview)
    usual = mode(map(len, names))
    names = [each if len(each) == max(2, usual) else each[:1] for each in names]
    horses, second = [each[0] for each in names], [each[1] for each in names if each[1:]]
    if len(headings) != usual or usual == 1:
        is_alone = usual <= 2 and len(set(second)) == len(second)  # a trainer may come twice
        headings = [Role.HORSE, Role.JOCKEY] if is_alone else [Role.HORSE]
        if usual == 2 and share_personal(horses) - share_personal(second) > 0.4:
            headings = ["Name", "Name"]  # which raises a question
    return _columns([*headings, *["Another name"] * usual], names)


def _add_strays(grid: Grid, horse: Column, strays: Sequence[Line]) -> None:
    """One may be a horse that has lost its number, or whose name is a figure, as in “4 1984”."""
    first, last = int(grid.rows[0].at), int(grid.rows[-1].at)
    for line in strays:
        grid.rows.append(row := Row(str(line.at), {horse.place: line.text}, "Not a runner."))
        if texts_of(line.pieces, Kind.OUT):
            continue
        if line.name and (first < line.at < last or re.search(r"\w \(?\d+[/-]\d+\)?$", line.text)):
            row[horse], row.is_doubtful = line.name, True
        elif line.number and line.pieces[1:] and (number := grid.of(Role.NUMBER)):
            row[number], row[horse], row.is_doubtful = str(line.number), line.pieces[1].text, True
    grid.rows.sort(key=lambda row: int(row.at))


def _are_usual(runners: Sequence[Mention]) -> list[bool | None]:
    """Whether each has what most have beside their names. A title may have odd figures too."""
    by_row = defaultdict[int, set[object]](set)  # those in one row may share a price
    for runner in runners:
        by_row[runner.at] |= {(piece.kind, piece in runner.before) for piece in runner.beside}
    looks = [by_row[runner.at] for runner in runners]
    seen = Counter(part for look in looks for part in look)
    usual = {part for part, count in seen.items() if count > 0.7 * len(looks)}
    telling = usual - {(Kind.OTHER, False), (Kind.OTHER, True)}
    if not telling:
        return [False if usual and not look & usual else None for look in looks]
    return [telling <= look or (Kind.OUT, False) in look for look in looks]
