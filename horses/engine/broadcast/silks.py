"""A jockey's silks. Each pattern is drawn in templates/macros/horse.html."""

import zlib

from msgspec import Struct

from horses.engine.refusal import Refusal

PATTERNS = ("hoops", "stripes", "sash", "chevrons", "spots", "quarters", "diamond", "star")
COLOURS = (
    *("red", "white", "blue", "yellow", "green", "black"),
    *("orange", "pink", "turquoise", "purple", "grey", "lime"),
)
# What goes with each of those on the saddle cloths, which have the same colours in turn.
_CLOTH_TRIMS = (
    *("white", "black", "white", "black", "white", "yellow"),
    *("black", "black", "black", "white", "red", "black"),
)


class Silks(Struct, frozen=True):
    colour: str
    trim: str
    pattern: str

    def __str__(self) -> str:
        """`red, white hoops`, as a race card has it."""
        return f"{self.colour}, {self.trim} {self.pattern}"


def usual_silks(number: int, name: str) -> Silks:
    """For a horse whose owner chose none: the colours of its saddle cloth."""
    cloth = (number - 1) % len(COLOURS)
    pattern = PATTERNS[zlib.crc32(name.encode()) % len(PATTERNS)]
    return Silks(COLOURS[cloth], _CLOTH_TRIMS[cloth], pattern)


def check_silks(silks: Silks, field: str = "silks") -> None:
    if not {silks.colour, silks.trim} <= set(COLOURS) or silks.pattern not in PATTERNS:
        raise Refusal("Choose the silks' two colours and their pattern from the lists.", field)
    if silks.colour == silks.trim:
        raise Refusal("Choose two different colours, or the pattern won't show.", field)
