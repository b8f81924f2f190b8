"""The call of a race. Each line is written from what has happened by the time that it starts."""

import bisect
from collections.abc import Sequence

from horses.engine.broadcast.running import Running
from horses.engine.broadcast.scene import Scene
from horses.engine.commentary.commentator import Commentator
from horses.engine.commentary.script import SpokenLine
from horses.engine.draw import Draw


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
        self.lines = Commentator(running, names, scene, draw, owners).call()
        self._changes_ms = [line.starts_ms for line in self.lines[1:]]

    def line_at(self, elapsed_ms: int) -> SpokenLine:
        return self.lines[bisect.bisect(self._changes_ms, elapsed_ms)]
