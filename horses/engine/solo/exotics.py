"""Exotics: exacta and trifecta bets on a small field, at fixed prizes."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import ClassVar, Self

from msgspec.structs import replace

from horses.engine.betting import Bet, Offer, Result, check_picks
from horses.engine.broadcast.field_race import TICK_MS, FieldRace
from horses.engine.broadcast.picture import Broadcast, in_the_gate
from horses.engine.broadcast.scene import USUAL_SCENE, Scene
from horses.engine.broadcast.scene_order import scene_after
from horses.engine.broadcast.staging import Staging
from horses.engine.draw import Draw
from horses.engine.refusal import Refusal
from horses.engine.rules import FixedOdds, StandingOffer, Wording
from horses.engine.solo.cut_field import FieldType
from horses.engine.text.money import DOLLAR, check_stake

CLASSIC_FIELD = 4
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


def same_selection(one: Bet, other: Bet) -> bool:
    """Whether they are of one kind and win together, whatever their stakes."""
    return one.kind == other.kind and WAGERS[one.kind].wins(one.picks, other.picks)


def describe(bet: Bet) -> str:
    """`exacta box 1-2`, which the command line reads back."""
    return f"{WAGERS[bet.kind].title} {'-'.join(map(str, bet.picks))}"


class Exotics(FixedOdds[FieldRace], frozen=True):
    name: ClassVar[str] = "exotics"
    title: ClassVar[str] = "Exotics"
    purse_cents: ClassVar[int] = 200 * DOLLAR
    credit_cents: ClassVar[int] = CREDIT_CENTS
    most_tickets: ClassVar[int] = SLIP_LIMIT
    has_console: ClassVar[bool] = True
    receipt_keys: ClassVar[tuple[str, ...]] = ("horses",)
    tick_ms: ClassVar[int] = TICK_MS

    horses: int
    scene: Scene = USUAL_SCENE

    def for_next_race(self) -> Self:
        return replace(self, scene=scene_after(self.scene))

    @property
    def names(self) -> Sequence[str]:
        return NAMES[: self.horses]

    @property
    def price_list(self) -> str:
        return f"{self.horses} horses"

    def standing_offers(self) -> list[StandingOffer]:
        proviso = f"with {self.horses} horses"
        return [
            StandingOffer(kind, wager.title, wager.offer(self.horses), STAKE_LIMIT_CENTS, proviso)
            for kind, wager in WAGERS.items()
        ]

    def check(self, bets: Sequence[Bet]) -> None:
        for bet in bets:
            check_bet(bet, self.horses)

    def offer_on(self, bet: Bet) -> Offer:
        return WAGERS[bet.kind].offer(self.horses)

    def race(self, draw: Draw, field: FieldType) -> FieldRace:
        return FieldRace(draw, self.horses, Staging(self.names, self.scene))

    def wins(self, bet: Bet, race: FieldRace) -> bool:
        return WAGERS[bet.kind].wins(bet.picks, race.order)

    def at_the_gate(self, tickets: int) -> Broadcast:
        return in_the_gate(Staging(self.names, self.scene))

    def describe(self, bet: Bet) -> Wording:
        return super().describe(bet)._replace(name=WAGERS[bet.kind].title.capitalize())

    def headline(self, result: Result) -> str:
        return "-".join(map(str, result["order"][:3]))
