"""The parts of a night that everyone polls: read and rendered once, however large the room."""

import threading
from collections import OrderedDict
from typing import cast
from weakref import WeakValueDictionary

from flask import current_app
from jinja2 import Environment

from horses.play.course import Course
from horses.play.night import board
from horses.play.night.attendance import Attendance, attend
from horses.web.night import slip
from horses.web.night.snapshot import Snapshot
from horses.web.polls import Partial

NIGHTS_REMEMBERED = 128
FRESH_FOR_MS = 500
# A longer one is read on a thread, where it holds up no poll.
LONGEST_READY_QUERY = 300


class Live:
    def __init__(self, course: Course, jinja: Environment) -> None:
        self._course = course
        self._jinja = jinja
        self._latest: OrderedDict[str, Snapshot] = OrderedDict()
        self._lock = threading.Lock()
        self._readers: WeakValueDictionary[str, threading.Lock] = WeakValueDictionary()

    def ready(self, room_key: str, view: str, _query: str) -> Partial | None:
        """A pulse that needs neither reading nor rendering."""
        snapshot = self._fresh(room_key)
        return snapshot.pulses.get(view) if snapshot else None

    def pulse(self, room_key: str, view: str, _query: str) -> Partial | None:
        snapshot = self.polled(room_key)
        return snapshot.pulse(view) if snapshot else None

    def ready_quote(self, room_key: str, query: str) -> Partial | None:
        """A room asks for twice as many quotes as it places bets."""
        snapshot = self._fresh(room_key) if len(query) <= LONGEST_READY_QUERY else None
        return slip.quoted(snapshot, query) if snapshot else None

    def quote(self, room_key: str, query: str) -> Partial | None:
        snapshot = self.polled(room_key)
        return slip.quoted(snapshot, query) if snapshot else None

    def polled(self, room_key: str) -> Snapshot | None:
        if snapshot := self._fresh(room_key):
            return snapshot
        if code := board.code_of_room(self._course, room_key):
            with attend(self._course, code) as attendance:
                return self.at(attendance)
        return None

    def at(self, attendance: Attendance) -> Snapshot:
        """A snapshot of the same edition as this read, and from it unless there is a fresh one."""
        moment = attendance.moment
        room_key = moment.night.room_key
        with self._lock:
            reader = self._readers.setdefault(room_key, threading.Lock())
        # One thread reads a stale overview, and the rest of that room wait for its copy.
        with reader:
            kept = self._fresh(room_key)
            if kept and kept.moment.edition() == moment.edition():
                return kept
            old = self._latest.get(room_key)
            earlier = old.overview if old and old.moment.edition() == moment.edition() else None
            overview = board.read_overview(attendance.connection, moment, earlier)
            snapshot = Snapshot(moment, overview, self._jinja)
            # This read may have begun just before the host's last action.
            if kept is None or kept.moment.edition() < moment.edition():
                self._keep(room_key, snapshot)
            return snapshot

    def _keep(self, room_key: str, snapshot: Snapshot) -> None:
        with self._lock:
            self._latest[room_key] = snapshot
            self._latest.move_to_end(room_key)
            if len(self._latest) > NIGHTS_REMEMBERED:
                self._latest.popitem(last=False)

    def _fresh(self, room_key: str) -> Snapshot | None:
        snapshot = self._latest.get(room_key)
        # Below zero the clock has been put back, and the snapshot could be any age.
        if snapshot and 0 <= self._course.now_ms() - snapshot.moment.now_ms < FRESH_FOR_MS:
            return snapshot
        return None


def live() -> Live:
    return cast(Live, current_app.extensions["live"])
