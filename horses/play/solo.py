"""The actions that the three solo games share."""

from horses.engine.games import Game
from horses.play.course import Course
from horses.play.once import Conflict, Token
from horses.play.seat import Off, take_seat
from horses.play.table import read_table
from horses.store.races import Race


def new_game(course: Course, player: str, game: Game, token: Token) -> None:
    with take_seat(course, player, game, token) as seat:
        seat.start_over()


def same_again(course: Course, player: str, game: Game, token: Token, off: Off) -> None:
    """Repeat the last race's bets on the open race, and start it."""
    with take_seat(course, player, game, token) as seat:
        seat.check_open(off.commitment)
        last = read_table(seat.connection, player, game).last
        if last is None or not last.tickets:
            raise Conflict("There is no earlier bet to repeat.")
        if seat.slip():
            raise Conflict("You already have a bet on this race.")
        seat.parade(**last.race.setup)
        seat.place([ticket.bet for ticket in last.tickets])
        seat.start(off)


def skip(course: Course, game: Game, race: Race, token: Token) -> None:
    """Jump to the finish. A race that has already got there is left as it is."""
    with take_seat(course, race.owner, game, token) as seat:
        if seat.race.id == race.id:
            if not seat.is_running:
                raise Conflict("That race hasn't started.")
            seat.settle()
