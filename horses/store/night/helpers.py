"""The browsers that may work at a night's desk."""

from sqlalchemy import Connection, delete, func, insert, select

from horses.store.schema import helpers


def is_helper(connection: Connection, code: str, player: str) -> bool:
    query = select(helpers).filter_by(code=code, player=player)
    return connection.execute(query).first() is not None


def count(connection: Connection, code: str) -> int:
    query = select(func.count()).where(helpers.c.code == code)
    return connection.execute(query).scalar_one()


def add(connection: Connection, code: str, player: str) -> None:
    if not is_helper(connection, code, player):
        connection.execute(insert(helpers), {"code": code, "player": player})


def dismiss_all(connection: Connection, code: str) -> None:
    connection.execute(delete(helpers).filter_by(code=code))
