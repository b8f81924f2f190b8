"""Requests to get back into a night: each browser's latest, until it is given a purse."""

from typing import Any, NamedTuple

from sqlalchemy import Connection, delete, insert, select, update

from horses.store.schema import guests, returns


class Request(NamedTuple):
    """`player` is the browser that asks. It shows `match_code`, as the host's page does."""

    player: str
    code: str
    guest_id: int
    match_code: str
    asked_ms: int
    is_declined: bool = False


_REQUESTS = select(*returns.c[Request._fields])


def put(connection: Connection, request: Request) -> None:
    """In place of any that its browser made before."""
    withdraw(connection, request.code, request.player)
    connection.execute(insert(returns), request._asdict())


def withdraw(connection: Connection, code: str, player: str) -> None:
    connection.execute(delete(returns).filter_by(code=code, player=player))


def amend(connection: Connection, request: Request, **changes: Any) -> None:
    query = update(returns).filter_by(code=request.code, player=request.player)
    connection.execute(query.values(changes))


def decline_all_for(connection: Connection, code: str, guest_id: int) -> None:
    query = update(returns).filter_by(code=code, guest_id=guest_id)
    connection.execute(query.values(is_declined=True))


def of_player(connection: Connection, code: str, player: str) -> Request | None:
    row = connection.execute(_REQUESTS.filter_by(code=code, player=player)).first()
    return Request(*row) if row else None


def unanswered(connection: Connection, code: str, after_ms: int) -> list[Request]:
    """Oldest first, and only for guests who are still in the night."""
    query = _REQUESTS.filter_by(code=code, is_declined=False).where(returns.c.asked_ms > after_ms)
    query = query.join(guests).where(~guests.c.is_removed)
    order = returns.c["asked_ms", "match_code"]
    return [Request(*row) for row in connection.execute(query.order_by(*order))]
