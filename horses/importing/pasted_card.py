"""Puts the host's two pasted lists in their places on a night's card."""

import itertools
from collections.abc import Sequence
from typing import NamedTuple

from horses.engine.refusal import Refusal
from horses.engine.text import names
from horses.importing import lists
from horses.importing.lists import Change, ListLine, ListReading


class PlacedNames(NamedTuple):
    """A name for each place, which is empty where none was given, and what was changed."""

    names: list[str]
    changes: dict[Change, list[str]]


def place_titles(pasted: str, races: int) -> PlacedNames:
    """By their race's number if they give it, and otherwise by line, so a blank one counts."""
    reading = lists.read(pasted, lists.RACES, "race_names")
    titles = [""] * races
    for race, line in _title_races(reading, races):
        title = names.clean(line.name, "race_names")
        _check_race(race, races, "race_names")
        if titles[race - 1] not in ("", title):
            both = f"“{titles[race - 1]}” and “{title}”"
            raise Refusal(f"Race {race} has two names: {both}.", "race_names")
        titles[race - 1] = title
    return PlacedNames(titles, reading.changes)


def _title_races(reading: ListReading, races: int) -> list[tuple[int, ListLine]]:
    lines = reading.lines
    if any(line.race is not None for line in lines):
        return _after_labels(lines)
    named = [(place, line) for place, line in enumerate(lines, 1) if line.name]
    numbers = [line.number for _, line in named if line.number and line.number <= races]
    if len(set(numbers)) == len(named):
        return list(zip(numbers, [line for _, line in named], strict=True))
    if len(named) > races:
        raise Refusal(f"That is {len(named)} names for {races} races.", "race_names")
    if named[-1][0] <= races:
        return named
    if [place for place, _ in named] == list(range(1, 2 * len(named), 2)):  # double-spaced
        reading.note(Change.SPACING, *(line.name for _, line in named[1:]))
        return [(place // 2 + 1, line) for place, line in named]
    raise Refusal(
        f"That is {named[-1][0]} lines for {races} races. A blank line is a race with no name.",
        "race_names",
    )


def _after_labels(lines: Sequence[ListLine]) -> list[tuple[int, ListLine]]:
    """A name with no label is for the first race, from the last label on, that has no name."""
    placed, race = [], 1
    for line in lines:
        race = race if line.race is None else line.race
        if line.name:
            placed.append((race, line))
            race += 1
    return placed


def place_horses(pasted: str, races: int, horses: int) -> PlacedNames:
    """In order through the card, or race by race under labels such as `Race 2`."""
    reading = lists.read(pasted, lists.HORSES, "horse_names")
    unlabelled, fields = _by_race(reading)
    if fields:
        fields[1] = unlabelled + fields.get(1, [])
        given = _laid_end_to_end(fields, races, horses)
    else:
        given = _in_order(unlabelled)
    cleaned = [name and names.clean(name, "horse_names") for name in given]
    placed = [name for field in names.split_fields(cleaned, races, horses) for name in field]
    return PlacedNames(placed, reading.changes)


def _by_race(reading: ListReading) -> tuple[list[ListLine], dict[int, list[ListLine]]]:
    """The horses that come before any race's label, and those under each label."""
    unlabelled: list[ListLine] = []
    fields: dict[int, list[ListLine]] = {}
    field = unlabelled
    lines = [line for line in reading.lines if line != ListLine("")]
    for line, following in itertools.zip_longest(lines, lines[1:]):
        if line.race is not None:
            field = fields.setdefault(line.race, [])
        if line.is_labelled and following and following.race is None:
            reading.note(Change.HEADING, line.name)  # "Race 1: The Bakery Cup", over its horses
            if line.race == 1:
                reading.note(Change.HEADING, *_in_order(unlabelled))
                unlabelled.clear()
        elif line.name or line.number:  # a number alone is a horse that is yet to be named
            field.append(line)
    return unlabelled, fields


def _in_order(lines: Sequence[ListLine]) -> list[str]:
    last = max((place for place, line in enumerate(lines, 1) if line.name), default=0)
    return [line.name for line in lines[:last]]


def _by_number(lines: Sequence[ListLine], horses: int) -> list[str]:
    """A sheet may be sorted by owner. Numbers that aren't those of one race say nothing."""
    numbered = {line.number: line.name for line in lines}
    if len(numbered) == len(lines) and numbered.keys() <= set(range(1, horses + 1)):
        return [numbered.get(number, "") for number in range(1, horses + 1)]
    return _in_order(lines)


def _laid_end_to_end(fields: dict[int, list[ListLine]], races: int, horses: int) -> list[str]:
    given = [""] * (races * horses)
    for race, lines in fields.items():
        field = _by_number(lines, horses)
        if len(field) > horses:
            raise Refusal(f"Race {race} has {len(field)} names for {horses} places.", "horse_names")
        if any(field):
            _check_race(race, races, "horse_names")
            start = (race - 1) * horses
            given[start : start + len(field)] = field
    return given


def _check_race(race: int, races: int, field: str) -> None:
    if not 1 <= race <= races:
        raise Refusal(f"The list has a race {race}, and the night's are 1 to {races}.", field)
