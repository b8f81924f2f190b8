"""A race together with its tickets: a player's, a guest's, or everybody's."""

from collections.abc import Sequence
from dataclasses import dataclass

from horses.store.bets import Ticket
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
        return sum(ticket.payout_cents for ticket in self.tickets)
