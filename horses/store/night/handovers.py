"""The guests' purses that a browser holds, and how much it may still see of those that left it."""

from typing import NamedTuple

from sqlalchemy import ColumnElement, Connection, delete, func, insert, null, select, union_all

from horses.store.schema import bets, guests, handovers, statements


class Tenure(NamedTuple):
    """The last ticket and statement are None while the browser still holds the purse."""

    purse_id: int
    code: str
    name: str
    last_ticket: int | None
    last_statement: int | None

    @property
    def has_ended(self) -> bool:
        return self.last_ticket is not None

    def covers(self, ticket_id: int) -> bool:
        return self.last_ticket is None or ticket_id <= self.last_ticket


def record(connection: Connection, player: str, purse_id: int) -> None:
    """The purse is leaving this browser."""
    last_ticket = select(func.coalesce(func.max(bets.c.ticket), 0))
    last_statement = select(func.coalesce(func.max(statements.c.number), 0))
    connection.execute(
        insert(handovers).values(
            player=player,
            purse_id=purse_id,
            last_ticket=last_ticket.filter_by(purse_id=purse_id).scalar_subquery(),
            last_statement=last_statement.filter_by(purse_id=purse_id).scalar_subquery(),
        )
    )


def forget(connection: Connection, player: str, purse_id: int) -> None:
    """The purse is coming to this browser, which may have held it before."""
    connection.execute(delete(handovers).filter_by(player=player, purse_id=purse_id))


def tenures(connection: Connection, player: str, *only: ColumnElement[bool]) -> list[Tenure]:
    """Oldest purse first."""
    guest = guests.c["id", "code", "name"]
    left = select(*guest, *handovers.c["last_ticket", "last_statement"]).join(handovers)
    held = select(*guest, null(), null()).where(guests.c.player == player, *only)
    query = union_all(left.where(handovers.c.player == player, *only), held)
    return sorted(map(Tenure._make, connection.execute(query)))


def at_night(connection: Connection, player: str, code: str) -> list[Tenure]:
    return tenures(connection, player, guests.c.code == code)
