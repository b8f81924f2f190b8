"""What a player sees of a solo game."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass

from horses.engine.games import Game
from horses.play.course import Course
from horses.play.seat import take_seat
from horses.play.slip import Slip
from horses.store import bets, console, ledger, races
from horses.store.console import Exchange
from horses.store.database import Connection
from horses.store.ledger import Purse
from horses.store.races import State

RECENT_RACES = 6


@dataclass(frozen=True, slots=True)
class Table:
    game: Game
    balance_cents: int
    debt_cents: int
    current: Slip
    recent: Sequence[Slip]  # settled races, newest first
    exchanges: Sequence[Exchange]

    @property
    def is_running(self) -> bool:
        return self.current.race.state == State.RUNNING

    @property
    def last(self) -> Slip | None:
        return self.recent[0] if self.recent else None

    @property
    def shown(self) -> Slip:
        """The race on the track: a finish stays up until the player turns to the next race."""
        return self.current if self.current.race.paraded else self.last or self.current

    @property
    def is_over(self) -> bool:
        return self.game.is_over(self.balance_cents, self.debt_cents, len(self.current.tickets))


def read_table(connection: Connection, player: str, game: Game) -> Table:
    """The player must have a race in this game; `look` and `take_seat` see to that."""
    latest = races.latest(connection, player, game.name, 1 + RECENT_RACES)
    tickets = bets.standing(connection, *(race.id for race in latest))
    slips = [Slip(race, [t for t in tickets if t.race_id == race.id]) for race in latest]
    purse = ledger.find_purse(connection, player, game.name)
    return Table(
        game=game,
        balance_cents=purse.balance_cents if purse else game.purse_cents,
        debt_cents=purse.debt_cents if purse else 0,
        current=slips[0],
        recent=slips[1:],
        exchanges=console.recent(connection, player),
    )


@contextmanager
def _up_to_date(course: Course, player: str, game: Game) -> Iterator[Connection]:
    """A transaction in which the player's race is unfinished. It writes only to make that so."""
    with course.database.read() as connection:
        latest = races.latest(connection, player, game.name, 1)
        if latest and not latest[0].has_finished(course.now_ms()):
            yield connection
            return
    with take_seat(course, player, game, None) as seat:
        yield seat.connection


def look(course: Course, player: str, game: Game) -> Table:
    with _up_to_date(course, player, game) as connection:
        return read_table(connection, player, game)


def find_purse(course: Course, player: str | None, game: Game) -> Purse | None:
    """With any finished race paid. Stores nothing for somebody who hasn't played this game."""
    with course.database.read() as connection:
        if player is None or ledger.find_purse(connection, player, game.name) is None:
            return None
    with _up_to_date(course, player, game) as connection:
        return ledger.find_purse(connection, player, game.name)


def purse_cents(course: Course, player: str | None, game: Game) -> int:
    purse = find_purse(course, player, game)
    return purse.balance_cents if purse else game.purse_cents
