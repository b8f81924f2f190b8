"""Exotics: exacta and trifecta bets on a small field, at fixed prizes."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from horses.engine.betting import Bet, Offer, Result, check_picks
from horses.engine.draw import Draw
from horses.engine.money import DOLLAR, check_stake
from horses.engine.refusal import Refusal
from horses.engine.running import Running, check_field

CLASSIC_FIELD = 4
DURATION_MS = 12_000
PRICED_RETURN = Fraction(85, 100)
STAKE_LIMIT_CENTS = 10_000 * DOLLAR
CREDIT_CENTS = 1_000 * DOLLAR
SLIP_LIMIT = 50

# One word each, so that they fit a phone's track and can be typed as picks.
NAMES = (
    "Firecracker",
    "Moonflower",
    "Bluebottle",
    "Marmalade",
    "Shamrock",
    "Nightjar",
    "Gingersnap",
    "Flamingo",
    "Kingfisher",
    "Damson",
    "Quicksilver",
    "Gooseberry",
)


@dataclass(frozen=True, slots=True)
class Wager:
    kind: str
    places: int
    boxed: bool
    cost_cents: int
    classic_prize_cents: int

    @property
    def title(self) -> str:
        return self.kind.replace("box", " box")

    @property
    def takes(self) -> str:
        if self.places == 2:
            return f"An {self.title} takes two horses"
        return f"A {self.title} takes three horses"

    @property
    def wins_when(self) -> str:
        places = "first and second" if self.places == 2 else "the first three"
        return f"{places}, {'any order' if self.boxed else 'in order'}"

    def offer(self, horses: int) -> Offer:
        chance = Fraction(1, (math.comb if self.boxed else math.perm)(horses, self.places))
        if horses == CLASSIC_FIELD:
            return Offer(chance, self.cost_cents, self.classic_prize_cents)
        prize_dollars = PRICED_RETURN * self.cost_cents / chance // DOLLAR
        return Offer(chance, self.cost_cents, prize_dollars * DOLLAR)

    def wins(self, picks: Sequence[int], order: Sequence[int]) -> bool:
        placed = order[: self.places]
        return set(picks) == set(placed) if self.boxed else list(picks) == list(placed)


WAGERS = {
    wager.kind: wager
    for wager in (
        Wager("exacta", 2, False, 15 * DOLLAR, 150 * DOLLAR),
        Wager("exactabox", 2, True, 10 * DOLLAR, 100 * DOLLAR),
        Wager("trifecta", 3, False, 20 * DOLLAR, 250 * DOLLAR),
        Wager("trifectabox", 3, True, 18 * DOLLAR, 180 * DOLLAR),
    )
}


def check_bet(bet: Bet, horses: int) -> None:
    if bet.kind not in WAGERS:
        raise Refusal(f"Choose a bet: {', '.join(WAGERS)}.", "kind")
    if len(bet.picks) != WAGERS[bet.kind].places:
        raise Refusal(f"{WAGERS[bet.kind].takes}.", "picks")
    check_picks(bet.picks, horses)
    check_stake(bet.stake_cents, STAKE_LIMIT_CENTS)


def prize_cents(bet: Bet, horses: int) -> int:
    """What the bet pays if it wins."""
    return WAGERS[bet.kind].offer(horses).pays(bet.stake_cents)


def describe(bet: Bet) -> str:
    """`exacta box 1-2`, which the command line reads back."""
    return f"{WAGERS[bet.kind].title} {'-'.join(map(str, bet.picks))}"


def ready_set_go(draw: Draw, horses: int) -> list[int]:
    """The finishing order."""
    check_field(horses)
    return draw.shuffle(horses)


class FieldRace:
    """A race of equally likely horses, as Exotics and race night both run."""

    duration_ms: int

    def __init__(self, draw: Draw, horses: int) -> None:
        self.order = ready_set_go(draw, horses)
        self.running = Running(draw, self.order, self.duration_ms)

    @property
    def result(self) -> Result:
        return {"order": self.order}


class ExoticsRace(FieldRace):
    duration_ms = DURATION_MS

    def payouts(self, bets: Sequence[Bet]) -> list[int]:
        horses = len(self.order)
        for bet in bets:
            check_bet(bet, horses)
        return [
            prize_cents(bet, horses) if WAGERS[bet.kind].wins(bet.picks, self.order) else 0
            for bet in bets
        ]
