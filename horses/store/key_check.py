"""What ties a database to its secret key. It is read before an upgrade, so in any format."""

from sqlalchemy import Connection, delete, insert, inspect, select, union_all

from horses.store.schema import key_check, nights, races


def has_players(connection: Connection) -> bool:
    """Whether anybody has played, or planned a night."""
    if not inspect(connection).has_table(races.name):
        return False
    owners = union_all(select(races.c.owner), select(nights.c.code))
    return connection.execute(owners.limit(1)).first() is not None


def find(connection: Connection) -> str | None:
    """None until it has been served in format 0010 or later."""
    if not inspect(connection).has_table(key_check.name):
        return None
    digest: str | None = connection.scalar(select(key_check.c.digest))
    return digest


def save(connection: Connection, digest: str) -> None:
    if find(connection) != digest:
        connection.execute(delete(key_check))
        connection.execute(insert(key_check).values(digest=digest))
