"""Reading a night's sweepstakes. Each belongs to a race on TV on its card."""

from dataclasses import dataclass
from functools import cached_property

from horses.engine.night.card import Card, CardRace
from horses.engine.night.tv.field import running
from horses.engine.night.tv.sweep.game import Sweep
from horses.engine.night.tv.sweep.prizes import Hands, ShareOut, pay_out
from horses.engine.registry import NIGHT, SWEEP, TV_RACE
from horses.play.night.transaction import NightTransaction
from horses.store import races
from horses.store.database import Connection
from horses.store.night import guests, handovers, nights
from horses.store.night.nights import Night
from horses.store.races import Race, RaceState

# A night's `slide` while the big screen has the sweepstake in place of the tote.
ON_SCREEN = "sweep"
NIGHTS_LOOKED_BACK = 10


@dataclass(frozen=True)
class Sweepstake:
    """`draw` holds its seed and its deal. `race` is None until race `number` has opened."""

    night: Night
    draw: Race
    number: int
    on_card: CardRace
    race: Race | None

    @cached_property
    def rules(self) -> Sweep:
        return SWEEP.set_up(self.draw.setup)

    @property
    def is_dealt(self) -> bool:
        return self.draw.result is not None

    @property
    def hands(self) -> Hands:
        return self.draw.result["hands"] if self.draw.result else [[]] * self.rules.entries

    @property
    def is_void(self) -> bool:
        return self.race.state == RaceState.CALLED_OFF if self.race else self.night.has_ended

    @cached_property
    def payout(self) -> ShareOut:
        if not (self.is_dealt or self.is_void):
            return ShareOut(self.rules.price_cents * self.rules.entries, (), ())
        if self.is_void:
            return pay_out(self.rules, self.hands, (), None)
        # They are provisional, until the race is settled.
        placings = TV_RACE.set_up(self.race.setup).provisional if self.race else None
        return pay_out(self.rules, self.hands, running(self.on_card.runners), placings)


def draws_of(connection: Connection, code: str) -> list[Race]:
    """Newest first, with any that were thrown out or cleared."""
    return races.of_owners(connection, [code], SWEEP.name)


def sweeps_of(connection: Connection, night: Night, card: Card) -> dict[int, Sweepstake]:
    """By their races' numbers."""
    if not (draws := draws_of(connection, night.code)):
        return {}
    opened = {race.number: race for race in races.of_owners(connection, [night.code], NIGHT.name)}
    latest = {SWEEP.set_up(draw.setup).item: draw for draw in reversed(draws)}
    return {
        number: Sweepstake(night, draw, number, race, opened.get(number))
        for number, race in enumerate(card.races, 1)
        if race.is_on_tv and (draw := latest.get(race.id)) and draw.state != RaceState.CALLED_OFF
    }


def sweep_at(tx: NightTransaction, number: int | None = None) -> Sweepstake | None:
    """For that race or else the latest, caught up with the clock."""
    connection, night = tx.connection, tx.night
    for draw in draws_of(connection, night.code):
        tx.lifecycle.catch_up(draw)
    found = sweeps_of(connection, night, nights.read_card(connection, night.code))
    return found.get(number or tx.race.number)


def race_in_view(card: Card, opened: int) -> int | None:
    """The race on TV that is at hand, or else the next, or else the last."""
    numbers = [number for number, race in enumerate(card.races, 1) if race.is_on_tv]
    return next((number for number in numbers if number >= opened), max(numbers, default=None))


def sweeps_held(connection: Connection, player: str) -> list[tuple[Sweepstake, str]]:
    """The latest dealt ones that this browser's guests are in, each with the name of an entry."""
    tenures = {tenure.code: tenure for tenure in handovers.tenures(connection, player)}
    with_sweeps = {draw.owner for draw in races.of_owners(connection, tenures, SWEEP.name)}
    codes = [code for code in tenures if code in with_sweeps][-NIGHTS_LOOKED_BACK:]
    held = []
    for night in filter(None, (nights.find(connection, code) for code in codes)):
        card, roll = nights.read_card(connection, night.code), guests.roll(connection, night.code)
        for sweep in sweeps_of(connection, night, card).values():
            holders = sweep.rules.linked(roll).holders_of(tenures[night.code].purse_id)
            held += [(sweep, holder) for holder in holders if sweep.is_dealt]
    return sorted(held, key=lambda each: -each[0].draw.opened_ms)
