"""A guest's own horses, as the plain data that templates get."""

from collections.abc import Sequence
from typing import NamedTuple

from horses.engine.night.card import Card
from horses.store.races import Race
from horses.web.night.public_race import RunnerView


class OwnHorse(NamedTuple):
    """It has a `place` once its race is settled."""

    race: int
    runner: RunnerView
    place: int | None


class Owning(NamedTuple):
    """`here` are in the race at hand, with the best placed first, and `later` are yet to run."""

    here: Sequence[OwnHorse]
    later: Sequence[OwnHorse]
    has_stable: bool

    @classmethod
    def of(cls, card: Card, guest_id: int, race: Race) -> "Owning":
        """The card has this guest's links made."""
        here, later = [], []
        for race_number, on_card, number, horse in card.horses_of(guest_id):
            runner = RunnerView.of(number, horse)
            if race_number == race.number:
                place = race.finishing_order.index(number) + 1 if race.result else None
                here.append(OwnHorse(race_number, runner, place))
            elif race_number > race.number and not on_card.awaits_winners:
                later.append(OwnHorse(race_number, runner, None))
        here.sort(key=lambda own: own.place or 0)
        return cls(here, later, any(each.guest_id == guest_id for each in card.holdings()))

    def numbers_in(self, race: int) -> tuple[int, ...]:
        return tuple(own.runner.number for own in (*self.here, *self.later) if own.race == race)
