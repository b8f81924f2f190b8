"""How a page reads: in one transaction, in which no race is behind the clock."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple

from horses.engine.rules import Rules
from horses.play.lifecycle import RaceLifecycle
from horses.play.services import Services
from horses.store import races
from horses.store.database import Connection
from horses.store.races import Race


class Reading(NamedTuple):
    connection: Connection
    now_ms: int
    races: Sequence[Race]


# Reads whatever a game has of its own to add to a page about this player, in that page's reading.
Reporter = Callable[[Rules, Reading, str], object]


@contextmanager
def up_to_date(
    services: Services, find: Callable[[Connection], Sequence[Race | None]]
) -> Iterator[Reading]:
    """`find` gives the races that the page depends on. It writes only if one needs catching up."""
    while True:
        with services.database.read() as connection:
            reading = Reading(connection, services.now_ms(), list(filter(None, find(connection))))
            behind = [race for race in reading.races if race.is_behind(reading.now_ms)]
            if not behind:
                yield reading
                return
        for seen in behind:
            with services.database.write(seen.owner) as connection:
                # Somebody else may have got here first.
                if race := races.find(connection, seen.id):
                    RaceLifecycle(services, connection).catch_up(race)
