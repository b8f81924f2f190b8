"""Settles where each runner's name ends, which takes the whole list to tell."""

import re
from collections.abc import Sequence
from statistics import mode

from horses.importing.interview import Interview, first_of
from horses.importing.people import INITIALLED, is_a_name, share_personal, with_person_off
from horses.importing.runners.pieces import Kind, Piece

# These may start a name.
_FIGURE = re.compile(r"\d+(?:[/-]\d+)?|evens", re.I)
_NTH = re.compile(r"\d+(?:st|nd|rd|th|er)", re.I)


class Mention:
    """What is printed of one runner. `names` has its own, then any people's that have no label."""

    def __init__(self, pieces: Sequence[Piece]) -> None:
        kinds = [piece.kind for piece in pieces]
        start = kinds.index(Kind.HORSE) if Kind.HORSE in kinds else 0
        at = kinds.index(Kind.WORDS, start) if Kind.WORDS in kinds[start:] else 1  # as in "4 1984"
        name = next((piece for piece in pieces[at : at + 1] if piece.kind is not Kind.OUT), None)
        self.names = [name.text if name else ""]
        self.before, self.after = list(pieces[:at]), list(pieces[at + bool(name) :])
        self.is_joined = bool(name and name.is_joined)

    def texts(self, kind: Kind) -> list[str]:
        return [piece.text for piece in (*self.before, *self.after) if piece.kind is kind]

    def take_next(self, *kinds: Kind) -> None:
        """Into its name, in turn, for as long as they follow on."""
        for kind in kinds:
            if self.after and self.after[0].is_joined and self.after[0].kind is kind:
                self.names[0] += f" {self.after.pop(0).text}"


def take_in_figures(runners: Sequence[Mention], is_numbered: bool, interview: Interview) -> None:
    """A figure that touches a name is part of it, as in “Catch 22”, unless most have one there."""
    half = len(runners) / 2
    fronts = [runner for runner in runners if len(runner.before) > is_numbered]
    backs = [runner for runner in runners if runner.after and runner.after[0].is_joined]
    for runner in runners:
        has_other_odds = len(runner.texts(Kind.ODDS)) > 1
        word = runner.before[-1].text if runner.is_joined and runner in fronts else ""
        is_rare = len(fronts) <= half or (word.isalpha() and has_other_odds)
        if (is_rare and _FIGURE.fullmatch(word)) or (
            len(fronts) < len(runners) and _NTH.fullmatch(word)
        ):
            runner.names[0] = f"{runner.before.pop().text} {runner.names[0]}"
        is_rare = len(backs) <= half or has_other_odds
        if is_rare and runner in backs and runner.after[0].text == "Evens":
            runner.take_next(Kind.ODDS, Kind.WORDS)
    ends = [runner for runner in backs if runner.after and runner.after[0].kind is Kind.NUMBER]
    for runner in ends if len(ends) <= half or _are_their_own(ends, interview) else ():
        runner.take_next(Kind.NUMBER, Kind.WORDS)
    # Some sites run the days since a horse last ran on to its name.
    stems = {r: found[1] for r in runners if (found := re.fullmatch(r"(.*[a-z])\d+", r.names[0]))}
    for runner, stem in stems.items() if len(set(stems.values())) > half else ():
        runner.names[0] = stem


def _are_their_own(runners: Sequence[Mention], interview: Interview) -> bool:
    """Of the numbers after most of the names, which are more often ages."""
    if len({runner.names[0] for runner in runners}) < len(runners):
        return True
    rests = [" ".join(piece.text for piece in runner.after) for runner in runners]
    if all(re.match(r"1?\d \d+-", rest) for rest in rests) or any(r.after[2:] for r in runners):
        return False
    whole = first_of(f"{runner.names[0]} {runner.after[0].text}" for runner in runners)
    options = {f"No: {first_of(r.names[0] for r in runners)}": False, f"Yes: {whole}": True}
    return interview.choose("Is the number after a name part of it?", options)


def find_people(runners: Sequence[Mention], headed: int, interview: Interview) -> None:
    """`headed` is how many names a line of headings says that each has."""
    for runner in runners:
        words = [piece for piece in runner.after if piece.kind is Kind.WORDS]
        for piece in words:
            could_be = is_a_name(piece.text, headed > 1) and (" " in piece.text or not words[1:])
            if could_be or runner.names[0].islower():
                runner.names.append(piece.text)
                runner.after.remove(piece)
    if not any(runner.texts(Kind.JOCKEY) for runner in runners):
        _part_at_spaces(runners, headed, interview)


def _part_at_spaces(runners: Sequence[Mention], headed: int, interview: Interview) -> None:
    """Nothing else may stand between a horse, its trainer and its jockey."""
    whole = first_of(runner.names[0] for runner in runners)
    are_sure, parted = True, {runner: runner.names for runner in runners}
    usual = mode(map(len, parted.values()))
    for count in range(usual, max(headed, 3 if usual == 1 else 0)):
        found = {r: with_person_off(names) for r, names in parted.items() if len(names) == count}
        found = {runner: names for runner, names in found.items() if len(names) > count}
        people = [name for r, names in found.items() for name in names[1:] if name not in parted[r]]
        are_initialled = sum(bool(re.match(INITIALLED, name)) for name in people) > len(runners) / 2
        are_likely = len(found) == len(runners) and share_personal(people) > 0.3
        if len(found) > len(runners) / 2 and (count < headed or are_initialled or are_likely):
            are_sure, parted = are_sure and are_initialled, parted | found
    if not are_sure:
        apart = first_of(map(" / ".join, parted.values()))
        options = {f"Horses and people: {apart}": parted, f"Only horses: {whole}": {}}
        parted = interview.choose("Where does each horse's name end?", options)
    for runner, names in parted.items():
        runner.names = names
