"""What the games have in common: bets, the terms on offer, and a drawn race."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, Protocol

from horses.engine.refusal import Refusal

# Both are stored as JSON; docs/draw.md lists each game's keys.
Setup = dict[str, Any]
Result = dict[str, Any]


@dataclass(frozen=True, slots=True)
class Bet:
    kind: str
    picks: tuple[int, ...]
    stake_cents: int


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


class DrawnRace(Protocol):
    """A race whose seeds are known, and with them all that happens in it."""

    @property
    def duration_ms(self) -> int: ...

    @property
    def result(self) -> Result: ...

    def payouts(self, bets: Sequence[Bet]) -> list[int]:
        """The cents due on each bet. Refuses a bet that the game doesn't offer."""


def sign_of(setup: Setup) -> str:
    """The currency sign, which only a race night chooses."""
    return str(setup.get("sign", "$"))


def check_picks(picks: Sequence[int], horses: int, field: str = "picks") -> None:
    for pick in picks:
        if not 1 <= pick <= horses:
            raise Refusal(f"There is no horse {pick}: they are numbered 1 to {horses}.", field)
    if len(set(picks)) < len(picks):
        raise Refusal("That picks the same horse twice.", field)
