"""The call of a race. It reads only where the horses are and have been."""

from collections.abc import Sequence
from typing import NamedTuple

from typing_extensions import deprecated

from horses.engine.draw import Draw
from horses.engine.running import Running, margin_words
from horses.engine.scene import USUAL_SCENE, Scene


class Line(NamedTuple):
    number: int
    words: str
    starts_ms: int
    heat: float


class Commentary:
    def __init__(self, running: Running, names: Sequence[str], scene: Scene, draw: Draw) -> None:
        self._running = running
        self._names = names

    def line_at(self, elapsed_ms: int) -> Line:
        running = self._running
        first, second = (self._names[horse - 1] for horse in running.order_at(elapsed_ms)[:2])
        if elapsed_ms < running.verdict_ms:
            return Line(1, f"It's {first} from {second}.", 0, 0.5)
        margin = margin_words(running.won_by)
        return Line(2, f"{first} wins by {margin} from {second}.", running.verdict_ms, 1)


@deprecated("Use Commentary.", category=None)
def call(running: Running, names: Sequence[str], elapsed_ms: int) -> str:
    return Commentary(running, names, USUAL_SCENE, Draw("call", b"", "")).line_at(elapsed_ms).words
