"""Calls a race from the off to the result, and never looks ahead.

With breath for a line, the caller looks at the field and says the best thing that is true, that
looks like staying true, and that there is time for.
"""

import itertools
from collections.abc import Sequence

from horses.engine.draw import Draw
from horses.engine.glance import Glance
from horses.engine.notebook import Notebook, Remark
from horses.engine.running import GALLOP, Running, margin_words
from horses.engine.scene import Scene
from horses.engine.script import (
    LONGEST_CAPTION,
    Line,
    Script,
    Wording,
    gap_words,
    ms_to_say,
    place_words,
)

_PAUSE_MS = 150
_LONGEST_LINE_MS = 4700
_LONGEST_BURST_MS = 2400
_CUE_MS = 1000
# In a race this long, every horse is named before the last few seconds, whatever else is left out.
_ROLL_CALL_MS = 40_000
_KEPT_FOR_THE_POST_MS = 3000
_EASY_WIN_LENGTHS = 3
_LEAST = {"place": 0, "gap": 0.4, "back": 1.75}


def _measure(seen: Glance, horses: Sequence[int]) -> dict[str, float]:
    found = {"place": seen.place(horses[0]), "back": seen.back(horses[0])} if horses else {}
    return found | {"gap": seen.gap(*horses[:2])} if horses[1:] else found


def _facts(seen: Glance, remark: Remark) -> dict[str, str]:
    """The figures that are worth giving, in words."""
    facts = {
        fact: place_words(int(figure)) if fact == "place" else gap_words(figure)
        for fact, figure in _measure(seen, remark.horses).items()
        if figure > _LEAST[fact]
    }
    facts |= {"was": place_words(remark.was)} if remark.was else {}
    return facts | {"furlongs": remark.cue.furlongs} if remark.cue else facts


def _will_keep(seen: Glance, remark: Remark, wording: Wording) -> bool:
    """Whether it will still be true when it has been said, if every horse keeps its speed."""
    later = seen.after(wording.takes_ms + _PAUSE_MS)
    now, then = _measure(seen, remark.horses), _measure(later, remark.horses)
    return later.bears_out(remark.topic, remark.horses) and all(
        abs(then[fact] - figure) < (1 if fact == "place" else 0.3 + figure / 5)
        for fact, figure in now.items()
        if f"{{{fact}}}" in wording.phrasings[-1].lower()
    )


class Caller:
    def __init__(self, running: Running, names: Sequence[str], scene: Scene, draw: Draw) -> None:
        self._running, self._scene, self._draw = running, scene, draw
        self._script, self._notebook = Script(names, draw), Notebook(running, scene)
        self._is_sprint = running.furlongs < 3
        self._owed_ms: dict[int, int] = {}
        if running.duration_ms >= _ROLL_CALL_MS:
            self._owed_ms = {n: ms_to_say(f"There goes {name}") for n, name in enumerate(names, 1)}

    def call(self) -> list[Line]:
        is_scenic = not self._is_sprint and self._draw.below(3) == 0
        self._announce(Remark(f"off_{self._scene.light}" if is_scenic else "off"), 0, 0.6)
        ms = self._script.ends_ms
        while ms < self._running.post_ms:
            ms = self._look(ms)
        self._call_the_result()
        return self._script.lines

    def _look(self, ms: int) -> int:
        """Says a line if there is one to say. Returns when to look again."""
        running, script = self._running, self._script
        seen = Glance.at(running, ms)
        to_go = running.lengths - seen.front
        post_in_ms = 0.96 * seen.ms_to(running.lengths) if to_go < 30 else 1000 * to_go / GALLOP
        spare_ms = max(0, post_in_ms - _KEPT_FOR_THE_POST_MS - sum(self._owed_ms.values()))
        is_urgent = self._is_sprint or seen.front > self._notebook.finish_from
        pause_ms = 0 if is_urgent or spare_ms < 3000 else running.duration_ms // 250

        owed = [horse for horse in seen.order if horse in self._owed_ms]
        best_first = self._notebook.worth_saying(seen, ms), self._notebook.roll_call(seen, owed)
        for remark in itertools.chain(*best_first):
            topic, horses, cue, _ = remark
            if not seen.bears_out(topic, horses):
                continue
            burst_ms = _LONGEST_BURST_MS + (_CUE_MS if cue else 0)
            longest_ms = min(post_in_ms, burst_ms if is_urgent else _LONGEST_LINE_MS)
            for wording in script.wordings(topic, horses, _facts(seen, remark), cue and cue.topic):
                paid_ms = sum(self._owed_ms.get(horse, 0) for horse in wording.named)
                limit_ms = min(longest_ms, spare_ms + paid_ms) if self._owed_ms else longest_ms
                fits = wording.takes_ms <= limit_ms and len(wording.words) <= LONGEST_CAPTION
                if fits and _will_keep(seen, remark, wording):
                    self._say(remark, wording, ms, seen)
                    return script.ends_ms + pause_ms
        return ms + _PAUSE_MS

    def _say(self, remark: Remark, wording: Wording, ms: int, seen: Glance) -> None:
        heat = 0.2 + 0.65 * (seen.front / self._running.lengths) ** 3
        self._script.add(wording, ms, round(heat + 0.15 * wording.words.endswith("!"), 2))
        self._notebook.note(remark, wording.named)
        for horse in wording.named:
            self._owed_ms.pop(horse, None)

    def _call_the_result(self) -> None:
        running = self._running
        first, second, _ = first_three = running.order[:3]
        placed_ms = running.verdict_ms
        while len(running.placed_at(placed_ms)) < 3 and placed_ms < running.duration_ms:
            placed_ms = min(placed_ms + _PAUSE_MS, running.duration_ms)
        # The result must be up in time to be read, and may be spoken on after the end.
        result_by_ms = max(placed_ms, running.duration_ms - 2500)

        topic = "wins_easily" if running.won_by > _EASY_WIN_LENGTHS else "wins"
        if running.is_close:
            topic, verdict_ms = "verdict", running.verdict_ms
            self._announce(Remark("photo"), running.post_ms, 1, verdict_ms)
            self._announce(Remark("waiting", sorted([first, second])), 0, 0.5, verdict_ms)
            self._announce(Remark("suspense"), 0, 0.3, verdict_ms)
        self._announce(Remark(topic, [first]), running.verdict_ms, 1, running.duration_ms - 300)
        is_told = self._script.lines[-1].starts_ms >= running.verdict_ms
        was = running.order_at(running.racing_ms // 2).index(first) + 1
        if was > max(3, len(running.order) // 2) or was == 1:
            story = Remark("from_behind" if was > 1 else "from_the_front", was=was)
            self._announce(story, running.verdict_ms, 0.8, result_by_ms)
        self._announce(Remark("result", first_three), placed_ms, 0.6 if is_told else 1)

    def _announce(self, remark: Remark, from_ms: int, heat: float, by_ms: float = 1e9) -> None:
        """Says it as soon as may be, unless it wouldn't be over in time."""
        starts_ms = max(from_ms, self._script.ends_ms)
        facts = {"gap": margin_words(self._running.won_by)} if remark.topic == "result" else {}
        facts |= {"was": place_words(remark.was)} if remark.was else {}
        wordings = self._script.wordings(remark.topic, remark.horses, facts)
        if timely := [wording for wording in wordings if starts_ms + wording.takes_ms <= by_ms]:
            neatest = min(timely, key=lambda wording: max(len(wording.words), LONGEST_CAPTION))
            self._script.add(neatest, starts_ms, heat)
