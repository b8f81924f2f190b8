"""Playing the Cut."""

from horses.engine.betting import Order
from horses.engine.registry import CUT
from horses.engine.solo import cut
from horses.play.idempotency import Token
from horses.play.services import Services
from horses.play.solo.transaction import Off, write_solo


def bet_and_start(
    services: Services, player: str, token: Token, stake_cents: int, odds: int, off: Off
) -> None:
    order = Order.of(cut.make_bet(stake_cents))
    with write_solo(services, player, CUT, token) as tx:
        tx.check_open(off.commitment)
        tx.set_up(cut.Cut(odds))
        tx.take(order)
        tx.start(off)
