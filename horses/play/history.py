"""Every bet that a player has made, and how their purses have fared."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import NamedTuple

from typing_extensions import deprecated

from horses.engine.games import GAMES
from horses.engine.rules import Rules
from horses.play.course import Course
from horses.play.reading import Reading, Reporter, up_to_date
from horses.play.table import latest_races
from horses.store import handovers, history, ledger, nights
from horses.store.database import Connection
from horses.store.handovers import Tenure
from horses.store.history import PastBet, Statement
from horses.store.races import Race

CHART_POINTS = 100
_BATCH = 1000


@dataclass(frozen=True, slots=True)
class Holding:
    """Only a guest's purse has a `tenure`, and a title for each race, which may be blank."""

    purse_id: int
    game: Rules
    title: str
    sign: str
    opening_cents: int
    tenure: Tenure | None = None
    race_titles: Sequence[str] = ()

    def title_of_race(self, number: int) -> str:
        return self.race_titles[number - 1] if self.race_titles else ""


@dataclass(frozen=True, slots=True)
class Record:
    """`points` has the purse after some of its races, evenly spread from the first to the last."""

    holding: Holding
    totals: Statement
    points: Sequence[Statement]


class Past(NamedTuple):
    holdings: Sequence[Holding]
    records: Sequence[Record]
    bets: Sequence[PastBet]
    news: Sequence[object] = ()


def _races_bet_on(connection: Connection, player: str, games: Sequence[Rules]) -> list[Race]:
    names = {game.name for game in games}
    codes = {tenure.code for tenure in handovers.tenures(connection, player)}
    at_nights = [nights.latest_race(connection, code) for code in codes]
    chosen = [race for race in at_nights if race and race.game in names]
    return [*latest_races(connection, player, games), *chosen]


@contextmanager
def _holdings(
    course: Course, player: str, games: Sequence[Rules]
) -> Iterator[tuple[Reading, list[Holding]]]:
    """This player's purses, with any finished race settled so that its bets show as they ended."""
    with up_to_date(course, lambda c: _races_bet_on(c, player, games)) as reading:
        connection, _, found = reading
        holdings = [
            Holding(purse.id, game, game.title, game.sign, game.purse_cents)
            for game in games
            if (purse := ledger.find_purse(connection, player, game.name))
        ]
        played = {race.owner: GAMES[race.game] for race in found}
        for tenure in handovers.tenures(connection, player):
            if tenure.code in played and (night := nights.find(connection, tenure.code)):
                terms = night.terms.title, night.terms.chip_sign, night.terms.purse_cents
                titles = tuple(r.title for r in nights.read_card(connection, night.code).races)
                game = played[night.code]
                holdings.append(Holding(tenure.purse_id, game, *terms, tenure, titles))
        yield reading, holdings


def past_of(
    course: Course,
    player: str | None,
    games: Sequence[Rules],
    before: int | None,
    most: int,
    report: Reporter,
) -> Past:
    if player is None:
        return Past([], [], [])
    with _holdings(course, player, games) as (reading, holdings):
        records = _records(reading.connection, holdings)
        news = [report(game, reading, player) for game in games]
        return Past(holdings, records, _bets(reading.connection, holdings, before, most), news)


def holdings_of(course: Course, player: str | None, games: Sequence[Rules]) -> list[Holding]:
    if player is None:
        return []
    with _holdings(course, player, games) as (_, holdings):
        return holdings


def _records(connection: Connection, holdings: Sequence[Holding]) -> list[Record]:
    """For each purse that has won or lost a bet."""
    records = []
    totals = history.latest(connection, [holding.purse_id for holding in holdings])
    for holding in holdings:
        left_at = holding.tenure.last_statement if holding.tenure else None
        count = totals[holding.purse_id].number if left_at is None else left_at
        numbers = {count * step // CHART_POINTS for step in range(CHART_POINTS + 1)}
        charted = history.numbered(connection, holding.purse_id, numbers) if count else []
        if charted and charted[-1].bets:
            opening = Statement(holding.purse_id, balance_cents=holding.opening_cents)
            last = totals[holding.purse_id] if left_at is None else charted[-1]
            records.append(Record(holding, last, [opening, *charted]))
    return records


def _bets(
    connection: Connection, holdings: Sequence[Holding], before: int | None, most: int
) -> list[PastBet]:
    """Newest first. Each purse is read through its own index, and the few rows are merged."""
    found = []
    for holding in holdings:
        below, last = before, holding.tenure.last_ticket if holding.tenure else None
        if last is not None:
            below = min(before or last + 1, last + 1)
        found += history.bets_before(connection, holding.purse_id, below, most)
    return sorted(found, key=lambda bet: -bet.ticket.number)[:most]


def bets_of(
    course: Course, holdings: Sequence[Holding], before: int | None, most: int
) -> list[PastBet]:
    with course.database.read() as connection:
        return _bets(connection, holdings, before, most)


def every_bet(course: Course, holdings: Sequence[Holding]) -> Iterator[PastBet]:
    """A batch at a time, so that a slow download holds no transaction open."""
    before = None
    while batch := bets_of(course, holdings, before, _BATCH):
        yield from batch
        before = batch[-1].ticket.number


@deprecated("Use past_of.", category=None)
def records_of(course: Course, holdings: Sequence[Holding]) -> list[Record]:
    with course.database.read() as connection:
        return _records(connection, holdings)
