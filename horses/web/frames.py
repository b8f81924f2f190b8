"""Renders a race's frames, each once, and keeps the database off the path of a poll."""

from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple, cast
from urllib.parse import parse_qs, urlencode

from flask import current_app
from jinja2 import Environment
from markupsafe import Markup

from horses.play import watch
from horses.play.course import Course
from horses.store.database import DatabaseUnusable
from horses.store.races import Race
from horses.web.pictures import PAINTERS
from horses.web.polls import Partial

RACES_REMEMBERED = 320
POLL_MS = 250
SLOW_POLL_MS = 1000  # for a room full of phones
# Less than a poll, so a lone watcher always gets a new frame while a crowd shares them.
_SHARED_FOR_MS = 200
# The finish has one fixed tick, whatever the race's length.
_LAST_TICK = 1_000_000


class Viewing(NamedTuple):
    """A replay keeps no state: its start travels in the address of its polls."""

    is_slow: bool = False
    replay_from_ms: int | None = None

    @classmethod
    def from_query(cls, query: str) -> "Viewing":
        if not query:
            return LIVE
        fields = parse_qs(query)
        start = fields.get("replay", [""])[0]
        return cls("slow" in fields, int(start) if start.isdecimal() and len(start) < 19 else None)

    @property
    def query(self) -> str:
        fields = {"slow": int(self.is_slow), "replay": self.replay_from_ms}
        return urlencode({name: value for name, value in fields.items() if value})


LIVE = Viewing()


class _Reel:
    """The frames of a race that has started. Its seeds and setup no longer change."""

    def __init__(self, course: Course, jinja: Environment, race: Race, how: Viewing) -> None:
        self._race = race
        self._drawn = course.draw(race)
        self._painter = PAINTERS[race.game]
        self._template = jinja.get_template(self._painter.template)
        self._is_replay = how.replay_from_ms is not None
        self._constants = {
            "race": race,
            "pace": 1 if self._is_replay else race.pace,
            "poll_url": f"/races/{race.id}/frame?{how.query}".removesuffix("?"),
            "poll_ms": SLOW_POLL_MS if how.is_slow else POLL_MS,
        }
        self._latest = -1, 0, Partial("")

    def at(self, elapsed_ms: int | None, now_ms: int) -> Partial:
        """The frame so far into the race, or its last for None."""
        duration_ms, tick_ms = self._drawn.duration_ms, self._painter.tick_ms
        is_last = elapsed_ms is None or (self._is_replay and elapsed_ms >= duration_ms)
        tick = _LAST_TICK if is_last else min(elapsed_ms or 0, duration_ms - 1) // tick_ms
        latest_tick, made_ms, frame = self._latest
        is_shared = latest_tick < tick < _LAST_TICK and now_ms - made_ms < _SHARED_FOR_MS
        if tick != latest_tick and not is_shared:
            shown_ms = min(tick * tick_ms, duration_ms)
            html = self._template.render(
                self._constants,
                phase="finished" if is_last else "running",
                tick=tick,
                picture=self._painter.paint(self._race.setup, self._drawn, shown_ms),
            )
            frame = Partial(html, is_last)
            self._latest = tick, now_ms, frame
        return frame


class Frames:
    def __init__(self, course: Course, jinja: Environment) -> None:
        self._course = course
        self._jinja = jinja
        # The second is part of the key, so a skip reaches other watchers within one.
        self._race_in = lru_cache(RACES_REMEMBERED)(self._read_race)
        self._reel = lru_cache(RACES_REMEMBERED)(self._make_reel)

    def polled(self, race_id: str, query: str) -> Partial | None:
        """None unless the race was known to have started, up to a second ago."""
        now_ms = self._course.now_ms()
        with suppress(DatabaseUnusable):
            race = self._race_in(race_id, now_ms // 1000)
            if race and race.has_started:
                return self._frame(race, Viewing.from_query(query), race.has_finished(now_ms))
        return None

    def of_race(self, race: Race, how: Viewing = LIVE) -> Markup:
        """The frame for a page. It shows a finish only if the page's purse has been paid for it."""
        return self.partial(race, how).html

    def partial(self, race: Race, how: Viewing) -> Partial:
        if race.has_started:
            return self._frame(race, how, race.result is not None)
        painter = PAINTERS[race.game]
        picture = painter.parade(race.setup, race.tickets)
        template = self._jinja.get_template(painter.template)
        return Partial(template.render(race=race, phase="open", picture=picture))

    def _frame(self, race: Race, how: Viewing, has_finished: bool) -> Partial:
        now_ms = self._course.now_ms()
        if not has_finished:
            # A replay can start at any time, so one of a running race would show its future.
            return self._reel(race.id, Viewing(how.is_slow)).at(race.elapsed_ms(now_ms), now_ms)
        start_ms = how.replay_from_ms
        elapsed_ms = None if start_ms is None else max(0, now_ms - start_ms)
        return self._reel(race.id, how).at(elapsed_ms, now_ms)

    def _read_race(self, race_id: str, _second: int) -> Race | None:
        return watch.find_race(self._course, race_id)

    def _make_reel(self, race_id: str, how: Viewing) -> _Reel:
        race = watch.find_race(self._course, race_id)
        assert race is not None
        return _Reel(self._course, self._jinja, race, how)


def frames() -> Frames:
    return cast(Frames, current_app.extensions["frames"])
