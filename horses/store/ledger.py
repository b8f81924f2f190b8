"""The only writer of money: every change to a purse is an entry here."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from sqlalchemy import Connection, bindparam, insert, select, union_all, update

from horses.store.prepared import Prepared, insert_into
from horses.store.schema import bets, ledger, purses


class Reason(StrEnum):
    OPENING = "opening"
    NEW_GAME = "new game"
    LOAN = "loan"
    GIFT = "gift"
    SALE = "sale"
    STAKE = "stake"
    REFUND = "refund"
    PAYOUT = "payout"


class LedgerEntry(NamedTuple):
    """A change to a purse's balance and debt."""

    purse_id: int
    reason: Reason
    amount_cents: int
    debt_cents: int = 0
    ticket: int | None = None


@dataclass(frozen=True, slots=True)
class Purse:
    id: int
    owner: str
    game: str
    balance_cents: int
    debt_cents: int


_FIND = select(purses).where(
    purses.c.owner == bindparam("owner"), purses.c.game == bindparam("game")
)
_APPEND = Prepared(insert_into(ledger))
_MOVE = Prepared(
    update(purses)
    .where(purses.c.id == bindparam("purse"))
    .values(
        balance_cents=purses.c.balance_cents + bindparam("amount"),
        debt_cents=purses.c.debt_cents + bindparam("debt"),
    )
)


def practice_owner(race_id: str, guest_id: int) -> str:
    """The owner of a guest's purse for one practice race."""
    return f"practice {race_id} {guest_id}"


def practice_of(owner: str) -> tuple[str, int]:
    _, race_id, guest_id = owner.split()
    return race_id, int(guest_id)


def find_purse(connection: Connection, owner: str, game: str) -> Purse | None:
    row = connection.execute(_FIND, {"owner": owner, "game": game}).first()
    return Purse(*row) if row else None


def open_purse(connection: Connection, owner: str, game: str, cents: int, now_ms: int) -> Purse:
    empty = {"owner": owner, "game": game, "balance_cents": 0, "debt_cents": 0}
    purse_id = connection.execute(insert(purses).returning(purses.c.id), empty).scalar_one()
    post(connection, [LedgerEntry(purse_id, Reason.OPENING, cents)], now_ms)
    return Purse(purse_id, owner, game, cents, 0)


def post(connection: Connection, entries: Sequence[LedgerEntry], now_ms: int) -> None:
    """Append the entries and move their purses. The database refuses to overdraw one."""
    if not entries:
        return
    amounts: Counter[int] = Counter()
    debts: Counter[int] = Counter()
    for entry in entries:
        amounts[entry.purse_id] += entry.amount_cents
        debts[entry.purse_id] += entry.debt_cents
    _APPEND.run(connection, *({**entry._asdict(), "at_ms": now_ms} for entry in entries))
    _MOVE.run(
        connection, *({"purse": key, "amount": amounts[key], "debt": debts[key]} for key in amounts)
    )


def entries_of(connection: Connection, purse_id: int) -> list[LedgerEntry]:
    """Oldest first."""
    entries = select(ledger.c.id, *ledger.c[LedgerEntry._fields])
    tickets = select(bets.c.ticket).filter_by(purse_id=purse_id)
    query = union_all(
        entries.filter_by(purse_id=purse_id, ticket=None),
        entries.where(ledger.c.ticket.in_(tickets)),
    )
    return [LedgerEntry(*row[1:]) for row in connection.execute(query.order_by("id"))]


def all_purses(connection: Connection) -> list[Purse]:
    return [Purse(*row) for row in connection.execute(select(purses))]


def all_entries(connection: Connection) -> Iterator[LedgerEntry]:
    """Oldest first."""
    query = select(*ledger.c[LedgerEntry._fields]).order_by(ledger.c.id)
    return (LedgerEntry(*row) for row in connection.execute(query))
