"""Finding a night by its code, without letting anyone try codes by the thousand."""

from typing import NamedTuple

from horses.engine.night.rules import CODE_LENGTH, NightTerms
from horses.engine.refusal import Refusal
from horses.play.limits import ADDRESS_GUESSES, BROWSER_GUESSES, Limit
from horses.play.night.transaction import NotAllowed
from horses.play.services import Services
from horses.store.database import Connection
from horses.store.night import guests, helpers, nights
from horses.store.night.nights import Night


class NoSuchNight(Refusal):
    pass


class Client(NamedTuple):
    """`player` is empty for a browser that has no identity yet."""

    player: str
    address: str


class Roles(NamedTuple):
    is_host: bool
    is_helper: bool
    is_guest: bool
    was_removed: bool


def _roles(connection: Connection, code: str, player: str) -> Roles:
    guest = guests.of_player(connection, code, player)
    return Roles(
        is_host=nights.is_host(connection, code, player),
        is_helper=helpers.is_helper(connection, code, player),
        is_guest=guest is not None and not guest.is_removed,
        was_removed=guest is not None and guest.is_removed,
    )


def part_in(services: Services, code: str, player: str) -> Roles:
    with services.database.read() as connection:
        return _roles(connection, code, player)


def _limits(client: Client) -> list[tuple[Limit, str]]:
    return [(BROWSER_GUESSES, client.player or client.address), (ADDRESS_GUESSES, client.address)]


def check_client(
    connection: Connection, client: Client, night: Night | None, key: str, now_ms: int
) -> None:
    """Past the limit even a right code is refused, or the refusal would tell them apart.

    Those already in the night are never held up, nor is anyone who brings one of its keys.
    """
    if night and (
        key in (night.room_key, night.host_key, night.desk_key)
        or (client.player and any(_roles(connection, night.code, client.player)))
    ):
        return
    for limit, who in _limits(client):
        limit.check(connection, who, now_ms)


def find_night(services: Services, client: Client, code: str, key: str = "") -> Night:
    """A wrong code counts against the caller's limits."""
    now_ms = services.now_ms()
    with services.database.read() as connection:
        night = nights.find(connection, code)
        check_client(connection, client, night, key, now_ms)
    if night:
        return night
    with services.database.write(client.address) as connection:
        for limit, who in _limits(client):
            limit.record(connection, who, now_ms)
    raise NoSuchNight(
        f"No night has that code. It is the {CODE_LENGTH} characters on the big screen.", "code"
    )


def hosted_by(services: Services, player: str) -> list[Night]:
    with services.database.read() as connection:
        return nights.hosted_by(connection, player)


def joined_by(services: Services, player: str) -> list[Night]:
    with services.database.read() as connection:
        return nights.joined_by(connection, player)


def terms_of(services: Services, code: str) -> NightTerms:
    """For reading a form before acting on it: what an amount means depends on the sign."""
    with services.database.read() as connection:
        night = nights.find(connection, code)
    if night is None:
        raise NotAllowed
    return night.terms


def is_guest(services: Services, code: str, player: str | None) -> bool:
    with services.database.read() as connection:
        return player is not None and guests.of_player(connection, code, player) is not None


def night_of_room(services: Services, room_key: str) -> Night | None:
    with services.database.read() as connection:
        return nights.find_by_room_key(connection, room_key)
