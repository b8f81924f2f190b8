"""What a commentator sees in one look at the field, and which remarks that bears out."""

import itertools
from collections.abc import Callable, Sequence

from horses.engine.broadcast.running import Running

_BLINK_MS = 100


def _speeds(before: Sequence[float], now: Sequence[float]) -> list[float]:
    return [(to - gone) / _BLINK_MS for gone, to in zip(before, now, strict=True)]


class FieldState:
    """Distances are in lengths. Speeds are in lengths a millisecond, and surges their change."""

    def __init__(
        self, distances: Sequence[float], speeds: Sequence[float], surges: Sequence[float]
    ) -> None:
        self._distances, self._speeds, self._surges = distances, speeds, surges
        self.order = sorted(range(1, len(distances) + 1), key=lambda horse: -distances[horse - 1])
        self.front = distances[self.order[0] - 1]
        self._guesses: dict[int, FieldState] = {}

    @classmethod
    def at(cls, running: Running, elapsed_ms: int) -> "FieldState":
        first, second, now = (running.lengths_at(elapsed_ms - n * _BLINK_MS) for n in (2, 1, 0))
        earlier, speeds = _speeds(first, second), _speeds(second, now)
        # What the whole field does, as in slow motion, is no horse's surge.
        pace = sum(speeds) / sum(earlier)
        return cls(now, speeds, _speeds([speed * pace for speed in earlier], speeds))

    def after(self, ms: int) -> "FieldState":
        """A guess, from how each horse is going."""
        if ms not in self._guesses:
            runs = zip(self._distances, self._speeds, self._surges, strict=True)
            distances = [gone + ms * (v + surge * ms / 2) for gone, v, surge in runs]
            self._guesses[ms] = FieldState(distances, self._speeds, self._surges)
        return self._guesses[ms]

    def ms_to(self, distance: float) -> float:
        """How soon the first horse will get there, at its present speed."""
        runs = zip(self._distances, self._speeds, strict=True)
        return min((distance - gone) / speed for gone, speed in runs)

    def place(self, horse: int) -> int:
        return self.order.index(horse) + 1

    def gap(self, ahead: int, behind: int) -> float:
        return self._distances[ahead - 1] - self._distances[behind - 1]

    def back(self, horse: int) -> float:
        return self.front - self._distances[horse - 1]

    def gain(self, horse: int, on: int) -> float:
        """In lengths a second."""
        return 1000 * (self._speeds[horse - 1] - self._speeds[on - 1])

    def bears_out(self, topic: str, horses: Sequence[int]) -> bool:
        return topic not in _CLAIMS or _CLAIMS[topic](self, *horses)


def _head_the_field(seen: FieldState, *horses: int) -> bool:
    return tuple(seen.order[: len(horses)]) == horses


def _follow_each_other(seen: FieldState, *horses: int) -> bool:
    start = seen.place(horses[0]) - 1
    return tuple(seen.order[start : start + len(horses)]) == horses


def _keep_their_order(seen: FieldState, *horses: int) -> bool:
    pairs = itertools.pairwise(horses)
    places = [seen.place(horse) for horse in horses]
    are_together = 1 < min(places) >= max(places) - len(horses)
    return are_together and all(seen.gap(*pair) > -0.2 for pair in pairs)


def _are_in_contention(seen: FieldState, *horses: int) -> bool:
    return max(map(seen.back, horses)) < 1.3


def _are_close_up(seen: FieldState, *horses: int) -> bool:
    return max(map(seen.back, horses)) < 1.8


def _share_the_lead(seen: FieldState, *horses: int) -> bool:
    return set(seen.order[: len(horses)]) == set(horses) and max(map(seen.back, horses)) < 0.6


def _are_in_the_pack(seen: FieldState, *horses: int) -> bool:
    return all(seen.place(horse) > 2 and seen.back(horse) > 1 for horse in horses)


def _is_gaining(seen: FieldState, a: int, b: int) -> bool:
    return seen.gain(b, a) > 0.25 and seen.back(b) < 4


def _is_going_away(seen: FieldState, a: int) -> bool:
    return seen.gap(a, seen.order[1]) > 1 and all(seen.gain(a, h) > 0.2 for h in seen.order[1:3])


# A topic that isn't here tells of the past, or says nothing of where a horse is.
_CLAIMS: dict[str, Callable[..., bool]] = {
    **dict.fromkeys(
        ["leads", "leads_by", "first_three", "still_leads", "driving", "chased", "last_word"],
        _head_the_field,
    ),
    **dict.fromkeys(["duel", "three_abreast", "fighting"], _share_the_lead),
    **dict.fromkeys(["next_one", "next_two", "next_three"], _keep_their_order),
    **dict.fromkeys(["up_there", "contending", "in_the_hunt"], _are_in_contention),
    **dict.fromkeys(["two_close_up", "three_close_up"], _are_close_up),
    **dict.fromkeys(["two_more", "three_more"], _are_in_the_pack),
    **dict.fromkeys(["spaced", "gap_to_one"], _follow_each_other),
    **dict.fromkeys(["fading", "tiring"], lambda seen, a: seen.gain(a, seen.order[0]) < -0.1),
    "gap_to_two": lambda seen, a, b, c: _follow_each_other(seen, a, b) and seen.gap(b, c) > -0.2,
    "closing": lambda seen, a, b: seen.order[0] == a and _is_gaining(seen, a, b),
    "charging": lambda seen, a, b: seen.gap(a, b) > -0.1 and _is_gaining(seen, a, b),
    "surging": _is_gaining,
    "wide_open": lambda seen: _are_in_contention(seen, seen.order[3]),
    "poised": lambda seen, a: seen.place(a) > 2 and seen.back(a) < 1.8,
    "patient": lambda seen, a: seen.back(a) > 3,
    "work_to_do": lambda seen, a: seen.back(a) > 3.5,
    "quick_and_slow": lambda seen, a, b: seen.gap(a, b) > 0.6,
    "going_away": _is_going_away,
    "takes_over": lambda seen, a, b: seen.order[0] == a != b,
    "clear": lambda seen, a, b: _head_the_field(seen, a, b) and seen.gap(a, b) >= 2,
    "placed": lambda seen, a: seen.place(a) > 1,
    "together": lambda seen, a, b: abs(seen.gap(a, b)) < 0.7 and seen.back(a) > 0.7,
    "last": lambda seen, a: seen.order[-1] == a,
    "last_two": lambda seen, a, b: set(seen.order[-2:]) == {a, b},
    "moving_up": lambda seen, a: seen.gain(a, seen.order[0]) > 0.1,
    "strung_out": lambda seen, a: seen.order[-1] == a and seen.back(a) >= 7,
    "bunched": lambda seen, a: seen.back(seen.order[-1]) <= 3.5 and seen.order[-1] == a,
    "tight": lambda seen: seen.back(seen.order[1]) < 0.6,
}
