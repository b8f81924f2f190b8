"""A race together with its tickets: a player's, a guest's, or everybody's."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from horses.engine.betting import Order
from horses.engine.settlement import Outcome
from horses.store import orders
from horses.store.bets import Ticket
from horses.store.database import Connection
from horses.store.races import Race


@dataclass(frozen=True, slots=True)
class Slip:
    race: Race
    tickets: Sequence[Ticket]

    @property
    def staked_cents(self) -> int:
        return sum(ticket.bet.stake_cents for ticket in self.tickets)

    @property
    def paid_cents(self) -> int:
        """All that came back when the race settled, won or refunded."""
        return sum(ticket.payout_cents for ticket in self.tickets)

    @property
    def won_cents(self) -> int:
        return sum(t.payout_cents for t in self.tickets if t.outcome == Outcome.WON)

    @property
    def fancies(self) -> list[int]:
        """The horses to cheer for."""
        return sorted({pick for ticket in self.tickets for pick in ticket.bet.picks})


class Placed(NamedTuple):
    """An order, and its tickets."""

    order: Order
    tickets: Sequence[Ticket]

    @property
    def payout_cents(self) -> int:
        return sum(ticket.payout_cents for ticket in self.tickets)

    @property
    def outcome(self) -> Outcome:
        """Won if any ticket won, and refunded only if they all were."""
        outcomes = {ticket.outcome for ticket in self.tickets}
        return next(outcome for outcome in Outcome if outcome in outcomes)


def group_by_order(tickets: Sequence[Ticket]) -> dict[int, list[Ticket]]:
    """Those that belong to a stored order, by its id."""
    groups: dict[int, list[Ticket]] = defaultdict(list)
    for ticket in tickets:
        if ticket.order_id is not None:
            groups[ticket.order_id].append(ticket)
    return groups


def orders_among(connection: Connection, race: Race, tickets: Sequence[Ticket]) -> list[Placed]:
    """Oldest first. A script can cancel part of an order, and the rest then stand singly."""
    together, whole = group_by_order(tickets), {}
    for key, order in orders.find(connection, together.keys()).items():
        # A box that has lost a horse is a box of the rest.
        left = {pick for ticket in together[key] for pick in ticket.bet.picks}
        rest = order._replace(picks=tuple(pick for pick in order.picks if pick in left))
        if len(race.rules.tickets(rest)) == len(together[key]):
            whole[key] = Placed(rest, together[key])
    singles = [Placed(Order.of(t.bet), [t]) for t in tickets if t.order_id not in whole]
    return sorted([*whole.values(), *singles], key=lambda placed: placed.tickets[0].number)


def extent_of(tickets: Sequence[Ticket]) -> str:
    """How many, and the latest: since numbers only rise, any bet or cancellation changes it."""
    return f"{len(tickets)}-{max((ticket.number for ticket in tickets), default=0)}"
