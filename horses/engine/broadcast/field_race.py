"""A race of numbered horses, shown as a broadcast."""

from collections.abc import Sequence
from functools import cached_property

from horses.engine.betting import Result
from horses.engine.broadcast import picture
from horses.engine.broadcast.connections import Connections
from horses.engine.broadcast.picture import Broadcast
from horses.engine.broadcast.running import Running, Trip, check_field
from horses.engine.broadcast.scene import USUAL_SCENE, Scene
from horses.engine.commentary.call import Commentary
from horses.engine.draw import Draw

USUAL_DURATION_MS = 12_000
# The ground goes by so fast that a coarser tick would make it surge.
TICK_MS = 25


def ready_set_go(draw: Draw, horses: int) -> list[int]:
    """The finishing order."""
    check_field(horses)
    return draw.shuffle(horses)


def in_the_gate(
    names: Sequence[str],
    scene: Scene = USUAL_SCENE,
    duration_ms: int = USUAL_DURATION_MS,
    connections: Sequence[Connections] = (),
    furlongs: int | None = None,
) -> Broadcast:
    return picture.at_the_gate(scene, Trip(duration_ms, furlongs), names, connections)


def tell_finish(result: Result) -> str:
    return f"the order {', '.join(map(str, result['order']))}"


class FieldRace:
    duration_ms: int = USUAL_DURATION_MS

    def __init__(
        self,
        draw: Draw,
        horses: int,
        names: Sequence[str] = (),
        scene: Scene = USUAL_SCENE,
        duration_ms: int | None = None,
        connections: Sequence[Connections] = (),
        furlongs: int | None = None,
        *,
        order: Sequence[int] = (),
        styles: Sequence[int] = (),
    ) -> None:
        """With no `order`, one is drawn with equal chances. `styles` are as `tactics` has them."""
        self.order = list(order) or ready_set_go(draw, horses)
        self._furlongs, self._styles = furlongs, styles
        self.duration_ms = duration_ms or self.duration_ms
        self._seed = bytes(draw.below(256) for _ in range(16))
        self._scene, self._connections = scene, connections
        self._names = names or [f"Horse {number}" for number in range(1, horses + 1)]

    @property
    def result(self) -> Result:
        return {"order": self.order}

    # These are drawn only for a race that is watched. Each has a draw of its own, so it is the
    # same whichever thread asks first.
    @cached_property
    def running(self) -> Running:
        draw = Draw("running", self._seed, "")
        return Running(draw, self.order, self.duration_ms, self._furlongs, self._styles)

    @cached_property
    def _commentary(self) -> Commentary:
        draw, owners = Draw("call", self._seed, ""), [each.owner for each in self._connections]
        return Commentary(self.running, self._names, self._scene, draw, owners)

    def picture_at(self, elapsed_ms: int, lag_ms: int = 0) -> Broadcast:
        return picture.on_air(
            self._scene,
            self.running,
            self._names,
            self._commentary,
            elapsed_ms,
            lag_ms,
            self._connections,
        )
