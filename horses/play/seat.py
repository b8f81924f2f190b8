"""A player's seat at a solo game, for the length of one action."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass

from horses.engine.betting import Bet
from horses.engine.games import Game
from horses.play.course import Course
from horses.play.lifecycle import Stewards, check_commitment
from horses.play.limits import VISITOR_KEPT_MS
from horses.play.once import Conflict, Token
from horses.store import bets, ledger, races, visitors
from horses.store.bets import Ticket
from horses.store.ledger import Entry, Purse, Reason
from horses.store.races import State
from horses.store.visitors import Visit

FAST_PACE = 1 / 3


@dataclass(frozen=True, slots=True)
class Off:
    """What a form sends in order to start a race."""

    commitment: str
    client_seed: str
    fast: bool = False


class Seat:
    """`race` is always the player's open or running race."""

    def __init__(self, stewards: Stewards, player: str, game: Game) -> None:
        self.stewards = stewards
        self.connection = stewards.connection
        self.player = player
        self.game = game
        latest = races.latest(self.connection, player, game.name, 1)
        visit = Visit(player, game.name, stewards.now_ms + VISITOR_KEPT_MS)
        if latest:
            visitors.extend(self.connection, visit)
        else:
            visitors.add(self.connection, visit)
        self.race = latest[0] if latest else stewards.open(player, game.name, 1, game.first_setup)
        if self.race.is_due(stewards.now_ms):
            self.settle()
        elif self.race.state == State.SETTLED:
            self._open_next()

    @property
    def is_running(self) -> bool:
        return self.race.state == State.RUNNING

    def purse(self) -> Purse:
        """Opened on first use, so that a visitor who only looks leaves nothing in the ledger."""
        found = ledger.find_purse(self.connection, self.player, self.game.name)
        return found or ledger.open_purse(
            self.connection,
            self.player,
            self.game.name,
            self.game.purse_cents,
            self.stewards.now_ms,
        )

    def slip(self) -> list[Ticket]:
        return bets.standing(self.connection, self.race.id)

    def check_open(self, commitment: str) -> None:
        self.stewards.check_open(self.race)
        check_commitment(self.race, commitment)

    def parade(self, **setup: int) -> None:
        """Bring the open race's field onto the track, with any changes to its setup."""
        setup = self.race.setup | setup
        if not self.race.paraded or setup != self.race.setup:
            self.race = races.amend(self.connection, self.race, paraded=True, setup=setup)

    def place(self, placed: Sequence[Bet]) -> None:
        self.stewards.place(self.race, self.purse(), placed)
        self.parade()

    def refund(self, tickets: Sequence[Ticket]) -> None:
        self.stewards.check_open(self.race)
        self.stewards.refund(tickets)

    def start(self, off: Off) -> None:
        pace = self.stewards.course.settings.pace * (FAST_PACE if off.fast else 1)
        self.race = self.stewards.start(self.race, off.client_seed, pace)

    def settle(self) -> None:
        self.race = self.stewards.settle(self.race)
        self._open_next()

    def start_over(self) -> None:
        if self.slip():
            wait = "Wait for the race to finish" if self.is_running else "Race or take it back"
            raise Conflict(f"A bet still stands. {wait}, then start a new game.")
        if purse := ledger.find_purse(self.connection, self.player, self.game.name):
            top_up_cents = self.game.purse_cents - purse.balance_cents
            self.stewards.post([Entry(purse.id, Reason.NEW_GAME, top_up_cents, -purse.debt_cents)])
        if not self.is_running:
            self.parade()

    def _open_next(self) -> None:
        last = self.race
        self.race = self.stewards.open(self.player, last.game, last.number + 1, last.setup)


@contextmanager
def take_seat(course: Course, player: str, game: Game, token: Token | None) -> Iterator[Seat]:
    """One transaction, which spends the form's token and first settles any finished race."""
    with course.database.write(player) as connection:
        stewards = Stewards(course, connection)
        if token:
            token.spend(connection, player, stewards.now_ms)
        yield Seat(stewards, player, game)
