"""The buttons that only Lanes has."""

from horses.engine.betting import Order
from horses.engine.registry import LANES
from horses.engine.solo import lanes
from horses.play.idempotency import Token
from horses.play.services import Services
from horses.play.solo.transaction import write_solo


def buy_line(services: Services, player: str, commitment: str, token: Token | None = None) -> None:
    """The button is meant to be tapped quickly, so a token is one tap's, and may be left out."""
    with write_solo(services, player, LANES, token) as tx:
        tx.check_open(commitment)
        tx.take(Order.of(lanes.make_line(len(tx.slip()))))


def reset(services: Services, player: str, token: Token) -> str | None:
    """Returns the id of the race that it had to settle first, if any."""
    with write_solo(services, player, LANES, token) as tx:
        settled = tx.race.id if tx.is_running else None
        if settled:
            tx.check_slip()
            tx.settle()
        tx.clear_slip()
        tx.parade()
    return settled
