"""The three buttons of Lanes."""

from horses.engine import lanes
from horses.engine.betting import Order
from horses.engine.games import LANES
from horses.play import solo
from horses.play.course import Course
from horses.play.once import Token
from horses.play.seat import UNSEEN, Off, Seen, take_seat


def buy_line(course: Course, player: str, commitment: str, token: Token | None = None) -> None:
    """The button is meant to be tapped quickly, so a token is one tap's, and may be left out."""
    with take_seat(course, player, LANES, token) as seat:
        seat.check_open(commitment)
        seat.take(Order.of(lanes.make_line(len(seat.slip()))))


def race(course: Course, player: str, token: Token, off: Off, seen: Seen = UNSEEN) -> None:
    solo.start(course, player, LANES, token, off, seen)


def reset(course: Course, player: str, token: Token, seen: Seen = UNSEEN) -> str | None:
    """Returns the id of the race that it had to settle first, if any."""
    with take_seat(course, player, LANES, token) as seat:
        settled = seat.race.id if seat.is_running else None
        if settled:
            seat.check_slip(seen)
            seat.settle()
        seat.clear_slip(seen)
        seat.parade()
    return settled
