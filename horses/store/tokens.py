"""The one-time tokens of forms that have been acted on."""

from sqlalchemy import Connection, bindparam, select

from horses.store.prepared import Prepared, insert_into
from horses.store.schema import tokens

_FIND = Prepared(select(tokens.c.fingerprint).where(tokens.c.token == bindparam("token")))
_SPEND = Prepared(insert_into(tokens))


def spent_on(connection: Connection, token: str) -> str | None:
    """The fingerprint of the form that spent this token, if one has."""
    rows = _FIND.run(connection, {"token": token})
    return rows[0][0] if rows else None


def spend(connection: Connection, token: str, fingerprint: str, owner: str, now_ms: int) -> None:
    row = {"token": token, "fingerprint": fingerprint, "owner": owner, "spent_ms": now_ms}
    _SPEND.run(connection, row)
