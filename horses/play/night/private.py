"""What one guest, or the host, may see of a night."""

from collections.abc import Sequence
from dataclasses import dataclass

from horses.engine import night as rules
from horses.engine.games import NIGHT
from horses.play.course import Course
from horses.play.night.board import Moment, Tote, ranked, read_tote
from horses.play.table import Slip
from horses.store import bets, guests, nights, races
from horses.store.guests import Guest

GUESTS_LISTED = 60


@dataclass(frozen=True, slots=True)
class Account:
    guest: Guest
    rank: int
    slip: Slip


def is_host(course: Course, code: str, player: str | None) -> bool:
    with course.database.read() as connection:
        return player is not None and nights.is_host(connection, code, player)


def find_guest(
    course: Course, code: str, *, player: str | None = None, guest_id: int = 0, return_key: str = ""
) -> Guest | None:
    with course.database.read() as connection:
        if guest_id:
            return guests.find(connection, code, guest_id)
        if return_key:
            return guests.find_by_return_key(connection, code, return_key)
        return guests.of_player(connection, code, player) if player else None


def account_of(course: Course, moment: Moment, guest: Guest) -> Account:
    with course.database.read() as connection:
        # Read again: finding the moment may have settled a race.
        guest = guests.find(connection, guest.code, guest.id) or guest
        tickets = bets.held(connection, moment.race.id, guest.id)
        return Account(guest, guests.rank(connection, guest), Slip(moment.race, tickets))


def guest_list(course: Course, code: str, containing: str) -> list[Guest]:
    with course.database.read() as connection:
        return guests.newest(connection, code, GUESTS_LISTED, containing)


def standings(course: Course, code: str) -> Sequence[tuple[int, Guest]]:
    with course.database.read() as connection:
        return ranked(guests.leaders(connection, code, None))


def results(course: Course, code: str) -> list[Tote]:
    """Every race so far, in order."""
    with course.database.read() as connection:
        run = races.latest(connection, code, NIGHT.name, rules.MOST_RACES)
        return [read_tote(connection, race) for race in reversed(run)]
