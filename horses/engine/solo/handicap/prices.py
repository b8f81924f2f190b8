"""A bookmaker's prices, and what a bet at one pays."""

from bisect import bisect
from collections.abc import Sequence
from fractions import Fraction
from itertools import pairwise
from typing import NamedTuple

PLACES = 3
# A place pays this part of the price.
PLACE_PART = 5


class Price(NamedTuple):
    """As it is spoken, so 6/4 is not 3/2."""

    wins: int
    staked: int

    def __str__(self) -> str:
        return "evens" if self.wins == self.staked else f"{self.wins}/{self.staked}"

    @property
    def decimal(self) -> str:
        """What $1 gets back, which is rounded down."""
        cents = 100 + 100 * self.wins // self.staked
        return f"{cents // 100}.{cents % 100:02}"

    @property
    def chance(self) -> Fraction:
        """The chance at which it would be fair."""
        return Fraction(self.staked, self.wins + self.staked)


def _ladder(rungs: str) -> Sequence[Price]:
    return [Price(*map(int, rung.split("/"))) for rung in rungs.split()]


LADDER = _ladder(
    "1/2 4/7 8/13 4/6 8/11 4/5 10/11 1/1 11/10 6/5 5/4 11/8 6/4 13/8 7/4 15/8 2/1 9/4 5/2 11/4 3/1 "
    "10/3 7/2 4/1 9/2 5/1 11/2 6/1 13/2 7/1 15/2 8/1 9/1 10/1 11/1 12/1 14/1 16/1 18/1 20/1 22/1 "
    "25/1 28/1 33/1 40/1 50/1 66/1"
)
_ASCENDING = LADDER[::-1]
_MIDPOINTS = [(long.chance + short.chance) / 2 for long, short in pairwise(_ASCENDING)]


def nearest_price(chance: Fraction) -> Price:
    return _ASCENDING[bisect(_MIDPOINTS, chance)]
