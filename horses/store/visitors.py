"""Players and nights on trial: each is erased when its time is up, unless it came to something."""

import secrets
from typing import NamedTuple

from sqlalchemy import Connection, delete, insert, select, update

from horses.store.schema import bets, purses, races, tokens, visitors


class Visit(NamedTuple):
    """The owner is a player, or a night's code."""

    owner: str
    game: str
    until_ms: int


def add(connection: Connection, visit: Visit) -> None:
    connection.execute(insert(visitors), visit._asdict())


def extend(connection: Connection, visit: Visit) -> None:
    query = update(visitors).filter_by(owner=visit.owner, game=visit.game)
    connection.execute(query.values(until_ms=visit.until_ms))


def ended(connection: Connection, now_ms: int, most: int) -> list[Visit]:
    query = select(visitors).where(visitors.c.until_ms <= now_ms).limit(most)
    return [Visit(*row) for row in connection.execute(query)]


def claim(connection: Connection, visit: Visit) -> bool:
    """Strike the visit off. False if it has just been extended, or struck off."""
    query = delete(visitors).filter_by(**visit._asdict())
    return connection.execute(query.returning(visitors.c.owner)).first() is not None


def has_bet(connection: Connection, visit: Visit) -> bool:
    query = select(bets.c.ticket).join(purses).filter_by(owner=visit.owner, game=visit.game)
    return connection.execute(query.limit(1)).first() is not None


def erase(connection: Connection, visit: Visit) -> None:
    """The ledger is append-only, so a purse that took a loan stays, as nobody's."""
    theirs = {"owner": visit.owner, "game": visit.game}
    nobody = f"forgotten {secrets.token_hex(8)}"
    connection.execute(update(purses).filter_by(**theirs).values(owner=nobody))
    connection.execute(delete(races).filter_by(**theirs))
    # With races in another game they are still a player, whose forms must still act only once.
    if not connection.execute(select(races.c.id).filter_by(owner=visit.owner).limit(1)).first():
        connection.execute(delete(tokens).filter_by(owner=visit.owner))
