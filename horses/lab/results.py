"""What a simulation found."""

import math
from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import pairwise

from horses.lab.experiment import Plan
from horses.lab.ruin import Fate

PERCENTILES = (5, 25, 50, 75, 95)
_Z = 1.959964  # for 95%


@dataclass(frozen=True, slots=True)
class Share:
    count: int
    players: int

    @property
    def value(self) -> Fraction:
        return Fraction(self.count, self.players)

    @property
    def interval(self) -> tuple[Fraction, Fraction]:
        """Wilson's 95% interval, which stays honest near none and near all."""
        count, players = self.count, self.players
        reach = _Z * math.sqrt(count * (players - count) / players + _Z**2 / 4)
        low, high = ((count + _Z**2 / 2 + way * reach) / (players + _Z**2) for way in (-1, 1))
        return Fraction(max(low, 0)), Fraction(min(high, 1))


@dataclass(frozen=True, slots=True)
class Run:
    """`fan` has a row of percentiles, and each of `singles` a purse, for each of `races`."""

    plan: Plan
    races: Sequence[int]
    fan: Sequence[Sequence[int]]
    singles: Sequence[Sequence[int]]
    ends_cents: Sequence[int]  # in ascending order
    ruined: Share
    ahead: Share
    on_target: Share
    exact: Fate | None

    @property
    def median_cents(self) -> int:
        return self.fan[-1][PERCENTILES.index(50)]

    @property
    def mean_cents(self) -> int:
        return sum(self.ends_cents) // len(self.ends_cents)

    def histogram(self, edges_cents: Sequence[int]) -> list[int]:
        """How many end from each edge up to the next. The last count has no upper edge."""
        starts = [bisect_left(self.ends_cents, edge) for edge in edges_cents]
        return [end - start for start, end in pairwise([*starts, len(self.ends_cents)])]
