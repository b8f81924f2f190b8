"""What a player sees of a solo game."""

from collections.abc import Sequence
from dataclasses import dataclass

from horses.engine.games import Game
from horses.play.course import Course
from horses.play.seat import take_seat
from horses.store import bets, console, ledger, races
from horses.store.bets import Ticket
from horses.store.console import Exchange
from horses.store.database import Connection
from horses.store.races import Race, State

RECENT_RACES = 6


@dataclass(frozen=True, slots=True)
class Slip:
    """A race, and the tickets that stand on it."""

    race: Race
    tickets: Sequence[Ticket]

    @property
    def staked_cents(self) -> int:
        return sum(ticket.bet.stake_cents for ticket in self.tickets)

    @property
    def paid_cents(self) -> int:
        return sum(ticket.payout_cents for ticket in self.tickets)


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


def bring_up_to_date(course: Course, player: str, game: Game) -> None:
    """Writes only where a race has to be settled or opened."""
    with course.database.read() as connection:
        latest = races.latest(connection, player, game.name, 1)
    if not latest or latest[0].has_finished(course.now_ms()):
        with take_seat(course, player, game, None):
            pass


def look(course: Course, player: str, game: Game) -> Table:
    while True:
        bring_up_to_date(course, player, game)
        with course.database.read() as connection:
            table = read_table(connection, player, game)
        # A watcher may have settled the race just now, which doesn't open the next.
        if table.current.race.result is None:
            return table


def purse_cents(course: Course, player: str | None, game: Game) -> int:
    """The balance alone. Stores nothing for somebody who hasn't played this game."""
    with course.database.read() as connection:
        purse = player and ledger.find_purse(connection, player, game.name)
    return look(course, purse.owner, game).balance_cents if purse else game.purse_cents
