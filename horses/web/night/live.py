"""The parts of a night that everyone polls: read and rendered once, however large the room."""

import threading
from collections import OrderedDict
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import cast

from flask import current_app
from jinja2 import Environment
from markupsafe import Markup

from horses.play.course import Course
from horses.play.night import board
from horses.play.night.board import Board, Moment, Stage
from horses.web.context import course
from horses.web.polls import Partial

NIGHTS_REMEMBERED = 128
FRESH_FOR_MS = 500
# Phones fetch their own pages over this long for each guest, so a full room doesn't come at once.
SPREAD_MS_EACH = 12


def poll_ms(view: str, moment: Moment) -> int:
    if view != "phone":
        return 500 if moment.stage == Stage.CLOSED else 1000
    is_urgent = moment.stage == Stage.CLOSED or (
        moment.stage == Stage.BETTING and moment.seconds_left is not None
    )
    return 1000 if is_urgent else 2000


@dataclass(slots=True)
class Snapshot:
    moment: Moment
    board: Board
    jinja: Environment
    pulses: dict[str, Partial] = field(default_factory=dict)
    _parts: dict[str, Markup] = field(default_factory=dict)

    def shared(self, key: str | None, caller: Callable[[], Markup]) -> Markup:
        """For a template to `call`: a part of a page that is the same on every phone."""
        if key is None:
            return caller()
        if key not in self._parts:
            self._parts[key] = caller()
        return self._parts[key]

    def pulse(self, view: str) -> Partial:
        """The polled part of the `phone`, `screen` or `host` view."""
        if view not in self.pulses:
            html = self.jinja.get_template(f"night/_{view}_pulse.html").render(
                view=view,
                moment=self.moment,
                board=self.board,
                poll_ms=poll_ms(view, self.moment),
                spread_ms=self.board.guests * SPREAD_MS_EACH if view == "phone" else 0,
            )
            self.pulses[view] = Partial(html)
        return self.pulses[view]


class Live:
    def __init__(self, course: Course, jinja: Environment) -> None:
        self._course = course
        self._jinja = jinja
        self._latest: OrderedDict[str, Snapshot] = OrderedDict()
        self._lock = threading.Lock()

    def ready(self, room_key: str, view: str, _query: str) -> Partial | None:
        """A pulse that needs neither reading nor rendering."""
        snapshot = self._fresh(room_key)
        return snapshot.pulses.get(view) if snapshot else None

    def polled(self, room_key: str) -> Snapshot | None:
        if snapshot := self._fresh(room_key):
            return snapshot
        code = board.code_of_room(self._course, room_key)
        return self.at(board.moment_of(self._course, code)) if code else None

    def at(self, moment: Moment) -> Snapshot:
        """A snapshot that is no older an edition than this moment."""
        room_key = moment.night.room_key
        # One thread reads a stale board, and the rest wait for its copy.
        with self._lock:
            snapshot = self._fresh(room_key)
            if snapshot is None or snapshot.moment.edition() < moment.edition():
                snapshot = Snapshot(moment, board.read_board(self._course, moment), self._jinja)
                self._latest[room_key] = snapshot
                self._latest.move_to_end(room_key)
                if len(self._latest) > NIGHTS_REMEMBERED:
                    self._latest.popitem(last=False)
            return snapshot

    def _fresh(self, room_key: str) -> Snapshot | None:
        snapshot = self._latest.get(room_key)
        if snapshot and self._course.now_ms() - snapshot.moment.now_ms < FRESH_FOR_MS:
            return snapshot
        return None


def live() -> Live:
    return cast(Live, current_app.extensions["live"])


def snapshot_of(code: str) -> Snapshot:
    """For a page, which must show what its own action has just done to the night."""
    return live().at(board.moment_of(course(), code))
