"""Bets, each a numbered ticket that ties a purse to a race."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from sqlalchemy import ColumnElement, Connection, and_, func, insert, select, update

from horses.engine.betting import Bet
from horses.store.ledger import Reason
from horses.store.schema import bets, ledger


class Ticket(NamedTuple):
    """`payout_cents` is 0 for a loser, and for any ticket until its race is settled."""

    number: int
    race_id: str
    purse_id: int
    bet: Bet
    refunded: bool = False
    payout_cents: int = 0


_TICKETS = (
    select(bets, func.coalesce(ledger.c.amount_cents, 0))
    .outerjoin(ledger, and_(ledger.c.ticket == bets.c.ticket, ledger.c.reason == Reason.PAYOUT))
    .order_by(bets.c.ticket)
)
_ADD = insert(bets).returning(bets.c.ticket, sort_by_parameter_order=True)


@lru_cache(maxsize=4096)
def _bet(kind: str, picks: str, stake_cents: int) -> Bet:
    return Bet(kind, tuple(map(int, picks.split())), stake_cents)


def _tickets(connection: Connection, *conditions: ColumnElement[bool]) -> list[Ticket]:
    rows = connection.execute(_TICKETS.where(*conditions))
    return [
        Ticket(number, race_id, purse_id, _bet(kind, picks, stake), refunded, payout)
        for number, race_id, purse_id, kind, picks, stake, refunded, payout in rows
    ]


def add(connection: Connection, race_id: str, purse_id: int, placed: Sequence[Bet]) -> list[Ticket]:
    rows = [
        {
            "race_id": race_id,
            "purse_id": purse_id,
            "kind": bet.kind,
            "picks": " ".join(map(str, bet.picks)),
            "stake_cents": bet.stake_cents,
            "refunded": False,
        }
        for bet in placed
    ]
    numbers = connection.execute(_ADD, rows).scalars()
    return [Ticket(n, race_id, purse_id, bet) for n, bet in zip(numbers, placed, strict=True)]


def standing(connection: Connection, *race_ids: str) -> list[Ticket]:
    """The tickets on these races that weren't refunded, in the order placed."""
    return _tickets(connection, bets.c.race_id.in_(race_ids), ~bets.c.refunded)


def ever_placed(connection: Connection, race_id: str) -> list[Ticket]:
    return _tickets(connection, bets.c.race_id == race_id)


def mark_refunded(connection: Connection, tickets: Sequence[Ticket]) -> None:
    numbers = [ticket.number for ticket in tickets]
    connection.execute(update(bets).where(bets.c.ticket.in_(numbers)).values(refunded=True))
