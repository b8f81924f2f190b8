"""When backups make themselves. What is due follows from the database and the shelf alone."""

import logging
import sqlite3
import threading
import time
from contextlib import suppress
from datetime import datetime, timedelta
from operator import le

import msgspec

from horses.engine.refusal import Refusal
from horses.play.backups import archive
from horses.play.backups.shelf import Backup, Occasion, Shelf
from horses.play.services import Services
from horses.settings import writing_privately
from horses.store import copies, files
from horses.store.copies import Marks
from horses.store.database import DatabaseUnusable

# Each kind is counted by itself, so no run of nights pushes out the days.
KEPT = {Occasion.DAILY: 14, Occasion.NIGHT: 10}
# The day's own is made again this often, so that it ends up with all of the day.
DAILY_APART = timedelta(hours=1)
NIGHTS_APART = timedelta(minutes=10)
LOOKS_EVERY_S, RETRIES_AFTER_S = 3, 60


def _marks_of(backup: Backup) -> Marks | None:
    with suppress(msgspec.DecodeError):
        return msgspec.json.decode(archive.note_of(backup.path) or b"", type=Marks)
    return None


class Schedule:
    """`fault` says why the last backup that was due couldn't be made."""

    def __init__(self, services: Services) -> None:
        self._services = services
        self.fault = ""

    def start(self) -> None:
        if self._services.database.path:
            threading.Thread(target=self._go_round, name="backups", daemon=True).start()

    def _go_round(self) -> None:
        while True:
            time.sleep(RETRIES_AFTER_S if self.fault else LOOKS_EVERY_S)
            if not self._services.database.is_served:
                return
            self.catch_up()

    def catch_up(self, *, is_leaving: bool = False) -> None:
        """Makes any that is due. As Horses stops, the day's own doesn't wait for its hour."""
        path = self._services.database.path
        if not (path and files.size_of(path)) or files.rescue_of(path).exists():
            return
        shelf, now = Shelf(path), datetime.fromtimestamp(self._services.now_ms() // 1000)
        try:
            with self._services.database.read() as connection:
                marks = copies.marks(connection)
            for occasion in KEPT:
                if _is_due(shelf, occasion, marks, now, is_leaving):
                    with shelf.in_turn():  # another worker may have got there first
                        if _is_due(shelf, occasion, marks, now, is_leaving):
                            self._make(shelf, occasion, marks, now)
            self.fault = ""
        except (OSError, sqlite3.Error, DatabaseUnusable, Refusal) as error:
            cause = str(getattr(error, "strerror", None) or error).rstrip(".")
            if (fault := f"A backup can't be made in {shelf.folder}: {cause}.") != self.fault:
                logging.getLogger("horses").error(fault)
            self.fault = fault

    def _make(self, shelf: Shelf, occasion: Occasion, marks: Marks, now: datetime) -> None:
        earlier = shelf.backups(occasion)
        with writing_privately(shelf.new_path(occasion, now)) as file:
            shelf.write(self._services, file, msgspec.json.encode(marks))
        spare = [each for each in earlier if _is_outdone(each, marks, now)]
        spare += [each for each in earlier if each not in spare][KEPT[occasion] - 1 :]
        for backup in spare:
            backup.path.unlink(missing_ok=True)


def _is_due(
    shelf: Shelf, occasion: Occasion, marks: Marks, now: datetime, is_leaving: bool
) -> bool:
    # One from the future was made before the clock was put back, and says nothing of now.
    last = next((each for each in shelf.backups(occasion) if each.made <= now + NIGHTS_APART), None)
    if last is None:
        return any(marks.of_nights if occasion == Occasion.NIGHT else marks)
    if occasion == Occasion.NIGHT:
        if now - last.made < NIGHTS_APART:
            return False
        return any(marks.of_nights) and marks.of_nights != getattr(_marks_of(last), "of_nights", ())
    is_time = is_leaving or now.date() != last.made.date() or now - last.made >= DAILY_APART
    return is_time and any(marks) and marks != _marks_of(last)


def _is_outdone(backup: Backup, marks: Marks, now: datetime) -> bool:
    """Whether it is today's, and has nothing more than now. A database begun afresh has less."""
    if backup.occasion != Occasion.DAILY or backup.made.date() != now.date():
        return False
    then = _marks_of(backup)
    return then is not None and all(map(le, then, marks))
