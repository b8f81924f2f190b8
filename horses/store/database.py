"""Connections, transactions and migration."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from alembic import command
from alembic.config import Config
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import Connection, create_engine, event, func, select
from sqlalchemy.exc import DBAPIError, IntegrityError

from horses.store.schema import races

__all__ = ["Connection", "Database", "DatabaseUnusable"]


class DatabaseUnusable(Exception):
    """It can't be reached, written or understood. Nothing in the transaction happened."""


def _prepare_sqlite(connection: Any, _record: object) -> None:
    connection.isolation_level = None  # so that we say BEGIN, and which kind
    for pragma in "journal_mode=WAL", "synchronous=FULL", "foreign_keys=ON":
        connection.execute(f"PRAGMA {pragma}")


class Database:
    def __init__(self, url: str) -> None:
        self._is_sqlite = url.startswith("sqlite")
        try:
            self._engine = create_engine(url, pool_pre_ping=not self._is_sqlite)
        except ModuleNotFoundError:
            raise DatabaseUnusable("PostgreSQL needs the “postgres” extra installed.") from None
        if self._is_sqlite:
            event.listen(self._engine, "connect", _prepare_sqlite)
        # SQLite makes a waiting writer sleep and retry; a lock hands over at once.
        self._writer = threading.Lock()

    @contextmanager
    def read(self) -> Iterator[Connection]:
        """A consistent view, which blocks nobody."""
        with self._transaction() as connection:
            connection.exec_driver_sql(
                "BEGIN" if self._is_sqlite else "SET TRANSACTION ISOLATION LEVEL REPEATABLE READ"
            )
            yield connection

    @contextmanager
    def write(self, owner: str) -> Iterator[Connection]:
        """A transaction that has this owner's races, and the purses that bet on them, to itself."""
        if self._is_sqlite:
            with self._writer, self._transaction() as connection:
                connection.exec_driver_sql("BEGIN IMMEDIATE")
                yield connection
        else:
            with self._transaction() as connection:
                connection.execute(select(func.pg_advisory_xact_lock(func.hashtext(owner))))
                yield connection

    @contextmanager
    def _transaction(self) -> Iterator[Connection]:
        try:
            with self._engine.begin() as connection:
                yield connection
        except IntegrityError:
            raise
        except DBAPIError as error:
            cause = str(error.orig).partition("\n")[0]
            raise DatabaseUnusable(f"The database can't be used: {cause}.") from error

    def migrate(self) -> None:
        config = Config()
        folder = Path(__file__).with_name("migrations")
        config.set_main_option("script_location", str(folder).replace("%", "%%"))
        known = {script.revision for script in ScriptDirectory.from_config(config).walk_revisions()}
        with self.write("migrations") as connection:
            found = MigrationContext.configure(connection).get_current_revision()
            if found and found not in known:
                raise DatabaseUnusable(
                    f"The database (format {found}) was written by a newer version of Horses. "
                    "Upgrade Horses to open it."
                )
            config.attributes["connection"] = connection
            command.upgrade(config, "head")

    def check(self) -> None:
        """Raise DatabaseUnusable unless the tables can be read."""
        with self.read() as connection:
            connection.execute(select(races.c.id).limit(1))

    def close(self) -> None:
        self._engine.dispose()
