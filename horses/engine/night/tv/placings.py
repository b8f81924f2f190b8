"""The result of a race on TV, and how the host's typing becomes one."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from itertools import chain, permutations, product

from msgspec import Struct

from horses.engine.betting import Result
from horses.engine.night.tv.field import PLACES, Runner
from horses.engine.refusal import Refusal
from horses.engine.text.lettering import tidy
from horses.engine.text.names import search_key

LARGEST_DEAD_HEAT = 4
LONGEST_RESULT = 2000

_EXAMPLE = "such as 7, 21, 2, or 7, 21=34 for a dead heat"
_TIE = re.compile(r"\s*(?:=|\b(?:dh|dead[- ]?heats?(?: with)?)\b)\s*", re.I)
_ORDINAL = re.compile(r"\b\d\d?(?:st|nd|rd|th)\b[:.]?", re.I)
_BETWEEN_NUMBERS = re.compile(r"\b(?:and|then|no)\b|[\s#.\-–—/>&]+", re.I)
_COUNTED_OFF = re.compile(
    r"\s*1[.)]\s*(\w.*?)\s2[.)]\s*(\w.*?)\s3[.)]\s*(\w.*?)(?:\s4[.)](.*))?", re.S
)
# Among commas these may mean a dead heat, though a list can end with “and”.
_PERHAPS_A_TIE = re.compile(r"\d\s*(?:/\s*#?\d|(?:&|and)\s*#?\d+\s*[,;]\s*\S)", re.I)


class Placings(Struct, frozen=True):
    """Each of the `places` has the horses that share it. `last` is only for a sweepstake."""

    places: tuple[tuple[int, ...], ...]
    last: tuple[int, ...] = ()

    def __str__(self) -> str:
        return ", ".join(map(tied, self.places))

    def ranked(self) -> Iterator[tuple[int, tuple[int, ...]]]:
        """A dead heat uses up the places after it: 1st, 2nd, 2nd, 4th."""
        place = 1
        for horses in self.places:
            yield place, horses
            place += len(horses)

    def orders(self) -> list[tuple[int, ...]]:
        """Every way in which the ties could be broken. Those behind third change no price."""
        ways = (permutations(horses) for place, horses in self.ranked() if place <= PLACES)
        return [tuple(chain(*way)) for way in product(*ways)]

    @property
    def result(self) -> Result:
        places: Result = {"places": list(map(list, self.places))}
        return places | {"last": list(self.last)} if self.last else places

    @property
    def duration_ms(self) -> int:
        return 0

    def picture_at(self, elapsed_ms: int, lag_ms: int = 0) -> None:
        """The television has that."""

    def check(self) -> None:
        placed = list(chain(*self.places))
        # When only three finish, the third is also the last.
        behind = [] if self.places and set(self.last) <= set(self.places[-1]) else self.last
        for field, horses in ("result", placed), ("last", self.last), ("last", [*placed, *behind]):
            if twice := [horse for at, horse in enumerate(horses) if horse in horses[:at]]:
                raise Refusal(f"That has horse {twice[0]} twice.", field)
        if any(len(horses) > LARGEST_DEAD_HEAT for horses in (*self.places, self.last)):
            raise Refusal(f"Up to {LARGEST_DEAD_HEAT} horses may dead-heat.", "result")
        if len(placed) < PLACES or not all(self.places):
            raise Refusal(f"Give at least the first three, {_EXAMPLE}.", "result")


def tied(horses: Sequence[int]) -> str:
    return "=".join(map(str, horses))


def read_placings(result: str, last: str, runners: Sequence[Runner]) -> Placings:
    """By number or by name. It isn't yet checked."""
    at_the_back = _read_places(last, runners, "last")
    if at_the_back[1:]:
        raise Refusal("Give one horse for last, or a dead heat such as 12=30.", "last")
    return Placings(_read_places(result, runners, "result"), tuple(chain(*at_the_back)))


def read_horse(typed: str, runners: Sequence[Runner], field: str) -> int:
    match _read_places(typed, runners, field):
        case ((horse,),):
            return horse
    raise Refusal("Choose one horse.", field)


def _read_places(typed: str, runners: Sequence[Runner], field: str) -> tuple[tuple[int, ...], ...]:
    if len(typed) > LONGEST_RESULT:
        raise Refusal(f"That is too long: {LONGEST_RESULT:,} characters at most.", field)
    text = _TIE.sub("=", unicodedata.normalize("NFKC", tidy(typed)))
    ordinals = [found[0].lower()[:-2].strip(":.") for found in _ORDINAL.finditer(text)]
    if len(set(ordinals)) < len(ordinals) or ("," in text and _PERHAPS_A_TIE.search(text)):
        raise Refusal("Join the horses in a dead heat with =, such as 7, 21=34.", field)
    if counted := _COUNTED_OFF.fullmatch(text):
        text = ",".join(counted.groups(""))
    places: list[list[int]] = []
    for piece in filter(str.strip, re.split(r"[,;\n]", _ORDINAL.sub(",", text))):
        for at, part in enumerate(piece.split("=")):
            horses = _horses_in(part.strip(), runners, field)
            if not horses:
                raise Refusal("Put = between the horses in a dead heat, such as 21=34.", field)
            if at:
                places[-1].append(horses.pop(0))
            places += ([horse] for horse in horses)
    return tuple(tuple(sorted(horses)) for horses in places)


def _horses_in(text: str, runners: Sequence[Runner], field: str) -> list[int]:
    key = search_key(text.lstrip("#"))
    numbers = _BETWEEN_NUMBERS.sub(" ", text).split()
    if all(number.isdecimal() and len(number) < 10 for number in numbers):
        return list(map(int, numbers))
    exact = [r for r in runners if key in (search_key(r.name), search_key(str(r)))]
    found = exact or [r for r in runners if len(key) > 2 and key in search_key(r.name)]
    if len(found) > 1:
        raise Refusal(f"“{text[:40]}” could be {found[0]} or {found[1]}. Use its number.", field)
    if not found:
        raise Refusal(f"No horse is called “{text[:40]}”. Type numbers, {_EXAMPLE}.", field)
    return [found[0].number]
