"""Where each of the Cut's horses stands, so that a board of any size fills a wide stage."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

# A crowd is a block of tiles, read like a page: this many to a line.
_TILES_ACROSS = {1000: 50, 500: 36, 250: 25, 125: 18}
# Fewer run as a pack, in id order from left to right: in this many ranks.
_RANKS = {63: 7, 31: 5, 16: 4, 8: 3, 4: 2, 2: 1, 1: 1}
# A horse is this many ranks tall, so each overlaps the legs of those behind it.
_HORSE_RANKS = 1.5

Point = tuple[float, float]


class Formation(NamedTuple):
    """The stage is `across` cells by `down`, and each of the `spots` is a cell's middle on it."""

    across: float
    down: float
    spots: Sequence[Point]  # from the top left, as fractions of the stage
    is_pack: bool

    def way_to(self, point: Point, place: int) -> tuple[int, int]:
        """From the spot with this place to the point, in percent of a cell."""
        x, y = self.spots[place]
        return round((point[0] - x) * self.across * 100), round((point[1] - y) * self.down * 100)


@cache
def formation_of(size: int) -> Formation:
    return _pack(size, _RANKS[size]) if size in _RANKS else _block(size, _TILES_ACROSS[size])


def _block(size: int, across: int) -> Formation:
    down = -(-size // across)
    spots = [((n % across + 0.5) / across, (n // across + 0.5) / down) for n in range(size)]
    return Formation(across, down, spots, is_pack=False)


def _pack(size: int, ranks: int) -> Formation:
    # Even ranks and then odd ones, which puts each horse in a gap of the rank behind.
    turns = [*range(0, ranks, 2), *range(1, ranks, 2)]
    wide, deep = size - 1 + ranks, ranks - 1 + _HORSE_RANKS
    spots = [
        ((n + ranks / 2) / wide, (turns[n % ranks] + _HORSE_RANKS / 2) / deep) for n in range(size)
    ]
    return Formation(wide / ranks, deep / _HORSE_RANKS, spots, is_pack=True)
