"""The small map of the course: a back straight, the turn, and the home straight."""

import math
from collections.abc import Sequence

from horses.engine.broadcast.running import Trip

# As templates/macros/view.jinja draws it, in hundredths of its width.
_GATE, _TURN, _POST = 93, 26, 80
_MIDDLE, _RADIUS = 24, 15
# Each horse has a lane of its own, so that no dot can hide the whole of another.
_WIDTH = 10


def _point(trip: Trip, share: float, radius: float) -> tuple[float, float]:
    start, end = trip.turn
    if share < start:
        return _GATE + (_TURN - _GATE) * share / start, _MIDDLE - radius
    if share < end:
        angle = math.pi * (share - start) / (end - start)
        return _TURN - radius * math.sin(angle), _MIDDLE - radius * math.cos(angle)
    return _TURN + (_POST - _TURN) * (min(share, 1.2) - end) / (1 - end), _MIDDLE + radius


def dots(trip: Trip, distances: Sequence[float]) -> list[tuple[float, float]]:
    """Gaps are enlarged to be seen, but not so much that a tiring horse would go backwards."""
    enlarged = min(max(1, trip.lengths / 60), 2 + trip.lengths / 400)
    front = max(distances)
    return [
        _point(
            trip,
            (front - (front - distance) * enlarged) / trip.lengths,
            _RADIUS + _WIDTH * (index / (len(distances) - 1) - 0.5),
        )
        for index, distance in enumerate(distances)
    ]
