"""What the whole room may see of a night."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property

from horses.engine import night as rules
from horses.engine import tote
from horses.engine.games import NIGHT
from horses.engine.tote import Dividend, Selection
from horses.play.course import Course
from horses.play.night.meeting import NotAllowed, convene
from horses.store import bets, guests, nights, races
from horses.store.database import Connection
from horses.store.guests import Guest
from horses.store.nights import Night
from horses.store.races import Race, State

LEADERS = 10
ARRIVALS = 14
# The finish stays on the big screen this long, before the prices take its place.
LINGER_MS = 6000


class Stage(StrEnum):
    BETTING = "betting"
    CLOSED = "closed"
    RUNNING = "running"
    FINISH = "finish"
    RESULT = "result"
    CALLED_OFF = "called off"
    ENDED = "ended"


@dataclass(frozen=True, slots=True)
class Moment:
    night: Night
    race: Race
    now_ms: int

    @property
    def stage(self) -> Stage:
        race = self.race
        if self.night.has_ended:
            return Stage.ENDED
        if race.state == State.OPEN:
            return Stage.BETTING if race.takes_bets(self.now_ms) else Stage.CLOSED
        if race.ends_ms is None:
            return Stage.CALLED_OFF
        if race.state == State.RUNNING:
            return Stage.RUNNING
        return Stage.FINISH if self.now_ms < race.ends_ms + LINGER_MS * race.pace else Stage.RESULT

    def edition(self, view: str = "screen") -> int:
        """Rises whenever a view's page is out of date, by the host's hand or by the clock."""
        stage = Stage.FINISH if self.stage == Stage.RESULT and view != "screen" else self.stage
        return 1 + self.night.version * len(Stage) + list(Stage).index(stage)

    @property
    def seconds_left(self) -> int | None:
        closes_ms = self.race.closes_ms
        return None if closes_ms is None else max(0, -((self.now_ms - closes_ms) // 1000))


@dataclass(frozen=True)
class Tote:
    race: Race
    stakes: Mapping[str, Counter[Selection]]

    @property
    def total_cents(self) -> int:
        return sum(stakes.total() for stakes in self.stakes.values())

    def price(
        self, pool: str, picks: Sequence[int], adding: tote.Stakes | None = None
    ) -> int | None:
        """The probable price, once any further stakes are in the pool."""
        stakes = self.stakes[pool] + Counter(adding) if adding else self.stakes[pool]
        take = rules.take_rate(self.race.setup["take_percent"])
        return tote.probable_price(
            tote.POOLS[pool], stakes, tote.POOLS[pool].selection(picks), take
        )

    @cached_property
    def refunded_pools(self) -> set[str]:
        return {dividend.pool.name for dividend in self.dividends if dividend.is_refunded}

    @cached_property
    def dividends(self) -> list[Dividend]:
        """For each pool that took a bet, once the race is settled."""
        if self.race.result is None:
            return []
        take = rules.take_rate(self.race.setup["take_percent"])
        return [
            tote.settle(tote.POOLS[name], stakes, self.race.result["order"], take)
            for name, stakes in self.stakes.items()
            if stakes
        ]


@dataclass(frozen=True)
class Board:
    tote: Tote
    scores: Mapping[int, int]
    arrivals: Sequence[Guest]
    leaders: Sequence[tuple[int, Guest]]
    house_cents: int

    @property
    def guests(self) -> int:
        return len(self.scores)

    def lists(self, guest: Guest) -> bool:
        return any(leader.id == guest.id for _, leader in self.leaders)

    def rank_of(self, guest: Guest) -> int:
        """By the guest's own score, which may be newer than the board."""
        ahead = self.guests - bisect_right(self._ladder, guest.score_cents)
        is_behind_self = self.scores.get(guest.id, guest.score_cents) > guest.score_cents
        return 1 + ahead - is_behind_self

    @cached_property
    def _ladder(self) -> list[int]:
        return sorted(self.scores.values())


def read_tote(connection: Connection, race: Race) -> Tote:
    return Tote(race, tote.pool_stakes(bets.totals(connection, race.id)))


def ranked(leaders: Sequence[Guest]) -> list[tuple[int, Guest]]:
    """Equal scores share a rank."""
    ranks: dict[int, int] = {}
    return [(ranks.setdefault(g.score_cents, place), g) for place, g in enumerate(leaders, 1)]


def moment_of(course: Course, code: str) -> Moment:
    """Its race is settled first if it has finished."""
    now_ms = course.now_ms()
    with course.database.read() as connection:
        night = nights.find(connection, code)
        if night is None:
            raise NotAllowed
        (race,) = races.latest(connection, code, NIGHT.name, 1)
    if not race.is_due(now_ms):
        return Moment(night, race, now_ms)
    with convene(course, code, None) as meeting:
        return Moment(meeting.night, meeting.race, now_ms)


def code_of_room(course: Course, room_key: str) -> str | None:
    with course.database.read() as connection:
        night = nights.find_by_room_key(connection, room_key)
    return night.code if night else None


def read_board(course: Course, moment: Moment) -> Board:
    code, opening_cents = moment.night.code, moment.night.terms.purse_cents
    # Standings mean little while stakes are out, so they aren't read then.
    is_between = moment.race.state in (State.SETTLED, State.CALLED_OFF)
    with course.database.read() as connection:
        return Board(
            tote=read_tote(connection, moment.race),
            scores=guests.scores(connection, code),
            arrivals=guests.newest(connection, code, ARRIVALS),
            leaders=ranked(guests.leaders(connection, code, LEADERS)) if is_between else [],
            house_cents=guests.losses_cents(connection, code, opening_cents) if is_between else 0,
        )
