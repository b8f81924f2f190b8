"""The arcade's track at one moment, as the plain data that a frame's template draws.

A picture holds only what has happened by that moment, so a frame can't give the rest away.
"""

from collections.abc import Sequence
from typing import NamedTuple


class TrackRunner(NamedTuple):
    number: int
    name: str
    silks: str
    progress: float = 0
    place: int | None = None


class Track(NamedTuple):
    """`photo` has the horses of a close finish, where they were as the winner met the post."""

    runners: Sequence[TrackRunner]
    call: str
    photo: Sequence[TrackRunner] = ()
