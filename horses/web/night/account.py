"""A guest's tickets on one race, as the plain data that templates get."""

from collections.abc import Sequence
from typing import NamedTuple

from horses.engine.betting import Order
from horses.engine.settlement import Outcome
from horses.play.night.attendance import Account
from horses.play.night.standings import Standings
from horses.play.slip import Placed
from horses.web.night.shown import GuestView


class OrderView(NamedTuple):
    """`horse` is the name of its pick, if it has just one."""

    order: Order
    horse: str
    numbers: Sequence[int]
    outcome: Outcome
    payout_cents: int

    @classmethod
    def of(cls, placed: Placed, names: Sequence[str]) -> "OrderView":
        order, numbers = placed.order, [ticket.number for ticket in placed.tickets]
        horse = names[order.picks[0] - 1] if len(order.picks) == 1 else ""
        return cls(order, horse, numbers, placed.outcome, placed.payout_cents)


class AccountView(NamedTuple):
    guest: GuestView
    is_tied: bool
    orders: Sequence[OrderView]
    tickets: int
    staked_cents: int
    won_cents: int
    refunded_cents: int
    paid_cents: int  # won and refunded
    up_cents: int
    down_cents: int
    fancies: Sequence[int]  # the horses to cheer for

    @classmethod
    def of(cls, account: Account, names: Sequence[str], standings: Standings) -> "AccountView":
        slip, guest = account.slip, GuestView.of(account.guest, standings)
        staked_cents, won_cents, paid_cents = slip.staked_cents, slip.won_cents, slip.paid_cents
        return cls(
            guest=guest,
            is_tied=guest.rank is not None and standings.sharing[guest.rank] > 1,
            orders=[OrderView.of(placed, names) for placed in account.orders],
            tickets=len(slip.tickets),
            staked_cents=staked_cents,
            won_cents=won_cents,
            refunded_cents=paid_cents - won_cents,
            paid_cents=paid_cents,
            up_cents=max(0, paid_cents - staked_cents),
            down_cents=max(0, staked_cents - paid_cents),
            fancies=slip.fancies,
        )
