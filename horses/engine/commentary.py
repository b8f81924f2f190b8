"""The call of a race. Each line is written from what has happened by the time that it starts."""

import bisect
from collections.abc import Sequence

from typing_extensions import deprecated

from horses.engine.caller import Caller
from horses.engine.draw import Draw
from horses.engine.running import Running
from horses.engine.scene import USUAL_SCENE, Scene
from horses.engine.script import Line

__all__ = ["Commentary", "Line", "call"]


class Commentary:
    def __init__(
        self,
        running: Running,
        names: Sequence[str],
        scene: Scene,
        draw: Draw,
        owners: Sequence[str] = (),
    ) -> None:
        """`owners` has a name for each horse, empty for one that is unsold, or none at all."""
        self.lines = Caller(running, names, scene, draw, owners).call()
        self._changes_ms = [line.starts_ms for line in self.lines[1:]]

    def line_at(self, elapsed_ms: int) -> Line:
        return self.lines[bisect.bisect(self._changes_ms, elapsed_ms)]


@deprecated("Use Commentary.", category=None)
def call(running: Running, names: Sequence[str], elapsed_ms: int) -> str:
    return Commentary(running, names, USUAL_SCENE, Draw("call", b"", "")).line_at(elapsed_ms).words
