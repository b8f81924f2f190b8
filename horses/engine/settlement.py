"""How a race's bets ended. It is worked out once, stored, and read from there ever after."""

from collections import Counter
from collections.abc import Sequence
from enum import StrEnum
from typing import NamedTuple

from msgspec import Struct

from horses.engine.betting import Bet


class Outcome(StrEnum):
    STANDING = "standing"
    WON = "won"
    LOST = "lost"
    REFUNDED = "refunded"


class Ending(NamedTuple):
    """`payout_cents` is what goes back into the purse, so for a refund it is the stake."""

    outcome: Outcome
    payout_cents: int = 0


class Payout(Struct, frozen=True):
    """A paying selection: what was on it, what $1 got, and what it paid in all."""

    picks: tuple[int, ...]
    staked_cents: int
    price_cents: int
    paid_cents: int


class PoolResult(Struct, frozen=True):
    """`count_back` is how many levels the pool went back to find somebody to pay."""

    pool: str
    total_cents: int
    prices: tuple[Payout, ...]
    count_back: int = 0

    @property
    def is_refunded(self) -> bool:
        return not self.prices


class Summary(Struct, frozen=True):
    """At fixed odds there are no pools, and the house's part may be below zero."""

    staked_cents: int
    paid_cents: int
    refunded_cents: int
    house_cents: int
    pools: tuple[PoolResult, ...] = ()


class Settlement(NamedTuple):
    """`endings` has one for each bet, in the bets' order."""

    endings: Sequence[Ending]
    summary: Summary

    @classmethod
    def of(
        cls, bets: Sequence[Bet], endings: Sequence[Ending], pools: Sequence[PoolResult] = ()
    ) -> "Settlement":
        back: Counter[Outcome] = Counter()
        for outcome, cents in endings:
            back[outcome] += cents
        staked = sum(bet.stake_cents for bet in bets)
        paid, refunded = back[Outcome.WON], back[Outcome.REFUNDED]
        return cls(endings, Summary(staked, paid, refunded, staked - paid - refunded, tuple(pools)))

    @property
    def payouts(self) -> list[int]:
        return [ending.payout_cents for ending in self.endings]
