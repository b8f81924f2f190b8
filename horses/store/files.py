"""SQLite's file as a thing in a folder: where it is, and copies of it."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import url2pathname

from filelock import FileLock
from sqlalchemy import URL

from horses.store.faults import DatabaseUnusable


def path_in(url: URL) -> Path:
    name = url.database or ""
    return Path(url2pathname(urlsplit(name).path) if "uri" in url.query else name).resolve()


def log_of(path: Path) -> Path:
    return path.with_name(f"{path.name}-wal")


def rescue_of(path: Path) -> Path:
    return path.with_stem(f"{path.stem}-rescued")


def size_of(path: Path) -> int:
    return path.stat().st_size if path.exists() else 0


@contextmanager
def in_turn(path: Path) -> Iterator[None]:
    """One process at a time makes, upgrades or rescues a database."""
    try:
        with FileLock(path.with_suffix(".lock"), mode=0o600):
            yield
    except OSError as error:
        raise DatabaseUnusable(
            f"The folder {path.parent} can't be written to ({error.strerror}). "
            "Set HORSES_DATA_DIR to one that can."
        ) from None


def save(source: sqlite3.Connection, path: Path, log: bytes = b"") -> None:
    """The copy is its owner's alone, and has its name only once it is whole.

    `log` is a write-ahead log that carries on from the source, and is played into the copy.
    """
    draft = path.with_suffix(".part")
    draft.unlink(missing_ok=True)
    draft.touch(0o600)
    try:
        with closing(sqlite3.connect(draft)) as copy:
            source.backup(copy)
        if log:
            log_of(draft).touch(0o600)
            log_of(draft).write_bytes(log)
            with closing(sqlite3.connect(draft)) as copy:
                copy.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
        log_of(draft).unlink(missing_ok=True)


def put_back(path: Path, contents: bytes) -> None:
    """Unless it is still there, or another has taken its place."""
    if not size_of(path):
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        path.touch(0o600)
        path.write_bytes(contents)
