"""A night's takings. Entries are only ever added."""

from collections.abc import Iterable

from sqlalchemy import ColumnElement, Connection, func, insert, select

from horses.engine.night.fundraiser.takings import Kind, Taking
from horses.store.schema import takings


def add(connection: Connection, code: str, entries: Iterable[Taking], now_ms: int) -> None:
    rows = [entry._asdict() | {"code": code, "at_ms": now_ms} for entry in entries]
    for row in rows:
        del row["id"]
    if rows:
        connection.execute(insert(takings), rows)


def _oldest_first(connection: Connection, code: str, *more: ColumnElement[bool]) -> list[Taking]:
    query = select(*takings.c[Taking._fields]).where(takings.c.code == code, *more)
    rows = connection.execute(query.order_by(takings.c.id))
    return [Taking(Kind(kind), *rest) for kind, *rest in rows]


def of_night(connection: Connection, code: str) -> list[Taking]:
    """Oldest first."""
    return _oldest_first(connection, code)


def of_guest(connection: Connection, code: str, purse_id: int) -> list[Taking]:
    """The sales of chips to them, and any reversals, oldest first."""
    return _oldest_first(connection, code, takings.c.purse_id == purse_id)


def with_reversal(connection: Connection, code: str, entry_id: int) -> list[Taking]:
    """The entry, if the night has it, and then its reversal, if it has one."""
    is_either = (takings.c.id == entry_id) | (takings.c.reverses == entry_id)
    return _oldest_first(connection, code, is_either)


def count(connection: Connection, code: str) -> int:
    return connection.execute(select(func.count()).where(takings.c.code == code)).scalar_one()


def raised_cents(connection: Connection, code: str) -> int:
    query = select(func.sum(takings.c.amount_cents)).where(takings.c.code == code)
    return int(connection.execute(query).scalar() or 0)
