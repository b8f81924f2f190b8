"""Finding a night by its code, without letting anyone try codes by the thousand."""

from typing import NamedTuple

from horses.engine.night import CODE_LENGTH, Terms
from horses.engine.refusal import Refusal
from horses.play.course import Course
from horses.play.limits import ADDRESS_GUESSES, BROWSER_GUESSES, Limit
from horses.play.night.meeting import NotAllowed
from horses.store import guests, helpers, nights
from horses.store.database import Connection
from horses.store.nights import Night


class NoSuchNight(Refusal):
    pass


class Caller(NamedTuple):
    """`player` is empty for a browser that has no identity yet."""

    player: str
    address: str


def _belongs(connection: Connection, code: str, player: str) -> bool:
    return (
        guests.of_player(connection, code, player) is not None
        or nights.is_host(connection, code, player)
        or helpers.is_helper(connection, code, player)
    )


def _limits(caller: Caller) -> list[tuple[Limit, str]]:
    return [(BROWSER_GUESSES, caller.player or caller.address), (ADDRESS_GUESSES, caller.address)]


def check_caller(
    connection: Connection, caller: Caller, night: Night | None, key: str, now_ms: int
) -> None:
    """Past the limit even a right code is refused, or the refusal would tell them apart.

    Those already in the night are never held up, nor is anyone who brings one of its keys.
    """
    if night and (
        key in (night.room_key, night.host_key, night.desk_key)
        or (caller.player and _belongs(connection, night.code, caller.player))
    ):
        return
    for limit, who in _limits(caller):
        limit.check(connection, who, now_ms)


def knock(course: Course, caller: Caller, code: str, key: str = "") -> Night:
    """A wrong code counts against the caller's limits."""
    now_ms = course.now_ms()
    with course.database.read() as connection:
        night = nights.find(connection, code)
        check_caller(connection, caller, night, key, now_ms)
    if night:
        return night
    with course.database.write(caller.address) as connection:
        for limit, who in _limits(caller):
            limit.record(connection, who, now_ms)
    raise NoSuchNight(
        f"No night has that code. It is the {CODE_LENGTH} characters on the big screen.", "code"
    )


def hosted_by(course: Course, player: str) -> list[Night]:
    with course.database.read() as connection:
        return nights.hosted_by(connection, player)


def joined_by(course: Course, player: str) -> list[Night]:
    with course.database.read() as connection:
        return nights.joined_by(connection, player)


def terms_of(course: Course, code: str) -> Terms:
    """For reading a form before acting on it: what an amount means depends on the sign."""
    with course.database.read() as connection:
        night = nights.find(connection, code)
    if night is None:
        raise NotAllowed
    return night.terms


def is_guest(course: Course, code: str, player: str | None) -> bool:
    with course.database.read() as connection:
        return player is not None and guests.of_player(connection, code, player) is not None
