"""Brings a database to today's format. No older Horses may be using it, and SQLite is backed up."""

import logging
import sqlite3
import time
from collections.abc import Callable
from datetime import datetime
from pathlib import Path
from typing import Any

from sqlalchemy import Connection, Engine, text
from sqlalchemy.exc import OperationalError

from horses.store import files, formats
from horses.store.faults import DatabaseDamaged, DatabaseTooNew, DatabaseUnusable, damaged
from horses.store.prepared import on_sqlite

Check = Callable[[Connection], None]

_OTHERS_LEAVE_WITHIN_MS = 1000
# The first releases gave no name. Other people's tools give theirs.
_OLDER_CLIENTS = text(
    "SELECT 1 FROM pg_stat_activity WHERE datname = current_database() AND usename = session_user "
    "AND backend_type = 'client backend' AND pid <> pg_backend_pid() "
    "AND application_name ~ '^(horses [0-9]+)?$' AND application_name <> :ours"
)


def client_name() -> str:
    """What we are called on PostgreSQL, so that a later release can tell that we are serving."""
    return f"horses {formats.known()[0]}"


def is_due(connection: Connection) -> bool:
    found = formats.found(connection)
    if found and found not in formats.known():
        raise DatabaseTooNew(
            f"The database (format {found}) was written by a newer version of Horses. "
            "Upgrade Horses to open it."
        )
    return found != formats.known()[0]


def in_transaction(connection: Connection) -> None:
    if is_due(connection):
        formats.upgrade(connection)


def on_postgres(connection: Connection, check: Check) -> bool:
    """True if it had no tables."""
    is_new, is_behind = formats.found(connection) is None, is_due(connection)
    check(connection)
    if is_behind and not is_new and _has_older_clients(connection):
        time.sleep(_OTHERS_LEAVE_WITHIN_MS / 1000)
        if _has_older_clients(connection):
            raise _in_use("The database")
    in_transaction(connection)
    return is_new


def _has_older_clients(connection: Connection) -> bool:
    connection.exec_driver_sql("SELECT pg_stat_clear_snapshot()")
    return connection.execute(_OLDER_CLIENTS, {"ours": client_name()}).first() is not None


def _in_use(database: object) -> DatabaseUnusable:
    return DatabaseUnusable(
        f"{database} needs upgrading, but an older Horses is still serving it, or another program "
        "has it open. Stop that, and start again. Nothing has been changed."
    )


def of_file(engine: Engine, path: Path, check: Check) -> bool:
    """Makes the file, if there is none, and then returns True. Call it in `files.in_turn`."""
    if (rescued := files.rescue_of(path)).exists():
        raise DatabaseUnusable(
            f"{path} was replaced or removed while Horses was running, and what it held was saved "
            f"as {rescued.name}. To carry on from that, rename it to {path.name}. To do without "
            "it, move it out of that folder."
        )
    is_new = not path.exists()
    if is_new:
        path.touch(0o600)
    try:
        if not is_new:
            check_is_whole(engine, path)
        with engine.connect() as connection:
            is_behind = is_due(connection)
            check(connection)
            if is_new:
                _commit(connection)
            elif is_behind:
                _back_up_and_commit(connection, path)
    except BaseException:
        engine.dispose()
        if is_new:
            path.unlink()  # or the next start would take it for one that had been emptied
        raise
    return is_new


def check_is_whole(engine: Engine, path: Path) -> None:
    if not files.size_of(path):  # opening it would delete its log
        raise _empty(path)
    with engine.connect() as connection:
        if formats.found(connection) is None:
            raise _empty(path)
        # A copy that is cut short fails sooner. One whose room was set aside first may not.
        if on_sqlite(connection, "PRAGMA quick_check(1)") != [("ok",)]:
            raise damaged(path, "part of it can't be read")


def _empty(path: Path) -> DatabaseDamaged:
    return DatabaseDamaged(
        f"{path} is empty, as when a copy or a sync hasn't finished. Put the whole file back, "
        "or a backup of it. To start afresh with no players or nights, delete it."
    )


def _commit(connection: Connection) -> None:
    on_sqlite(connection, "BEGIN IMMEDIATE")
    in_transaction(connection)
    connection.commit()


def _back_up_and_commit(connection: Connection, path: Path) -> None:
    found = formats.found(connection)
    connection.detach()  # so that it is closed afterwards, which lets go of the file
    _shut_others_out(connection, path)
    backup = path.with_stem(f"{path.stem}-before-upgrade-{datetime.now():%Y-%m-%d-%H%M%S}")
    driver: Any = connection.connection.dbapi_connection
    try:
        files.save(driver, backup)
    except (OSError, sqlite3.Error) as error:
        raise DatabaseUnusable(
            f"{path} can't be backed up ({getattr(error, 'strerror', error)}), so it has not been "
            "upgraded. Make room in its folder for a copy, and start again."
        ) from None
    try:
        _commit(connection)
    except Exception:
        backup.unlink()  # nothing has changed, and a server that keeps trying would fill the disk
        raise
    logging.getLogger("horses").warning(
        "The database has been upgraded from format %s. A copy from before is at %s", found, backup
    )


def _shut_others_out(connection: Connection, path: Path) -> None:
    """Every release keeps a connection while it serves, and each holds a share of this lock."""
    on_sqlite(connection, f"PRAGMA busy_timeout = {_OTHERS_LEAVE_WITHIN_MS}")
    on_sqlite(connection, "PRAGMA locking_mode = EXCLUSIVE")
    try:
        on_sqlite(connection, "BEGIN IMMEDIATE")
    except OperationalError as error:
        if getattr(error.orig, "sqlite_errorcode", None) != sqlite3.SQLITE_BUSY:
            raise
        raise _in_use(path) from None
    on_sqlite(connection, "COMMIT")
