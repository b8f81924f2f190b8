"""What the rest of the program sees when the database lets it down."""

import sqlite3
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from sqlalchemy.exc import DataError, DBAPIError, IntegrityError, ProgrammingError
from sqlalchemy.exc import TimeoutError as NoFreeConnection


class DatabaseUnusable(Exception):
    """It can't be reached, written or understood. Sending the same form again is safe."""


class DatabaseReplaced(DatabaseUnusable):
    """Its file was swapped for another, which waiting won't mend. Anyone may read the message."""


class DatabaseTooNew(DatabaseUnusable):
    pass


class DatabaseDamaged(DatabaseUnusable):
    """A backup would mend it."""


def damaged(path: Path, cause: str) -> DatabaseDamaged:
    return DatabaseDamaged(
        f"{path} is damaged ({cause}), as when a copy or a sync hasn't finished. Put the whole "
        "file back, or a backup of it. To start afresh with no players or nights, move it out of "
        "that folder."
    )


DAMAGE_CODES = sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_CORRUPT
_NOT_PERMITTED = "42501"


def _is_a_bug(error: Exception) -> bool:
    """Whether the statement or the schema is at fault, so that trying again would never help."""
    cause = getattr(error, "orig", None)
    if isinstance(error, IntegrityError | DataError | ProgrammingError):
        return getattr(cause, "sqlstate", None) != _NOT_PERMITTED
    # SQLite raises one class for a missing column and for a full disk.
    return getattr(cause, "sqlite_errorcode", None) == sqlite3.SQLITE_ERROR


class Fuse:
    """Names a fault. After one that was waited for in vain, it refuses at once for a moment.

    Otherwise each request in the queue would wait in its turn, and the last for minutes.
    """

    def __init__(self, patience_s: float, path: Path | None = None) -> None:
        self._patience_s, self._path = patience_s, path
        self._blown_until = 0.0
        self._message = ""

    @contextmanager
    def guard(self) -> Iterator[None]:
        started = time.monotonic()
        if started < self._blown_until:
            raise DatabaseUnusable(self._message)
        try:
            yield
        except (DBAPIError, TimeoutError, NoFreeConnection) as error:
            if _is_a_bug(error):
                raise
            fault = getattr(error, "orig", error)
            cause = str(fault).partition("\n")[0]
            if self._path and getattr(fault, "sqlite_errorcode", None) in DAMAGE_CODES:
                raise damaged(self._path, cause) from error
            message, now = f"The database can't be used: {cause}.", time.monotonic()
            if now - started >= self._patience_s:
                self._message, self._blown_until = message, now + self._patience_s / 5
            raise DatabaseUnusable(message) from error
