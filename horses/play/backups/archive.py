"""A backup's file: a zip of the SQLite database and the secret key that goes with it."""

import shutil
import zlib
from contextlib import suppress
from pathlib import Path
from typing import IO
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile

from horses.engine.refusal import Refusal
from horses.settings import write_privately, writing_privately
from horses.store import files

DATABASE, KEY = "horses.db", "secret_key"
_SQLITE, _ZIP = b"SQLite format 3\0", b"PK"
_LONGEST_KEY_BYTES = 4096
_UNREADABLE = BadZipFile, zlib.error, EOFError, NotImplementedError, RuntimeError, ValueError

DAMAGED = "That backup is damaged, as when a copy hasn't finished. Try another."
NOT_ONE = "That file is not a backup of Horses."


def pack(database: Path, key: str, into: IO[bytes], note: bytes = b"") -> None:
    """Nothing may have the database open. If it is damaged, it may still have a log."""
    with ZipFile(into, "w", ZIP_DEFLATED, compresslevel=1, strict_timestamps=False) as archive:
        archive.comment = note
        archive.write(database, DATABASE)
        if files.size_of(log := files.log_of(database)):
            archive.write(log, files.log_of(Path(DATABASE)).name)
        archive.writestr(KEY, key)


def note_of(path: Path) -> bytes | None:
    """None if it is no such archive."""
    with suppress(OSError, *_UNREADABLE), ZipFile(path) as archive:
        return archive.comment if DATABASE in archive.namelist() else None
    return None


def unpack(file: IO[bytes], folder: Path) -> None:
    """A plain copy of the database will do too, though it has no key."""
    start = file.read(len(_SQLITE))
    file.seek(0)
    if start == _SQLITE:
        with writing_privately(folder / DATABASE) as copy:
            shutil.copyfileobj(file, copy)
    elif start.startswith(_ZIP):
        try:
            with ZipFile(file) as archive:
                _extract(archive, folder)
        except _UNREADABLE:
            raise Refusal(DAMAGED) from None
    else:
        raise Refusal(NOT_ONE)


def _extract(archive: ZipFile, folder: Path) -> None:
    if not {DATABASE, KEY} <= set(archive.namelist()):
        raise Refusal(f"{NOT_ONE} If it is a night's file, open it from the Race night page.")
    if archive.getinfo(KEY).file_size > _LONGEST_KEY_BYTES:
        raise Refusal(DAMAGED)
    # No more is ever read than it declares, and a night may be running on this disk.
    if archive.getinfo(DATABASE).file_size > shutil.disk_usage(folder).free // 2:
        raise Refusal("There isn't room on this computer's disk to restore that backup.")
    with archive.open(DATABASE) as packed, writing_privately(folder / DATABASE) as copy:
        shutil.copyfileobj(packed, copy)
    write_privately(folder / KEY, archive.read(KEY))
