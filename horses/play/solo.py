"""The actions that any solo game can use."""

from horses.engine.betting import Order
from horses.engine.rules import Rules
from horses.play.course import Course
from horses.play.once import Conflict, Token
from horses.play.seat import UNSEEN, Off, Seen, take_seat
from horses.play.slip import orders_among
from horses.play.table import read_table
from horses.store.races import Race


def bet(course: Course, player: str, game: Rules, token: Token, order: Order, off: Off) -> None:
    with take_seat(course, player, game, token) as seat:
        seat.check_open(off.commitment)
        seat.check_prices(off.price_list, order)
        seat.take(order)


def start(
    course: Course, player: str, game: Rules, token: Token, off: Off, seen: Seen = UNSEEN
) -> None:
    with take_seat(course, player, game, token) as seat:
        seat.check_open(off.commitment)
        seat.check_slip(seen)
        seat.start(off)


def cancel(course: Course, player: str, game: Rules, token: Token, number: int) -> None:
    """Take back the whole order that this ticket is in."""
    with take_seat(course, player, game, token) as seat:
        for placed in orders_among(seat.connection, seat.race, seat.slip()):
            if any(ticket.number == number for ticket in placed.tickets):
                return seat.refund(placed.tickets)
        raise Conflict("That bet isn't on this race.")


def new_game(course: Course, player: str, game: Rules, token: Token, seen: Seen = UNSEEN) -> None:
    with take_seat(course, player, game, token) as seat:
        seat.start_over(seen)


def same_again(course: Course, player: str, game: Rules, token: Token, off: Off) -> None:
    """Repeat the last race's bets on the open race, and start it."""
    with take_seat(course, player, game, token) as seat:
        seat.check_open(off.commitment)
        if not game.repeats_bets:
            raise Conflict("Each race here has other horses, so there is no bet to repeat.")
        last = read_table(seat.connection, player, game).last
        if last is None or not last.tickets:
            raise Conflict("There is no earlier bet to repeat.")
        if seat.slip():
            raise Conflict("You already have a bet on this race.")
        seat.set_up(last.race.rules.for_next_race())
        for placed in orders_among(seat.connection, last.race, last.tickets):
            seat.take(placed.order)
        seat.start(off)


def skip(course: Course, game: Rules, race: Race, token: Token) -> None:
    """Jump to the finish. A race that has already got there is left as it is."""
    with take_seat(course, race.owner, game, token) as seat:
        if seat.race.id == race.id:
            if not seat.is_running:
                raise Conflict("That race hasn't started.")
            seat.settle()
