"""Puts remarks into words, each phrasing once, and keeps the time that they take to say."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from horses.engine.draw import Draw
from horses.engine.phrasings import CUES, REMARKS
from horses.engine.running import margin_words

WORDS_A_SECOND = 3
# Two lines of a caption on the narrowest phone.
LONGEST_CAPTION = 80

_NUMBERS = (
    "nought one two three four five six seven eight nine ten eleven twelve thirteen fourteen "
    "fifteen sixteen seventeen eighteen nineteen twenty"
)
_PLACES = "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth"
# A number, a word or a part of a hyphenated one, or a sign such as "&".
_SPOKEN = re.compile(r"(\d+)|[^\W\d][^\s\d/–-]*|[^\w\s,.:;!?…'’/–-]")
_PHRASINGS = CUES | REMARKS


class Line(NamedTuple):
    number: int
    words: str
    starts_ms: int
    heat: float  # from 0 to 1


class Wording(NamedTuple):
    words: str
    takes_ms: int
    phrasings: tuple[str, ...]
    named: list[int]


def number_words(number: int) -> str:
    return _NUMBERS.split()[number]


def place_words(place: int) -> str:
    return _PLACES.split()[place - 1]


def gap_words(lengths: float) -> str:
    """At a gallop, nobody can judge finer than half a length."""
    if lengths < 1.75:
        return margin_words(round(2 * lengths) / 2)
    return f"{number_words(round(lengths))} lengths" if lengths < 20 else "a distance"


def ms_to_say(text: str) -> int:
    """A number counts as the most words that it could be: 365 is five."""
    words = sum(
        1 if int(digits or 0) <= 20 else 2 * len(digits) - 1 for digits in _SPOKEN.findall(text)
    )
    return -(-1000 * words // WORDS_A_SECOND)


class Script:
    def __init__(self, names: Sequence[str], draw: Draw) -> None:
        self.lines: list[Line] = []
        self.ends_ms = 0
        self._names, self._draw = names, draw
        self._used: set[str] = set()

    def wordings(
        self,
        topic: str,
        horses: Sequence[int],
        facts: Mapping[str, str],
        cue_topic: str | None = None,
    ) -> Iterator[Wording]:
        """Each way to put a remark that hasn't been used, and needs no other facts."""
        fields = {fact.title(): words.capitalize() for fact, words in facts.items()}
        fields.update(facts)
        cast = dict(zip("abc", horses, strict=False))
        fields.update((field, self._names[horse - 1]) for field, horse in cast.items())
        for cue in self._unused(cue_topic)[:2] if cue_topic else [""]:
            for phrasing in self._unused(topic):
                # Two characters, as the first may open a field.
                rest = phrasing[:2].lower() + phrasing[2:] if cue.endswith(" and") else phrasing
                try:
                    words = f"{cue} {rest}".lstrip().format_map(fields)
                except KeyError:
                    continue
                named = [horse for field, horse in cast.items() if f"{{{field}}}" in phrasing]
                yield Wording(words, ms_to_say(words), (cue, phrasing), named)

    def add(self, wording: Wording, starts_ms: int, heat: float) -> None:
        self.lines.append(Line(len(self.lines) + 1, wording.words, starts_ms, heat))
        self.ends_ms = starts_ms + wording.takes_ms
        self._used.update(wording.phrasings)

    def _unused(self, topic: str) -> list[str]:
        left = [phrasing for phrasing in _PHRASINGS[topic] if phrasing not in self._used]
        start = self._draw.below(len(left) or 1)
        return left[start:] + left[:start]
