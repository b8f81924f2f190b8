"""Sorts a sheet's rows into races."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import groupby, pairwise

from horses.engine.broadcast.running import FIELD_SIZES
from horses.engine.night.rules import MOST_RACES
from horses.engine.refusal import Refusal
from horses.engine.text.names import likeness
from horses.importing.card.entries import SheetEntry
from horses.importing.cells import RaceLabel, is_time, quoted, race_in
from horses.importing.headings import Role
from horses.importing.interview import Interview, rows_named

Races = dict[int, list[SheetEntry]]


def sort_into_races(entries: Sequence[SheetEntry], usual_size: int, interview: Interview) -> Races:
    by = next(
        (p for p in (Role.RACE, Role.TITLE) if any(each.said[p] for each in entries)),
        None,
    )
    races = _as_labelled(entries, by, interview) if by else _dealt(entries, usual_size, interview)
    if not any(each.is_horse for rows in races.values() for each in rows):
        raise Refusal("That sheet has no horses under its headings.")
    if max(races) > MOST_RACES:
        raise Refusal(
            f"{rows_named(each.at for each in races[max(races)])} would be in race {max(races)}. "
            f"A night has {MOST_RACES} races at most."
        )
    _renumber_a_running_count(races, interview)
    return dict(sorted(races.items()))


def _as_labelled(entries: Sequence[SheetEntry], by: Role, interview: Interview) -> Races:
    """A row with no label takes the one above, as under a merged cell."""
    horses = [entry for entry in entries if entry.is_horse]
    repeats = sum(a.said[by] == b.said[by] != "" for a, b in pairwise(horses))
    is_on_every_row = repeats > sum(not horse.said[by] for horse in horses)
    are_times = any(is_time(entry.said[by]) for entry in entries)
    groups: dict[int | str, list[SheetEntry]] = defaultdict(list)
    above: int | str | None = None
    for entry in entries:
        if text := entry.said[by]:
            label = race_in(text) if by == Role.RACE and not are_times else RaceLabel(None, text)
            above = label.number or likeness(text)
            entry.said[Role.TITLE] = entry.said[Role.TITLE] or label.title
            entry.said[Role.SPONSOR] = entry.said[Role.SPONSOR] or label.sponsor
        elif above is None or (is_on_every_row and entry.is_horse):
            groups[""].append(entry)
            continue
        groups[above].append(entry)
    races = {key: rows for key, rows in groups.items() if isinstance(key, int)}
    has_numbers, unlabelled = bool(races), groups.pop("", [])
    for rows in [*(rows for key, rows in groups.items() if key not in races), unlabelled]:
        number: int | None = max(races, default=0) + 1
        if not any(each.is_horse for each in rows):
            number = None
        elif rows is unlabelled:
            number = _ask_race(rows, "no race is given", races, interview)
        elif has_numbers:
            number = _ask_race(rows, f"the race is {quoted(rows[0].said[by])}", races, interview)
        _put(rows, number, races, interview)
    return races


def _ask_race(
    rows: Sequence[SheetEntry], doubt: str, races: Races, interview: Interview
) -> int | None:
    options: dict[str, int | None] = {"Leave out": None}
    options |= {f"Race {number}": number for number in sorted(races)}
    options["A new race, at the end"] = max(races, default=0) + 1
    question = f"{rows_named(each.at for each in rows)}: {doubt}. Which race is meant?"
    return interview.choose(question, options)


def _put(rows: list[SheetEntry], number: int | None, races: Races, interview: Interview) -> None:
    for entry in rows:
        if number is None:
            interview.note_row(entry.at, "In no race." if entry.is_horse else "No horse in it.")
        elif number in races:
            entry.said[Role.TITLE] = ""  # what stood for its race is not that race's name
    if number is not None:
        races.setdefault(number, []).extend(rows)


def _dealt(entries: Sequence[SheetEntry], usual_size: int, interview: Interview) -> Races:
    """With no races given: where the numbers start again, or else as the host says."""
    horses = [entry for entry in entries if entry.is_horse]
    _put([entry for entry in entries if not entry.is_horse], None, {}, interview)
    fields: list[list[SheetEntry]] = [[]]
    for horse in horses:
        if horse.number is not None and horse.number in (each.number for each in fields[-1]):
            fields.append([])
        fields[-1].append(horse)
    if len(fields) == 1 and len(horses) > FIELD_SIZES[0]:
        blocks = [list(block) for _, block in groupby(horses, lambda horse: horse.block)]
        options = {}
        if len(blocks) > 1 and all(len(block) in FIELD_SIZES for block in blocks):
            options["As the blank rows part them"] = blocks
        for size in usual_size, *FIELD_SIZES:
            options[str(size)] = [horses[at : at + size] for at in range(0, len(horses), size)]
        question = "The sheet gives no races, so they are filled in order. How many run in each?"
        fields = interview.choose(question, options, has_default=True)
    return dict(enumerate(fields, 1))


def _renumber_a_running_count(races: Races, interview: Interview) -> None:
    """Such as 1 to 8 in the first race, and 9 to 16 in the second."""
    fields = [[each for each in races[n] if each.number is not None] for n in sorted(races)]
    counts = [sorted(each.number or 0 for each in field) for field in fields if field]
    is_running = len(counts) > 1 and all(a[-1] + 1 == b[0] for a, b in pairwise(counts))
    if is_running and len(counts[0]) >= FIELD_SIZES[0]:
        interview.note("The numbers", "They run on from race to race, so each race starts at 1.")
        for field in fields[1:]:
            before = min((each.number or 0 for each in field), default=1) - 1
            for entry in field:
                entry.number = (entry.number or 0) - before
