"""Connections, transactions and migration."""

import math
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

from sqlalchemy import Connection, Engine, create_engine, event, func, select
from sqlalchemy.exc import ArgumentError

from horses.store import attempts, formats
from horses.store.faults import DatabaseUnusable, Fuse
from horses.store.prepared import on_sqlite
from horses.store.writer import Writer

__all__ = ["Connection", "Database", "DatabaseUnusable"]

# How long a request waits for a locked or silent database.
PATIENCE_S = 5

_PRAGMAS = (
    "journal_mode=WAL",
    "synchronous=FULL",
    "fullfsync=ON",  # on macOS, a plain fsync stops at the disk's cache
    "foreign_keys=ON",
    "temp_store=MEMORY",
)


class _PutBack(Exception):
    pass


def _upgrade(connection: Connection) -> None:
    found = formats.found(connection)
    if found == formats.known()[0]:
        return
    if found and found not in formats.known():
        raise DatabaseUnusable(
            f"The database (format {found}) was written by a newer version of Horses. "
            "Upgrade Horses to open it."
        )
    formats.upgrade(connection)


def _prepare_sqlite(connection: Any, _record: object) -> None:
    connection.isolation_level = None  # so that we say BEGIN, and which kind
    for pragma in _PRAGMAS:
        connection.execute(f"PRAGMA {pragma}")


def _open_sqlite(url: str) -> Engine:
    if sqlite3.sqlite_version_info < (3, 35):  # the first with RETURNING
        raise DatabaseUnusable(
            f"Horses needs SQLite 3.35 or later, and this Python has {sqlite3.sqlite_version}. "
            "Use a newer Python, or PostgreSQL."
        )
    engine = create_engine(
        url,
        connect_args={"timeout": PATIENCE_S},
        pool_use_lifo=True,  # a write empties every other connection's page cache
    )
    event.listen(engine, "connect", _prepare_sqlite)
    return engine


def _open_postgres(url: str) -> Engine:
    from horses.store import postgres

    engine = create_engine(
        url,
        connect_args={
            "connect_timeout": PATIENCE_S,
            "tcp_user_timeout": 2 * PATIENCE_S * 1000,
            "client_encoding": "UTF8",
        },
        # Under a stricter default, a write wouldn't see what was done while it waited for its lock.
        isolation_level="READ COMMITTED",
        pool_pre_ping=True,  # finds a connection that a restart has broken
        pool_use_lifo=True,
    )
    event.listen(engine, "do_connect", postgres.connect)

    @event.listens_for(engine, "connect", insert=True)
    @event.listens_for(engine, "checkin")
    def hurry(connection: postgres.TimedConnection | None, _record: object) -> None:
        if connection:
            connection.patience_s = 2 * PATIENCE_S  # time for the server to give up on a lock first

    return engine


class Database:
    def __init__(self, url: str) -> None:
        self._is_sqlite = url.startswith("sqlite")
        try:
            self._engine = _open_sqlite(url) if self._is_sqlite else _open_postgres(url)
        except ModuleNotFoundError:
            raise DatabaseUnusable("PostgreSQL needs the “postgres” extra installed.") from None
        except (ArgumentError, ValueError):
            raise DatabaseUnusable("HORSES_DATABASE_URL is not a valid URL.") from None
        self._writer = Writer(self._engine, PATIENCE_S)
        self._reads, self._writes = Fuse(PATIENCE_S), Fuse(PATIENCE_S)

    @contextmanager
    def read(self) -> Iterator[Connection]:
        """A consistent view, which blocks nobody."""
        with self._reads.guard(), self._engine.begin() as connection:
            if self._is_sqlite:
                on_sqlite(connection, "BEGIN")
            else:
                connection.exec_driver_sql("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ")
            yield connection

    @contextmanager
    def write(self, owner: str) -> Iterator[Connection]:
        """A transaction that has this owner's races, and the purses that bet on them, to itself."""
        begin = self._writer.turn if self._is_sqlite else self._engine.begin
        with self._writes.guard(), begin() as connection:
            if not self._is_sqlite:
                connection.exec_driver_sql(f"SET LOCAL lock_timeout = '{PATIENCE_S}s'")
                connection.execute(select(func.pg_advisory_xact_lock(func.hashtext(owner))))
            yield connection

    def migrate(self) -> None:
        with self.write("migrations") as connection:
            _upgrade(self._unhurried(connection))

    @contextmanager
    def inspect(self) -> Iterator[Connection]:
        """A view in today's format. An older database is migrated for it, and then put back."""
        with self.read() as connection:
            if formats.found(connection) == formats.known()[0]:
                yield self._unhurried(connection)
                return
        with suppress(_PutBack), self.write("migrations") as connection:
            _upgrade(self._unhurried(connection))
            yield connection
            raise _PutBack

    def check(self) -> None:
        """Raise DatabaseUnusable unless a write goes through: a full disk can still be read."""
        with self.write("health") as connection:
            attempts.record(connection, "health checks", 0, 1)

    def checkpoint(self) -> None:
        """Move what is in SQLite's log into its file, so that a copy of that file is whole."""
        if self._is_sqlite:
            with self._writes.guard(), self._engine.connect() as connection:
                on_sqlite(connection, "PRAGMA wal_checkpoint(TRUNCATE)")

    def close(self) -> None:
        self._engine.dispose()

    def _unhurried(self, connection: Connection) -> Connection:
        """For the rest of a transaction that goes through whole tables, which takes time."""
        if not self._is_sqlite:
            driver: Any = connection.connection.driver_connection
            driver.patience_s = math.inf
        return connection
