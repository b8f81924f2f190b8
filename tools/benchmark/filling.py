"""Fills a database through the game's own actions, far faster than requests could."""

import random
import secrets
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from horses.engine import tote
from horses.engine.betting import Bet
from horses.engine.night import Terms
from horses.play.course import Course
from horses.play.night import setup
from horses.play.night.door import Caller
from horses.play.night.meeting import convene
from horses.play.once import Token
from horses.settings import Settings


@contextmanager
def new_course(pace: float = 1) -> Iterator[Course]:
    with tempfile.TemporaryDirectory() as folder:
        course = Course.open(Settings(Path(folder), pace=pace))
        with closing(course.database):
            yield course


def new_night(course: Course, terms: Terms) -> str:
    """From an address of its own, since each may open only so many."""
    key = secrets.token_hex(8)
    return setup.set_up(course, Caller("host", key), Token(key, ""), terms, "", "")


def random_bets(luck: random.Random, count: int) -> list[Bet]:
    pools = luck.choices(list(tote.POOLS.values()), k=count)
    return [Bet(pool.name, tuple(luck.sample(range(1, 9), pool.picks)), 100) for pool in pools]


def race_with(course: Course, tickets: int, each: int) -> tuple[str, str]:
    """A night's code, and the id of its first race, which has finished but isn't yet settled."""
    code, luck = new_night(course, Terms()), random.Random(1)
    with convene(course, code, None) as meeting:
        for number in range(tickets // each):
            guest = meeting.admit(f"Table {number}", None)
            meeting.stewards.place(meeting.race, guest, random_bets(luck, each))
        return code, meeting.stewards.start(meeting.race, "", 0).id
