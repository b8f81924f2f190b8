"""The one-time tokens of forms that have been acted on."""

from typing import NamedTuple

from sqlalchemy import Connection, bindparam, func, select

from horses.store.prepared import Prepared, insert_into
from horses.store.schema import tokens


class Spending(NamedTuple):
    """The form that spent a token, and whose races it acted on."""

    fingerprint: str
    owner: str | None


_FIND = Prepared(select(*tokens.c[Spending._fields]).where(tokens.c.token == bindparam("token")))
_SPEND = Prepared(insert_into(tokens))


def hold(connection: Connection, token: str) -> None:
    """Wait for any other transaction that has this token. On SQLite there can be none."""
    if connection.dialect.name != "sqlite":
        # Locks with two keys are apart from the owners', which have one.
        connection.execute(select(func.pg_advisory_xact_lock(0, func.hashtext(token))))


def spent_on(connection: Connection, token: str) -> Spending | None:
    rows = _FIND.run(connection, {"token": token})
    return Spending(*rows[0]) if rows else None


def spend(connection: Connection, token: str, fingerprint: str, owner: str, now_ms: int) -> None:
    row = {"token": token, "fingerprint": fingerprint, "owner": owner, "spent_ms": now_ms}
    _SPEND.run(connection, row)
