"""The one-time tokens of forms that have been acted on."""

from sqlalchemy import Connection, bindparam, insert, select

from horses.store.schema import tokens

_FIND = select(tokens.c.fingerprint).where(tokens.c.token == bindparam("token"))
_SPEND = insert(tokens)


def spent_on(connection: Connection, token: str) -> str | None:
    """The fingerprint of the form that spent this token, if one has."""
    return connection.execute(_FIND, {"token": token}).scalar()


def spend(connection: Connection, token: str, fingerprint: str, now_ms: int) -> None:
    connection.execute(_SPEND, {"token": token, "fingerprint": fingerprint, "spent_ms": now_ms})
