"""SQLite's one writer. Actions that queue behind each other share a commit, and so its fsync.

Each still stands or falls alone, inside a savepoint, and none returns before the commit does.
"""

import threading
from collections.abc import Iterator
from concurrent.futures import Future
from contextlib import ExitStack, contextmanager, suppress

from sqlalchemy import Connection, Engine
from sqlalchemy.exc import DBAPIError

from horses.store.prepared import on_sqlite

# How long an action waits for those behind it to commit for it. They may have given up.
_LINGER_S = 0.02


class _Batch:
    """An open transaction."""

    def __init__(self, engine: Engine) -> None:
        self.committed: Future[None] = Future()
        with ExitStack() as transaction:
            self._connection = transaction.enter_context(engine.begin())
            on_sqlite(self._connection, "BEGIN IMMEDIATE")
            self._transaction = transaction.pop_all()

    @contextmanager
    def action(self) -> Iterator[Connection]:
        on_sqlite(self._connection, "SAVEPOINT action")
        try:
            yield self._connection
        except BaseException as cause:
            try:
                on_sqlite(self._connection, "ROLLBACK TO action")
            except BaseException as error:
                # After a fault such as a full disk, SQLite may have undone the earlier actions too.
                self.committed.set_exception(cause if isinstance(cause, DBAPIError) else error)
                self._transaction.__exit__(type(cause), cause, None)
            raise

    def commit(self) -> None:
        if self.committed.done():
            return
        try:
            self._transaction.close()
        except BaseException as error:
            self.committed.set_exception(error)
        else:
            self.committed.set_result(None)


class Writer:
    def __init__(self, engine: Engine, patience_s: float) -> None:
        self._engine = engine
        self._patience_s = patience_s
        # SQLite makes a waiting writer sleep and retry; a lock hands over at once.
        self._lock = threading.Lock()
        self._queue: set[int] = set()
        self._batch: _Batch | None = None

    @contextmanager
    def turn(self) -> Iterator[Connection]:
        """Raises TimeoutError if the turn doesn't come."""
        batch = self._join()
        try:
            with batch.action() as connection:
                yield connection
        finally:
            # A refusal waits too: it may rest on an earlier action, which could yet be lost.
            self._leave(batch)

    def _join(self) -> _Batch:
        self._queue.add(threading.get_ident())
        has_turn = self._lock.acquire(timeout=self._patience_s)
        self._queue.remove(threading.get_ident())
        if not has_turn:
            raise TimeoutError("database is locked")
        try:
            if self._batch is None or self._batch.committed.done():
                self._batch = _Batch(self._engine)
        except BaseException:
            self._lock.release()
            raise
        return self._batch

    def _leave(self, batch: _Batch) -> None:
        if self._queue:
            self._lock.release()
            with suppress(TimeoutError):
                return batch.committed.result(_LINGER_S)
            self._lock.acquire()
        try:
            batch.commit()
        finally:
            self._lock.release()
        return batch.committed.result()
