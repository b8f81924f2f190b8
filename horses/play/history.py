"""Every bet that a player has made, and how their purses have fared."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from horses.engine.games import NIGHT, Game
from horses.play.course import Course
from horses.play.night.board import moment_of
from horses.play.table import find_purse
from horses.store import history
from horses.store.history import PastBet, Statement

CHART_POINTS = 100
_BATCH = 1000


@dataclass(frozen=True, slots=True)
class Holding:
    purse_id: int
    game: Game
    title: str
    sign: str
    opening_cents: int


@dataclass(frozen=True, slots=True)
class Record:
    """`points` has the purse after some of its races, evenly spread from the first to the last."""

    holding: Holding
    totals: Statement
    points: Sequence[Statement]


def holdings_of(course: Course, player: str | None, games: Sequence[Game]) -> list[Holding]:
    """This player's purses, with any finished race settled so that its bets show as they ended."""
    if player is None:
        return []
    holdings = [
        Holding(purse.id, game, game.title, "$", game.purse_cents)
        for game in games
        if game is not NIGHT and (purse := find_purse(course, player, game))
    ]
    with course.database.read() as connection:
        night_purses = history.night_purses(connection, player) if NIGHT in games else {}
    for purse_id, code in night_purses.items():
        terms = moment_of(course, code).night.terms
        holdings.append(Holding(purse_id, NIGHT, terms.title, terms.sign, terms.purse_cents))
    return holdings


def records_of(course: Course, holdings: Sequence[Holding]) -> list[Record]:
    records = []
    with course.database.read() as connection:
        totals = history.latest(connection, [holding.purse_id for holding in holdings])
        for holding in holdings:
            last = totals[holding.purse_id]
            numbers = {last.number * step // CHART_POINTS for step in range(CHART_POINTS + 1)}
            opening = Statement(holding.purse_id, balance_cents=holding.opening_cents)
            charted = history.numbered(connection, holding.purse_id, numbers)
            if charted:
                records.append(Record(holding, last, [opening, *charted]))
    return records


def bets_of(
    course: Course, holdings: Sequence[Holding], before: int | None, most: int
) -> list[PastBet]:
    """Newest first. Each purse is read through its own index, and the few rows are merged."""
    with course.database.read() as connection:
        found = [
            bet
            for holding in holdings
            for bet in history.bets_before(connection, holding.purse_id, before, most)
        ]
    return sorted(found, key=lambda bet: -bet.ticket.number)[:most]


def every_bet(course: Course, holdings: Sequence[Holding]) -> Iterator[PastBet]:
    before = None
    while batch := bets_of(course, holdings, before, _BATCH):
        yield from batch
        before = batch[-1].ticket.number
