"""Settles where each runner's name ends, which takes the whole list to tell."""

import re
from collections.abc import Sequence
from itertools import takewhile
from statistics import median_low, mode

from horses.importing.interview import Interview, first_of
from horses.importing.people import INITIALLED, is_a_name, share_personal, with_person_off
from horses.importing.runners.lines import Line
from horses.importing.runners.pieces import Kind, Piece, texts_of

_NTH = re.compile(r"\d+(?:st|nd|rd|th|er)", re.I)
_IN_FRONT = re.compile(rf"{_NTH.pattern}|\d+(?:[/-]\d+)?|evens|even money", re.I)


class Mention:
    """What is printed of one runner."""

    def __init__(self, lines: Sequence[Line]) -> None:
        self.at, pieces = lines[0].at, [piece for line in lines for piece in line.pieces]
        words = [n for n, piece in enumerate(pieces) if piece.kind is Kind.WORDS]
        at = next((n for n in words if n and pieces[n - 1].kind is Kind.HORSE), words[0])
        self.before, self.name, self.after = pieces[:at], pieces[at], pieces[at + 1 :]

    @property
    def beside(self) -> list[Piece]:
        return self.before + self.after

    def texts(self, kind: Kind) -> list[str]:
        return texts_of(self.beside, kind)

    def is_followed_by(self, kind: Kind) -> bool:
        return bool(self.after) and self.after[0].kind is kind and self.after[0].is_joined

    def take_next(self, *kinds: Kind) -> None:
        """Into its name, in turn, for as long as they follow on."""
        for _ in takewhile(self.is_followed_by, kinds):
            self.name.text += f" {self.after.pop(0).text}"


def take_in_figures(runners: Sequence[Mention], interview: Interview) -> None:
    """A figure that touches a name is part of it, as in “Catch 22”, unless most have one there."""
    fronts = [len(runner.before) for runner in runners]
    # In a forecast, most may share the price of a horse before them.
    are_prices_first = sum(bool(texts_of(r.before[:1], Kind.ODDS)) for r in runners) > 1
    usual, fewest = max(median_low(fronts), are_prices_first), min(fronts)
    prices = median_low(len(runner.texts(Kind.ODDS)) for runner in runners)
    for runner in runners:
        figure = runner.before[-1].text if runner.before and runner.name.is_joined else ""
        if _IN_FRONT.fullmatch(figure) and runner.before[fewest if _NTH.match(figure) else usual :]:
            runner.name.text = f"{runner.before.pop().text} {runner.name.text}"
        if runner.texts(Kind.ODDS)[prices:] and runner.texts(Kind.ODDS)[0] == "Evens":
            runner.take_next(Kind.ODDS, Kind.WORDS)
    ends = [runner for runner in runners if runner.is_followed_by(Kind.NUMBER)]
    for runner in ends if len(ends) <= len(runners) / 2 or _are_their_own(ends, interview) else ():
        runner.take_next(Kind.NUMBER, Kind.WORDS)
    # Some sites run the days since a horse last ran on to its name.
    stems = {r: found[1] for r in runners if (found := re.fullmatch(r"(.*[a-z])\d+", r.name.text))}
    for runner, stem in stems.items() if len(set(stems.values())) > len(runners) / 2 else ():
        runner.name.text = stem


def _are_their_own(runners: Sequence[Mention], interview: Interview) -> bool:
    """Of the numbers after most of the names, which are more often ages."""
    stems = [runner.name.text for runner in runners]
    if len(set(stems)) < len(stems):
        return True
    rests = [" ".join(piece.text for piece in runner.after) for runner in runners]
    if all(re.match(r"1?\d \d+-", rest) for rest in rests) or any(r.after[2:] for r in runners):
        return False
    whole = first_of(f"{runner.name.text} {runner.after[0].text}" for runner in runners)
    options = {f"No: {first_of(stems)}": False, f"Yes: {whole}": True}
    return interview.choose("Is the number after a name part of it?", options)


def names_in(runner: Mention, is_headed: bool) -> list[str]:
    """Its own, then any people's that have no label."""
    words = texts_of(runner.after, Kind.WORDS)
    people = [w for w in words if is_a_name(w, is_headed) and (" " in w or not words[1:])]
    return [runner.name.text, *(words if runner.name.text.islower() else people)]


def parted_at_spaces(whole: list[list[str]], headed: int, interview: Interview) -> list[list[str]]:
    """Only a space may part a horse from its people. `headed` is how many names have headings."""
    parted, are_sure, usual = whole, True, mode(map(len, whole))
    for count in range(usual, max(headed, 3 if usual == 1 else 0)):
        tried = [with_person_off(names) if len(names) == count else names for names in parted]
        people = [n for a, b in zip(parted, tried, strict=True) for n in b[1:] if n not in a]
        are_initialled = sum(bool(re.match(INITIALLED, name)) for name in people) > len(whole) / 2
        are_likely = len(people) >= len(whole) and share_personal(people) > 0.3
        if are_initialled or are_likely or (count < headed and len(people) > len(whole) / 2):
            parted, are_sure = tried, are_sure and are_initialled
    options = {
        f"Horses and people: {first_of(map(' / '.join, parted))}": parted,
        f"Only horses: {first_of(names[0] for names in whole)}": whole,
    }
    return parted if are_sure else interview.choose("Where does each horse's name end?", options)
