"""Each player's recent Exotics commands and their replies."""

from typing import NamedTuple

from sqlalchemy import Connection, delete, insert, select

from horses.store.schema import console

KEPT = 20


class Exchange(NamedTuple):
    command: str
    reply: str
    race_id: str | None = None  # the race that it started


def add(connection: Connection, owner: str, exchange: Exchange) -> None:
    connection.execute(insert(console), {"owner": owner, **exchange._asdict()})
    theirs = console.c.owner == owner
    newest = select(console.c.id).where(theirs).order_by(console.c.id.desc()).limit(KEPT)
    connection.execute(delete(console).where(theirs, console.c.id.not_in(newest)))


def recent(connection: Connection, owner: str) -> list[Exchange]:
    """Oldest first."""
    query = select(console.c.command, console.c.reply, console.c.race_id).where(
        console.c.owner == owner
    )
    return [Exchange(*row) for row in connection.execute(query.order_by(console.c.id))]


def clear(connection: Connection, owner: str) -> None:
    connection.execute(delete(console).where(console.c.owner == owner))
