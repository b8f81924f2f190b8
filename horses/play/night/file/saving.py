"""Saving a night as one file."""

from horses.engine.night.file import archive
from horses.engine.registry import NIGHT, SWEEP
from horses.play.idempotency import Conflict
from horses.play.night.transaction import NotAllowed
from horses.play.reading import up_to_date
from horses.play.services import Services
from horses.store import races
from horses.store.database import Connection
from horses.store.night import nights
from horses.store.night.file import reading
from horses.store.races import Race, RaceState

# Its result follows from its seed, which no file may have until the room has seen that result.
_UNDER_WAY = {
    NIGHT.name: "A race is running. Wait for the finish, and then save the night.",
    SWEEP.name: "The sweepstake is being dealt. Wait for its last horse, and then save the night.",
}


def save_night(services: Services, code: str, player: str) -> bytes:
    """It is one read, so the file is of one moment and nobody waits for it."""

    def its_races(connection: Connection) -> list[Race]:
        newest_first = (races.of_owners(connection, [code], game) for game in _UNDER_WAY)
        return [race for some in newest_first for race in reversed(some)]

    with up_to_date(services, its_races) as (connection, _, found):
        night = nights.find(connection, code)
        if night is None or not nights.is_host(connection, code, player):
            raise NotAllowed
        for race in found:
            if race.state == RaceState.RUNNING:
                raise Conflict(_UNDER_WAY[race.game])
        if reading.count_tickets(connection, code) > archive.MOST_TICKETS:
            raise archive.TooLarge
        file = reading.read(connection, night, found)
    return archive.pack(file)
