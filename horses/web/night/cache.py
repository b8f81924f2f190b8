"""The parts of a night that everyone polls: read and rendered once, however large the room."""

import threading
from collections import OrderedDict
from typing import cast
from weakref import WeakValueDictionary

from flask import current_app
from jinja2 import Environment

from horses.play.night import board
from horses.play.night.door import night_of_room
from horses.play.night.reader import NightReader, read_night
from horses.play.services import Services
from horses.web.common.polls import Partial
from horses.web.night import slip
from horses.web.night.snapshot import Snapshot

NIGHTS_REMEMBERED = 128
FRESH_FOR_MS = 500
# A longer one is read on a thread, where it holds up no poll.
LONGEST_READY_QUERY = 300


class NightCache:
    def __init__(self, services: Services, jinja: Environment) -> None:
        self._services = services
        self._jinja = jinja
        self._latest: OrderedDict[str, Snapshot] = OrderedDict()
        self._lock = threading.Lock()
        self._turns: WeakValueDictionary[str, threading.Lock] = WeakValueDictionary()

    def ready(self, room_key: str, view: str, _query: str) -> Partial | None:
        """A status poll that needs neither reading nor rendering."""
        snapshot = self._fresh(room_key)
        return snapshot.status_polls.get(view) if snapshot else None

    def status_poll(self, room_key: str, view: str, _query: str) -> Partial | None:
        snapshot = self.polled(room_key)
        return snapshot.status_poll(view) if snapshot else None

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
        if night := night_of_room(self._services, room_key):
            with read_night(self._services, night.code) as reader:
                return self.at(reader)
        return None

    def at(self, reader: NightReader) -> Snapshot:
        """A snapshot of this read's page version, made from it unless there is a fresh one."""
        state = reader.state
        room_key, version = state.night.room_key, state.page_version()
        with self._lock:
            turn = self._turns.setdefault(room_key, threading.Lock())
        # One thread reads a stale overview, and the rest of that room wait for its copy.
        with turn:
            kept = self._fresh(room_key)
            if kept and kept.state.page_version() == version:
                return kept
            old = self._latest.get(room_key)
            earlier = old.overview if old and old.state.page_version() == version else None
            overview = board.read_overview(reader.connection, state, earlier)
            snapshot = Snapshot(state, overview, self._jinja)
            # This read may have begun just before the host's last action.
            if kept is None or kept.state.page_version() < version:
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
        if snapshot and 0 <= self._services.now_ms() - snapshot.state.now_ms < FRESH_FOR_MS:
            return snapshot
        return None


def night_cache() -> NightCache:
    return cast(NightCache, current_app.extensions["night_cache"])
