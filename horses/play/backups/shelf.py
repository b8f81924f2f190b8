"""The backups that Horses keeps beside its database, and making a new one."""

import re
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from datetime import datetime, timedelta
from enum import StrEnum
from pathlib import Path
from typing import IO, NamedTuple

from filelock import FileLock

from horses.engine.refusal import Refusal
from horses.play.backups import archive
from horses.play.services import Services
from horses.settings import Settings
from horses.store import copies, files
from horses.store.database import Database

ON_POSTGRESQL = (
    "The data is in PostgreSQL, which has its own tools. Back it up with pg_dump, restore it with "
    "pg_restore, and keep the secret key with it."
)
SUFFIX = ".backup"
_TIME = "%Y-%m-%d-%H%M%S"


class Occasion(StrEnum):
    DAILY = "daily"
    NIGHT = "night"
    UPGRADE = "before-upgrade"
    RESTORE = "before-restore"


class Backup(NamedTuple):
    """`made` is by this computer's clock."""

    made: datetime
    occasion: Occasion
    path: Path


class Shelf:
    def __init__(self, database: Path | None) -> None:
        if database is None:
            raise Refusal(ON_POSTGRESQL)
        self.database = database
        self.folder = database.with_name("backups")
        self._name = re.compile(
            rf"{re.escape(database.stem)}-({'|'.join(Occasion)})-([\d-]+)"
            rf"(?:{re.escape(SUFFIX)}|{re.escape(database.suffix)})"
        )

    @classmethod
    def of(cls, settings: Settings) -> "Shelf":
        with closing(Database(settings.find_database())) as database:
            return cls(database.path)

    def backups(self, occasion: Occasion | None = None) -> list[Backup]:
        """Newest first. An upgrade leaves its copy beside the database."""
        found = []
        for path in *self.folder.glob("*"), *self.database.parent.glob("*-before-*"):
            if (name := self._name.fullmatch(path.name)) and occasion in (None, name[1]):
                with suppress(ValueError):
                    found.append(Backup(datetime.strptime(name[2], _TIME), Occasion(name[1]), path))
        return sorted(found, reverse=True)

    def named(self, name: str) -> Path:
        for backup in self.backups():
            if backup.path.name == name:
                return backup.path
        raise Refusal("That backup is no longer kept. A newer one may have taken its place.")

    def new_path(self, occasion: Occasion, now: datetime, suffix: str = SUFFIX) -> Path:
        path = self.folder / f"{self.database.stem}-{occasion}-{now:{_TIME}}{suffix}"
        return (
            self.new_path(occasion, now + timedelta(seconds=1), suffix) if path.exists() else path
        )

    @contextmanager
    def in_turn(self) -> Iterator[None]:
        """One process at a time changes the shelf, and clears what a killed one left."""
        self.folder.mkdir(mode=0o700, exist_ok=True)
        with FileLock(self.folder / "backups.lock", mode=0o600):
            for draft in self.folder.glob("*.part*"):
                draft.unlink()
            yield

    def write(self, services: Services, into: IO[bytes], note: bytes = b"") -> None:
        """A backup of this moment. Call it `in_turn`."""
        if not files.size_of(self.database):
            raise Refusal(f"There is nothing to back up: {self.database} is missing or empty.")
        copy = self.folder / "copy.part-whole"
        try:
            unsound = Refusal(f"{self.database} can't be read, so it can't be backed up.")
            services.database.copy_to(copy)
            # A damaged one must never take the place of a sound one.
            with copies.any_fault_as(unsound):
                copies.check_is_sound(copy)
            archive.pack(copy, services.settings.saved_secret_key(), into, note)
        finally:
            copy.unlink(missing_ok=True)


def latest(settings: Settings) -> Backup | None:
    """The newest that was made by itself. What a restore set aside may be what was wrong."""
    with suppress(Refusal):
        backups = Shelf.of(settings).backups()
        return next((each for each in backups if each.occasion != Occasion.RESTORE), None)
    return None


def back_up(services: Services, into: IO[bytes]) -> None:
    shelf = Shelf(services.database.path)
    with shelf.in_turn():
        shelf.write(services, into)
