"""Renders a race's frames, each once, and keeps the database off the path of a poll."""

from functools import lru_cache
from typing import NamedTuple, cast

from flask import current_app, url_for
from jinja2 import Environment
from markupsafe import Markup

from horses.play import watch
from horses.play.course import Course
from horses.store.races import Race
from horses.web.pictures import PAINTERS

RACES_REMEMBERED = 512
POLL_MS = 250
SLOW_POLL_MS = 1000  # for a room full of phones
# The finish has one fixed tick, whatever the race's length.
_LAST_TICK = 1_000_000


class Frame(NamedTuple):
    html: Markup
    is_last: bool


class Viewing(NamedTuple):
    """A replay keeps no state: its start travels in the address of its polls."""

    is_slow: bool = False
    replay_from_ms: int | None = None


LIVE = Viewing()


class _Reel:
    """The frames of a race that has started. Its seeds and setup no longer change."""

    def __init__(self, course: Course, jinja: Environment, race: Race, how: Viewing) -> None:
        self._race = race
        self._drawn = course.draw(race)
        self._painter = PAINTERS[race.game]
        self._template = jinja.get_template(self._painter.template)
        self._poll_url = url_for(
            "races.frame", race_id=race.id, slow=how.is_slow or None, replay=how.replay_from_ms
        )
        self._poll_ms = SLOW_POLL_MS if how.is_slow else POLL_MS
        self._is_replay = how.replay_from_ms is not None
        self._latest: tuple[int, Frame] | None = None

    def at(self, elapsed_ms: int | None) -> Frame:
        """The frame so far into the race, or its last for None."""
        duration_ms, tick_ms = self._drawn.duration_ms, self._painter.tick_ms
        is_last = elapsed_ms is None or (self._is_replay and elapsed_ms >= duration_ms)
        tick = _LAST_TICK if is_last else min(elapsed_ms or 0, duration_ms - 1) // tick_ms
        latest = self._latest
        if latest is None or latest[0] != tick:
            shown_ms = min(tick * tick_ms, duration_ms)
            html = self._template.render(
                race=self._race,
                phase="finished" if is_last else "running",
                tick=tick,
                pace=1 if self._is_replay else self._race.pace,
                poll_url=self._poll_url,
                poll_ms=self._poll_ms,
                picture=self._painter.paint(self._race.setup, self._drawn, shown_ms),
            )
            latest = self._latest = tick, Frame(Markup(html), is_last)
        return latest[1]


class Frames:
    def __init__(self, course: Course, jinja: Environment) -> None:
        self._course = course
        self._jinja = jinja
        # The second is part of the key, so a skip reaches other watchers within one.
        self._race_in = lru_cache(RACES_REMEMBERED)(self._read_race)
        self._reel = lru_cache(RACES_REMEMBERED)(self._make_reel)

    def polled(self, race_id: str, how: Viewing) -> Frame | None:
        now_ms = self._course.now_ms()
        race = self._race_in(race_id, now_ms // 1000)
        if race is None or not race.has_started:
            # Nothing polls a race like that unless it has just started, so look again.
            race = watch.find_race(self._course, race_id)
            if race is None or not race.has_started:
                return Frame(self.of_race(race), False) if race else None
        return self._frame(race, how, race.has_finished(now_ms), now_ms)

    def _frame(self, race: Race, how: Viewing, has_finished: bool, now_ms: int) -> Frame:
        if not has_finished:
            # A replay can start at any time, so one of a running race would show its future.
            return self._reel(race.id, Viewing(how.is_slow)).at(race.elapsed_ms(now_ms))
        start_ms = how.replay_from_ms
        return self._reel(race.id, how).at(None if start_ms is None else max(0, now_ms - start_ms))

    def of_race(self, race: Race, how: Viewing = LIVE) -> Markup:
        """The frame for a page. It shows a finish only if the page's purse has been paid for it."""
        if race.has_started:
            return self._frame(race, how, race.result is not None, self._course.now_ms()).html
        painter = PAINTERS[race.game]
        picture = painter.parade(race.setup, race.tickets)
        template = self._jinja.get_template(painter.template)
        return Markup(template.render(race=race, phase="open", picture=picture))

    def _read_race(self, race_id: str, _second: int) -> Race | None:
        return watch.find_race(self._course, race_id)

    def _make_reel(self, race_id: str, how: Viewing) -> _Reel:
        race = watch.find_race(self._course, race_id)
        assert race is not None
        return _Reel(self._course, self._jinja, race, how)


def frames() -> Frames:
    return cast(Frames, current_app.extensions["frames"])
