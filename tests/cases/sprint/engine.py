"""The Sprint, a worked example of a game: back a horse to win, or each way, in a growing field."""

from collections.abc import Sequence
from fractions import Fraction
from typing import ClassVar, Self

from horses.engine.betting import Bet, Offer, Order, Result, check_picks
from horses.engine.broadcast.field_race import FieldRace
from horses.engine.broadcast.picture import Broadcast, in_the_gate
from horses.engine.broadcast.staging import Staging
from horses.engine.draw import Draw
from horses.engine.refusal import Refusal
from horses.engine.rules import FixedOdds, StandingOffer
from horses.engine.solo.cut_field import FieldType
from horses.engine.text.money import DOLLAR, check_stake

PLACES = {"win": 1, "place": 2}
LIMIT_CENTS = 100 * DOLLAR


class Sprint(FixedOdds[FieldRace], frozen=True):
    name: ClassVar[str] = "sprint"
    title: ClassVar[str] = "The Sprint"
    purse_cents: ClassVar[int] = 50 * DOLLAR
    receipt_keys: ClassVar[tuple[str, ...]] = ("horses",)

    horses: int

    @property
    def names(self) -> list[str]:
        return [f"Sprinter {number}" for number in range(1, self.horses + 1)]

    def for_next_race(self) -> Self:
        return type(self)(min(self.horses + 1, 12))

    def standing_offers(self) -> list[StandingOffer]:
        return [StandingOffer("sprint", "win", self.offer_on(Bet("win", (1,), 0)), LIMIT_CENTS)]

    def tickets(self, order: Order) -> list[Bet]:
        kinds = PLACES if order.kind == "each way" else [order.kind]
        return [Bet(kind, order.picks, order.stake_cents) for kind in kinds]

    def check(self, bets: Sequence[Bet]) -> None:
        for bet in bets:
            if bet.kind not in PLACES or len(bet.picks) != 1:
                raise Refusal("Back one horse, to win or each way.")
            check_picks(bet.picks, self.horses, "horse")
            check_stake(bet.stake_cents, LIMIT_CENTS)

    def offer_on(self, bet: Bet) -> Offer:
        chance = Fraction(PLACES[bet.kind], self.horses)
        return Offer(chance, DOLLAR, DOLLAR // chance)

    def race(self, draw: Draw, field: FieldType) -> FieldRace:
        return FieldRace(draw, self.horses, Staging(self.names))

    def wins(self, bet: Bet, race: FieldRace) -> bool:
        return bet.picks[0] in race.order[: PLACES[bet.kind]]

    def at_the_gate(self, tickets: int) -> Broadcast:
        return in_the_gate(Staging(self.names))

    def headline(self, result: Result) -> str:
        return self.names[int(result["order"][0]) - 1]
