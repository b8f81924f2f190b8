"""Every night in the database, for whoever runs the server."""

from contextlib import suppress

from horses.play.night.transaction import NotAllowed, write_night
from horses.play.services import Services
from horses.store.database import Connection
from horses.store.night import nights
from horses.store.night.nights import Night


def is_draft(connection: Connection, night: Night) -> bool:
    return not (night.has_ended or _races_opened(connection, night))


def _races_opened(connection: Connection, night: Night) -> int:
    race = nights.latest_race(connection, night.code)
    return race.number if race else 0


def _state(connection: Connection, night: Night) -> str:
    if night.has_ended:
        return "ended"
    opened = _races_opened(connection, night)
    return f"at race {opened} of {night.terms.races}" if opened else "being planned"


def refresh_every_room(services: Services) -> None:
    """Open pages fetch themselves again, and so show the address that phones now use."""
    with services.database.read() as connection:
        codes = [night.code for night in nights.all_nights(connection) if not night.has_ended]
    for code in codes:
        with suppress(NotAllowed), write_night(services, code, None) as tx:
            tx.notify_guest()


def with_progress(connection: Connection) -> list[tuple[Night, str]]:
    """Each night with how far it has got, newest first."""
    return [(each, _state(connection, each)) for each in nights.all_nights(connection)]


def every_night(services: Services) -> list[tuple[Night, str]]:
    """In any format. The newest is last, where a terminal leaves it in sight."""
    with services.database.inspect() as connection:
        return with_progress(connection)[::-1]
