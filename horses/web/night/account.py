"""A guest's tickets on one race, as the plain data that templates get."""

from collections.abc import Sequence
from typing import NamedTuple

from horses.engine.betting import Order
from horses.engine.night.british import EACH_WAY
from horses.engine.night.tote_race import ToteRace
from horses.engine.registry import NIGHT, TV_RACE
from horses.engine.settlement import Outcome
from horses.play.night.reader import Account
from horses.play.night.standings import Standings
from horses.play.slip import Placed, Slip
from horses.web.night.view_models import GuestView


class Half(NamedTuple):
    """One of an each-way bet's two tickets."""

    name: str
    outcome: Outcome
    payout_cents: int


class OrderView(NamedTuple):
    """`horse` is the name of its pick, if it has just one. Only each way has `halves`."""

    order: Order
    title: str
    horse: str
    numbers: Sequence[int]
    outcome: Outcome
    payout_cents: int
    halves: Sequence[Half]

    @classmethod
    def of(cls, placed: Placed, rules: ToteRace) -> "OrderView":
        order, tickets = placed
        return cls(
            order=order,
            title=rules.pool_name(order.kind).capitalize() + (" box" if order.boxed else ""),
            horse=rules.name_of(order.picks[0]) if len(order.picks) == 1 else "",
            numbers=[ticket.number for ticket in tickets],
            outcome=placed.outcome,
            payout_cents=placed.payout_cents,
            halves=[
                Half(rules.pool_name(ticket.bet.kind), ticket.outcome, ticket.payout_cents)
                for ticket in (tickets if order.kind == EACH_WAY else ())
            ],
        )

    @property
    def is_only_placed(self) -> bool:
        return [half.outcome == Outcome.WON for half in self.halves] == [False, True]


class Scratched(NamedTuple):
    """Tickets that were refunded with their horses, each of which has its number and name."""

    horses: Sequence[tuple[int, str]]
    tickets: int
    cents: int
    is_back: bool

    @classmethod
    def of(cls, account: Account) -> "Scratched":
        refunded = Slip(account.slip.race, account.scratched)
        rules = TV_RACE.set_up(refunded.race.setup)
        numbers = [number for number in refunded.fancies if number in rules.scratchings]
        return cls(
            horses=[(number, rules.name_of(number)) for number in numbers],
            tickets=len(refunded.tickets),
            cents=refunded.staked_cents,
            is_back=all(number in rules.runners for number in numbers),
        )


class AccountView(NamedTuple):
    guest: GuestView
    spendable_cents: int
    practice_cents: int | None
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
    scratched: Scratched | None

    @classmethod
    def of(cls, account: Account, standings: Standings) -> "AccountView":
        slip, guest = account.slip, GuestView.of(account.guest, standings)
        staked_cents, won_cents, paid_cents = slip.staked_cents, slip.won_cents, slip.paid_cents
        rules = NIGHT.set_up(slip.race.setup)
        return cls(
            guest=guest,
            spendable_cents=account.spendable_cents,
            practice_cents=account.practice_cents,
            is_tied=guest.rank is not None and standings.sharing[guest.rank] > 1,
            orders=[OrderView.of(placed, rules) for placed in account.orders],
            tickets=len(slip.tickets),
            staked_cents=staked_cents,
            won_cents=won_cents,
            refunded_cents=paid_cents - won_cents,
            paid_cents=paid_cents,
            up_cents=max(0, paid_cents - staked_cents),
            down_cents=max(0, staked_cents - paid_cents),
            fancies=slip.fancies,
            scratched=Scratched.of(account) if account.scratched else None,
        )
