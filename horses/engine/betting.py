"""What the games have in common: bets, orders, the terms on offer, and a drawn race."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, NamedTuple, Protocol

from horses.engine.refusal import Refusal

# As they are stored, in JSON. Only their own game reads their keys; docs/users/draw.md lists them.
Setup = dict[str, Any]
Result = dict[str, Any]


@dataclass(frozen=True, slots=True)
class Bet:
    kind: str
    picks: tuple[int, ...]
    stake_cents: int


class Order(NamedTuple):
    """What a player confirms with one press. The stake is for each of its tickets."""

    kind: str
    picks: tuple[int, ...]
    stake_cents: int
    boxed: bool = False

    @classmethod
    def of(cls, bet: Bet) -> "Order":
        return cls(bet.kind, bet.picks, bet.stake_cents)


@dataclass(frozen=True, slots=True)
class Offer:
    """A fixed-odds bet at its standard stake."""

    chance: Fraction
    stake_cents: int
    payout_cents: int

    @property
    def returns(self) -> Fraction:
        """The share of stakes that comes back in the long run."""
        return self.chance * self.payout_cents / self.stake_cents

    def pays(self, stake_cents: int) -> int:
        """The payout on another stake, rounded down to the cent."""
        return stake_cents * self.payout_cents // self.stake_cents

    def expects(self, stake_cents: int) -> Fraction:
        """The cents that this stake gets back on average."""
        return self.chance * self.pays(stake_cents)


class Drawn(Protocol):
    """A race whose seeds are known, and with them all that happens in it."""

    @property
    def duration_ms(self) -> int: ...

    @property
    def result(self) -> Result: ...

    def picture_at(self, elapsed_ms: int, lag_ms: int = 0) -> object:
        """Plain data for the game's frame. It has a `call`, and nothing that is yet to happen.

        Horses reach their positions on the screen `lag_ms` later, so news of them may wait.
        """


def check_picks(picks: Sequence[int], horses: int, field: str = "picks") -> None:
    for pick in picks:
        if not 1 <= pick <= horses:
            raise Refusal(f"There is no horse {pick}: they are numbered 1 to {horses}.", field)
    if len(set(picks)) < len(picks):
        raise Refusal("That picks the same horse twice.", field)
