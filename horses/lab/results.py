"""What a simulation found."""

import math
from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import pairwise
from operator import mul
from typing import NamedTuple

from horses.lab.exact import Exact
from horses.lab.experiment import Plan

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
        # At none and at all, rounding could leave the share itself just outside.
        return Fraction(low if count else 0), Fraction(high if count < players else 1)


class Estimate(NamedTuple):
    """A run's figure, the ends of its 95% interval, and the value it estimates if that is known."""

    value: Fraction | int
    low: Fraction | int
    high: Fraction | int
    exact: Fraction | int | None = None

    @classmethod
    def of_mean(cls, values: Sequence[int], exact: Fraction | int | None = None) -> "Estimate":
        """The normal interval, from the sample's standard error. No value is negative."""
        count, total = len(values), sum(values)
        spread = count * sum(map(mul, values, values)) - total**2
        mean, reach = Fraction(total, count), Fraction(_Z * math.sqrt(spread / (count - 1)) / count)
        return cls(mean, mean - min(reach, mean), mean + reach, exact)

    @classmethod
    def of_median(cls, ordered: Sequence[int], exact: int | None = None) -> "Estimate":
        """Between two of the values, since the number below the median is binomial."""
        count = len(ordered)
        rank = max(math.floor((count - _Z * math.sqrt(count)) / 2), 1)
        return cls(ordered[(count - 1) // 2], ordered[rank - 1], ordered[-rank], exact)

    @property
    def misses(self) -> bool:
        return self.exact is not None and not self.low <= self.exact <= self.high


class Figures(NamedTuple):
    ruined: Estimate
    ahead: Estimate
    on_target: Estimate
    mean_cents: Estimate
    median_cents: Estimate
    mean_races: Estimate
    median_races: Estimate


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
    races_bet: Sequence[int]  # by each player, in ascending order
    truth: Exact

    @property
    def median_cents(self) -> int:
        return self.fan[-1][PERCENTILES.index(50)]

    @property
    def mean_cents(self) -> int:
        return sum(self.ends_cents) // len(self.ends_cents)

    @property
    def richest_hold(self) -> Fraction:
        """The share of all the money that the richest hundredth of the players end with."""
        richest = self.ends_cents[len(self.ends_cents) * 99 // 100 :]
        return Fraction(sum(richest), sum(self.ends_cents) or 1)

    def figures(self) -> Figures:
        truth = self.truth
        _, low, high, exact = Estimate.of_mean(self.ends_cents, truth.mean_cents)
        return Figures(
            ruined=Estimate(self.ruined.value, *self.ruined.interval, truth.ruined),
            ahead=Estimate(self.ahead.value, *self.ahead.interval, truth.ahead),
            on_target=Estimate(self.on_target.value, *self.on_target.interval, truth.on_target),
            mean_cents=Estimate(self.mean_cents, math.floor(low), math.ceil(high), exact),
            median_cents=Estimate.of_median(self.ends_cents, truth.median_cents),
            mean_races=Estimate.of_mean(self.races_bet, truth.mean_races),
            median_races=Estimate.of_median(self.races_bet, truth.median_races),
        )

    def histogram(self, edges_cents: Sequence[int]) -> list[int]:
        """How many end from each edge up to the next. The last count has no upper edge."""
        starts = [bisect_left(self.ends_cents, edge) for edge in edges_cents]
        return [end - start for start, end in pairwise([*starts, len(self.ends_cents)])]
