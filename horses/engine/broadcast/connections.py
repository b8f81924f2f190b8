"""The people behind a horse, whom a race card names beside it."""

from msgspec import Struct

from horses.engine.broadcast.silks import Silks


class Connections(Struct, frozen=True, omit_defaults=True):
    owner: str = ""
    jockey: str = ""
    silks: Silks | None = None
