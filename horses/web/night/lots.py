"""An auction's lots with their prices, which are for the host's page alone."""

from typing import NamedTuple

from horses.play.night.auction import Bid
from horses.web.night.snapshot import Snapshot


class LotView(NamedTuple):
    number: int
    horse_id: int
    name: str
    bid: Bid


def lots_of(snapshot: Snapshot) -> list[LotView]:
    """Those of the next race, if it is an auction race."""
    coming = snapshot.overview.card.races[snapshot.moment.race.number :][:1]
    return [
        LotView(number, horse.id, horse.name, Bid.on(horse))
        for race in coming
        if race.auction
        for number, horse in enumerate(race.horses, 1)
    ]
