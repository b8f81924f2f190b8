"""A night's takings. Entries are only ever added."""

from collections.abc import Iterable

from sqlalchemy import Connection, func, insert, select

from horses.engine.takings import Kind, Taking
from horses.store.schema import takings


def add(connection: Connection, code: str, entries: Iterable[Taking], now_ms: int) -> None:
    rows = [entry._asdict() | {"code": code, "at_ms": now_ms} for entry in entries]
    for row in rows:
        del row["id"]
    if rows:
        connection.execute(insert(takings), rows)


def of_night(connection: Connection, code: str) -> list[Taking]:
    """Oldest first."""
    query = select(*takings.c[Taking._fields]).where(takings.c.code == code).order_by(takings.c.id)
    return [Taking(Kind(kind), *rest) for kind, *rest in connection.execute(query)]


def raised_cents(connection: Connection, code: str) -> int:
    query = select(func.sum(takings.c.amount_cents)).where(takings.c.code == code)
    return int(connection.execute(query).scalar() or 0)
