"""The geometry of charts. Positions are percentages, so a chart fits any width."""

import itertools
import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from horses.engine.text.money import DOLLAR, money


def round_step(at_least: int, smallest: int = 1) -> int:
    """The first of 1, 2, 5, 10, 20… times `smallest` that is large enough."""
    steps = (smallest * digit * 10**power for power in itertools.count() for digit in (1, 2, 5))
    return int(next(step for step in steps if step >= at_least))


@dataclass(frozen=True, slots=True)
class Axis:
    """From `bottom` to `top`, with a tick at every step."""

    top: int
    step: int
    bottom: int = 0

    @classmethod
    def covering(cls, most: int, smallest_step: int = 1, *, exactly: bool = False) -> "Axis":
        step = round_step(-(-most // 5), smallest_step)
        return cls(max(most, 1) if exactly else max(-(-most // step), 1) * step, step)

    @classmethod
    def spanning(cls, values: Sequence[int], smallest_step: int = 1) -> "Axis":
        """For values on either side of zero, which is always on it."""
        least, most = min(0, *values), max(0, *values)
        step = round_step(-((least - most) // 5), smallest_step)
        bottom = least // step * step
        return cls(max(-(-most // step) * step, bottom + step), step, bottom)

    @property
    def ticks(self) -> Sequence[int]:
        return range(self.bottom, self.top + 1, self.step)

    def at(self, value: float) -> float:
        return round(100 * (value - self.bottom) / (self.top - self.bottom), 2)

    def down_at(self, value: float) -> float:
        return 100 - self.at(value)


@dataclass(frozen=True, slots=True)
class LogAxis(Axis):
    """`step` is its first tick, and each is ten times the last. Less than `bottom` sits on it."""

    @classmethod
    def of_money(cls, top_cents: int) -> "LogAxis":
        return cls(max(top_cents, 2 * DOLLAR), DOLLAR, DOLLAR // 2)

    @property
    def ticks(self) -> Sequence[int]:
        powers = len(str(self.top // self.step))
        return [self.step * 10**power for power in range(0, powers, -(-powers // 6))]

    def at(self, value: float) -> float:
        return round(100 * math.log(max(value / self.bottom, 1), self.top / self.bottom), 2)


class Tick(NamedTuple):
    percent: float
    label: str


class Grid(NamedTuple):
    """A chart's ticks: from its left edge, and from its top."""

    across: Sequence[Tick]
    down: Sequence[Tick]

    @classmethod
    def of(
        cls,
        x: Axis,
        y: Axis,
        x_label: Callable[[int], str] = "{:,}".format,
        y_label: Callable[[int], str] = "{:,}".format,
    ) -> "Grid":
        return cls(
            [Tick(x.at(tick), x_label(tick)) for tick in x.ticks],
            [Tick(y.down_at(tick), y_label(tick)) for tick in y.ticks],
        )


def points(x: Axis, y: Axis, xs: Iterable[int], ys: Iterable[int]) -> str:
    """For a polyline. A value far above the chart is drawn just above it, and clipped."""
    pairs = zip(xs, ys, strict=True)
    return " ".join(f"{x.at(across):g},{max(y.down_at(up), -500):.1f}" for across, up in pairs)


def brief(cents: int, sign: str = "$") -> str:
    """Money short enough for an axis: `$2.5k`."""
    for size, suffix in (10**12, "T"), (10**9, "B"), (10**6, "M"), (10**3, "k"):
        if abs(cents) >= size * DOLLAR:
            return f"{'−' if cents < 0 else ''}{sign}{abs(cents) / size / DOLLAR:.3g}{suffix}"
    return money(cents, sign=sign)
