"""Keeps crawlers from growing the database: counts new players, and forgets idle ones."""

from horses.play.course import Course
from horses.play.limits import NEW_PLAYERS
from horses.store import attempts, visitors

FORGET_AFTER_MS = 30 * 24 * 3600 * 1000
# More than the visits that one player can add, so the clearing keeps up with no job of its own.
_FORGOTTEN_AT_A_TIME = 6


def admit(course: Course, address: str) -> None:
    """Call this before giving a browser a new identity."""
    now_ms = course.now_ms()
    with course.database.write(address) as connection:
        NEW_PLAYERS.check(connection, address, now_ms)
        NEW_PLAYERS.record(connection, address, now_ms)
        attempts.clear_ended(connection, now_ms)
    forget_visitors(course, _FORGOTTEN_AT_A_TIME)


def forget_visitors(course: Course, most: int | None = None) -> None:
    with course.database.read() as connection:
        due = visitors.before(connection, course.now_ms() - FORGET_AFTER_MS, most)
    for visit in due:
        with course.database.write(visit.owner) as connection:
            visitors.close(connection, visit)
