"""What one guest, or the host, may see of a night."""

from collections.abc import Sequence
from dataclasses import dataclass

from horses.engine import night as rules
from horses.engine import tote
from horses.engine.games import NIGHT
from horses.play.course import Course
from horses.play.night.board import Tote, ranked, read_tote
from horses.play.slip import Slip
from horses.store import bets, guests, nights, races
from horses.store.database import Connection
from horses.store.guests import Guest
from horses.store.races import Race

GUESTS_LISTED = 60


@dataclass(frozen=True, slots=True)
class Account:
    guest: Guest
    slip: Slip

    @property
    def bundles(self) -> list[Slip]:
        """The tickets, with each whole box as one: those that paid, and then the newest, first."""
        bundles, rest = [], list(self.slip.tickets)
        while rest:
            size = tote.box_size([ticket.bet for ticket in rest])
            bundles.append(Slip(self.slip.race, rest[:size]))
            del rest[:size]
        return sorted(bundles, key=lambda b: (not b.paid_cents, -b.tickets[0].number))


def is_host(course: Course, code: str, player: str | None) -> bool:
    with course.database.read() as connection:
        return player is not None and nights.is_host(connection, code, player)


def is_guest(course: Course, code: str, player: str | None) -> bool:
    with course.database.read() as connection:
        return player is not None and guests.of_player(connection, code, player) is not None


def returning_guest(course: Course, code: str, return_key: str) -> Guest | None:
    with course.database.read() as connection:
        return guests.find_by_return_key(connection, code, return_key)


def _account(connection: Connection, race: Race, guest: Guest | None) -> Account | None:
    return Account(guest, Slip(race, bets.held(connection, race.id, guest.id))) if guest else None


def account_of_player(course: Course, race: Race, player: str) -> Account | None:
    with course.database.read() as connection:
        return _account(connection, race, guests.of_player(connection, race.owner, player))


def account_of_guest(course: Course, race: Race, guest_id: int) -> Account | None:
    with course.database.read() as connection:
        return _account(connection, race, guests.find(connection, race.owner, guest_id))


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
