"""SQLite's one writer."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

from sqlalchemy import Connection, Engine

from horses.store.prepared import on_sqlite


class Writer:
    def __init__(self, engine: Engine, patience_s: float) -> None:
        self._engine = engine
        self._patience_s = patience_s
        # SQLite makes a waiting writer sleep and retry; a lock hands over at once.
        self._lock = threading.Lock()

    @contextmanager
    def turn(self) -> Iterator[Connection]:
        """Raises TimeoutError if the turn doesn't come."""
        if not self._lock.acquire(timeout=self._patience_s):
            raise TimeoutError("database is locked")
        try:
            with self._engine.begin() as connection:
                on_sqlite(connection, "BEGIN IMMEDIATE")
                yield connection
        finally:
            self._lock.release()
