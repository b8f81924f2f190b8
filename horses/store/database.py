"""Connections, transactions and migration."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

from sqlalchemy import Connection, create_engine, event, func, select
from sqlalchemy.exc import ArgumentError

from horses.store import attempts, formats
from horses.store.faults import DatabaseUnusable, Fuse
from horses.store.prepared import on_sqlite
from horses.store.writer import Writer

__all__ = ["Connection", "Database", "DatabaseUnusable"]

# How long a request waits for a locked or silent database.
PATIENCE_S = 5


class _PutBack(Exception):
    pass


def _upgrade(connection: Connection) -> None:
    found = formats.found(connection)
    if found and found not in formats.known():
        raise DatabaseUnusable(
            f"The database (format {found}) was written by a newer version of Horses. "
            "Upgrade Horses to open it."
        )
    formats.upgrade(connection)


def _prepare_sqlite(connection: Any, _record: object) -> None:
    connection.isolation_level = None  # so that we say BEGIN, and which kind
    for pragma in "journal_mode=WAL", "synchronous=FULL", "foreign_keys=ON", "temp_store=MEMORY":
        connection.execute(f"PRAGMA {pragma}")


class Database:
    def __init__(self, url: str) -> None:
        self._is_sqlite = url.startswith("sqlite")
        patience = (
            {"timeout": PATIENCE_S}
            if self._is_sqlite
            else {"connect_timeout": PATIENCE_S, "tcp_user_timeout": 2 * PATIENCE_S * 1000}
        )
        try:
            self._engine = create_engine(
                url,
                connect_args=patience,
                pool_pre_ping=not self._is_sqlite,  # finds a connection that a restart has broken
                pool_use_lifo=True,  # a write empties every other connection's page cache
            )
        except ModuleNotFoundError:
            raise DatabaseUnusable("PostgreSQL needs the “postgres” extra installed.") from None
        except (ArgumentError, ValueError):
            raise DatabaseUnusable("HORSES_DATABASE_URL is not a valid URL.") from None
        if self._is_sqlite:
            event.listen(self._engine, "connect", _prepare_sqlite)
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
            _upgrade(connection)

    @contextmanager
    def inspect(self) -> Iterator[Connection]:
        """A view in today's format. An older database is migrated for it, and then put back."""
        with self.read() as connection:
            if formats.found(connection) == formats.known()[0]:
                yield connection
                return
        with suppress(_PutBack), self.write("migrations") as connection:
            _upgrade(connection)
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
