"""Adding very many rows that refer to each other, in as short a time as can be."""

from collections.abc import Iterable
from itertools import chain, islice

import msgspec
from sqlalchemy import Connection, Table, func, select

# A statement for each row would wait its turn among Python's threads each time, holding the lock.
_ROWS_AT_A_TIME = 1000


def reserve(connection: Connection, table: Table, count: int) -> list[int]:
    """Rising keys for so many new rows. Any row that is added after those gets a higher one."""
    (key,) = table.primary_key
    if connection.dialect.name == "sqlite":  # which has one writer at a time
        last = connection.execute(select(func.max(key))).scalar() or 0
        return list(range(last + 1, last + 1 + count))
    sequence = connection.execute(select(func.pg_get_serial_sequence(table.name, key.name)))
    query = select(func.nextval(sequence.scalar())).select_from(func.generate_series(1, count))
    return sorted(connection.execute(query).scalars())


def add(connection: Connection, table: Table, **columns: Iterable[object]) -> None:
    """As many rows as the shortest column has. Each value is a number, a text or None."""
    names, rows = ",".join(columns), zip(*columns.values(), strict=False)
    while some := list(islice(rows, _ROWS_AT_A_TIME)):
        if connection.dialect.name == "sqlite":
            source = "VALUES " + ",".join([f"({','.join('?' * len(columns))})"] * len(some))
            values = tuple(chain.from_iterable(some))
        else:  # psycopg is slow with thousands of parameters
            source = f"SELECT {names} FROM json_populate_recordset(NULL::{table.name}, %s)"
            records = [dict(zip(columns, row, strict=True)) for row in some]
            values = (msgspec.json.encode(records).decode(),)
        connection.exec_driver_sql(f"INSERT INTO {table.name} ({names}) {source}", values)
