"""The games by name, for the code that treats them all alike."""

from collections.abc import Callable
from dataclasses import dataclass

from horses.engine import cut, exotics, lanes, night
from horses.engine.betting import Bet, DrawnRace, Offer, Setup
from horses.engine.draw import Draw
from horses.engine.field import FieldType, LinkedField
from horses.engine.money import DOLLAR


@dataclass(frozen=True, slots=True)
class Game:
    name: str
    title: str
    purse_cents: int
    smallest_stake_cents: int
    # The part of a setup that the draw depends on, and so a receipt holds, with its defaults.
    first_setup: Setup
    build: Callable[[Draw, Setup, FieldType], DrawnRace]
    # The terms that a bet was struck at; None on a tote, where they aren't fixed.
    offer: Callable[[Setup, Bet], Offer | None]
    credit_cents: int = 0

    def run(
        self, setup: Setup, server_seed: bytes, client_seed: str, field: FieldType = LinkedField
    ) -> DrawnRace:
        return self.build(Draw(self.name, server_seed, client_seed), setup, field)

    def is_over(self, balance_cents: int, debt_cents: int, standing_bets: int) -> bool:
        means_cents = balance_cents + self.credit_cents - debt_cents
        return not standing_bets and means_cents < self.smallest_stake_cents


CUT = Game(
    name="cut",
    title="The Cut",
    purse_cents=100 * DOLLAR,
    smallest_stake_cents=DOLLAR,
    first_setup={"odds": 3},
    build=lambda draw, setup, field: cut.CutRace(draw, setup["odds"], field),
    offer=lambda setup, bet: cut.OFFERS[setup["odds"]],
)
LANES = Game(
    name="lanes",
    title="Lanes",
    purse_cents=10 * DOLLAR,
    smallest_stake_cents=lanes.LINE_CENTS,
    first_setup={},
    build=lambda draw, setup, field: lanes.LanesRace(draw, setup.get("lines", 0)),
    offer=lambda setup, bet: lanes.OFFER,
)
EXOTICS = Game(
    name="exotics",
    title="Exotics",
    purse_cents=200 * DOLLAR,
    smallest_stake_cents=DOLLAR,
    first_setup={"horses": exotics.CLASSIC_FIELD},
    build=lambda draw, setup, field: exotics.ExoticsRace(draw, setup["horses"]),
    offer=lambda setup, bet: exotics.WAGERS[bet.kind].offer(setup["horses"]),
    credit_cents=exotics.CREDIT_CENTS,
)
NIGHT = Game(
    name="night",
    title="Race night",
    purse_cents=night.Terms().purse_cents,
    smallest_stake_cents=DOLLAR,
    first_setup={"horses": night.Terms().horses, "take_percent": night.Terms().take_percent},
    build=lambda draw, setup, field: night.NightRace(draw, setup["horses"], setup["take_percent"]),
    offer=lambda setup, bet: None,
)

SOLO_GAMES = (CUT, LANES, EXOTICS)
GAMES = {game.name: game for game in (*SOLO_GAMES, NIGHT)}
