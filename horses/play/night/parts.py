"""What part a browser has in a night."""

from typing import NamedTuple

from horses.play.course import Course
from horses.store import guests, helpers, nights


class Part(NamedTuple):
    is_host: bool
    is_helper: bool
    is_guest: bool
    was_removed: bool


def part_in(course: Course, code: str, player: str) -> Part:
    with course.database.read() as connection:
        guest = guests.of_player(connection, code, player)
        return Part(
            is_host=nights.is_host(connection, code, player),
            is_helper=helpers.is_helper(connection, code, player),
            is_guest=guest is not None and not guest.is_removed,
            was_removed=guest is not None and guest.is_removed,
        )
