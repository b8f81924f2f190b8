"""The actions that any solo game can use."""

from horses.engine.betting import Order
from horses.engine.rules import Rules
from horses.play.idempotency import Conflict, Token
from horses.play.services import Services
from horses.play.slip import orders_among
from horses.play.solo.state import read_table
from horses.play.solo.transaction import Off, write_solo
from horses.store.races import Race


def bet(services: Services, player: str, game: Rules, token: Token, order: Order, off: Off) -> None:
    with write_solo(services, player, game, token) as tx:
        tx.check_open(off.commitment)
        tx.check_prices(order)
        tx.take(order)


def start(services: Services, player: str, game: Rules, token: Token, off: Off) -> None:
    with write_solo(services, player, game, token) as tx:
        tx.check_open(off.commitment)
        tx.check_slip()
        tx.start(off)


def cancel(services: Services, player: str, game: Rules, token: Token, number: int) -> None:
    """Take back the whole order that this ticket is in."""
    with write_solo(services, player, game, token) as tx:
        for placed in orders_among(tx.connection, tx.race, tx.slip()):
            if any(ticket.number == number for ticket in placed.tickets):
                return tx.refund(placed.tickets)
        raise Conflict("That bet isn't on this race.")


def new_game(services: Services, player: str, game: Rules, token: Token) -> None:
    with write_solo(services, player, game, token) as tx:
        tx.start_over()


def same_again(services: Services, player: str, game: Rules, token: Token, off: Off) -> None:
    """Repeat the last race's bets on the open race, and start it."""
    with write_solo(services, player, game, token) as tx:
        tx.check_open(off.commitment)
        if not game.repeats_bets:
            raise Conflict("Each race here has other horses, so there is no bet to repeat.")
        last = read_table(tx.connection, player, game).last
        if last is None or not last.tickets:
            raise Conflict("There is no earlier bet to repeat.")
        if tx.slip():
            raise Conflict("You already have a bet on this race.")
        tx.set_up(last.race.rules.for_next_race())
        for placed in orders_among(tx.connection, last.race, last.tickets):
            tx.take(placed.order)
        tx.start(off)


def skip(services: Services, game: Rules, race: Race, token: Token) -> None:
    """Jump to the finish. A race that has already got there is left as it is."""
    with write_solo(services, race.owner, game, token) as tx:
        if tx.race.id == race.id:
            if not tx.is_running:
                raise Conflict("That race hasn't started.")
            tx.settle()
