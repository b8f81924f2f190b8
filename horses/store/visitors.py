"""Players who have looked at a game, until it is known whether they stayed to play."""

from typing import NamedTuple

from sqlalchemy import Connection, delete, insert, select

from horses.store.schema import console, purses, races, visitors


class Visit(NamedTuple):
    owner: str
    game: str
    since_ms: int


def add(connection: Connection, visit: Visit) -> None:
    connection.execute(insert(visitors), visit._asdict())


def before(connection: Connection, cutoff_ms: int, most: int | None) -> list[Visit]:
    query = select(visitors).where(visitors.c.since_ms <= cutoff_ms).limit(most)
    return [Visit(*row) for row in connection.execute(query)]


def close(connection: Connection, visit: Visit) -> None:
    """Erase every trace of a visit that never moved money. Any other is kept for good."""
    owner, game, _ = visit
    connection.execute(delete(visitors).where(visitors.c.owner == owner, visitors.c.game == game))
    played = (
        connection.execute(select(purses.c.game).where(purses.c.owner == owner)).scalars().all()
    )
    if game not in played:
        connection.execute(delete(races).where(races.c.owner == owner, races.c.game == game))
    if not played:
        connection.execute(delete(console).where(console.c.owner == owner))
