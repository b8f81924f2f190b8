"""A player's go at a card, race by race, and their record over all cards."""

from collections.abc import Iterator, Sequence
from datetime import date, timedelta
from itertools import count
from typing import NamedTuple

from horses.engine.games import HANDICAP
from horses.engine.handicap.cards import RACES
from horses.engine.handicap.game import Handicap
from horses.engine.handicap.score import Worth
from horses.play.handicap.naming import day_at
from horses.play.slip import Slip
from horses.store import bets, races, scorecards
from horses.store.database import Connection
from horses.store.races import Race
from horses.store.scorecards import Scorecard


def rules_of(race: Race) -> Handicap:
    return HANDICAP.set_up(race.setup)


def worth_of(slip: Slip) -> Worth:
    return Worth.of(rules_of(slip.race), (ticket.bet for ticket in slip.tickets))


def slips_of(connection: Connection, scorecard: Scorecard) -> list[Slip]:
    tickets = bets.standing(connection, *scorecard.race_ids)
    found = filter(None, (races.find(connection, race_id) for race_id in scorecard.race_ids))
    return [Slip(race, [t for t in tickets if t.race_id == race.id]) for race in found]


def scored(connection: Connection, scorecard: Scorecard) -> Scorecard:
    worths = list(map(worth_of, slips_of(connection, scorecard)))
    grades = tuple(worth.grade for worth in worths)
    return scorecard._replace(score=Worth.in_all(worths).percent, grades=grades)


def scorecard_faults(connection: Connection) -> Iterator[str]:
    for stored in scorecards.all_scorecards(connection):
        name, key = f"Scorecard {stored.race_ids[0]}", (stored.attempt, stored.dealt_on)
        due = [Handicap.of(stored.card, n + 1, *key) for n in range(len(stored.race_ids))]
        if [slip.race.rules for slip in slips_of(connection, stored)] != due:
            yield f"{name}: its races aren't those of the card {stored.card}."
        elif scored(connection, stored) != stored:
            yield f"{name}: its score isn't the one that its bets give."


class Record(NamedTuple):
    """It has only first attempts. `races_today` counts those run of today's card."""

    today: str
    races_today: int = 0
    score_today: int | None = None
    streak: int = 0
    best: int | None = None
    latest: Sequence[Scorecard] = ()


def _streak(days: set[str], today: str) -> int:
    """A streak that reached yesterday still stands."""
    last = date.fromisoformat(today) - timedelta(today not in days)
    return next(back for back in count() if str(last - timedelta(back)) not in days)


def read_record(connection: Connection, player: str, now_ms: int, most: int = 0) -> Record:
    """With at `most` so many of the latest scorecards."""
    today = day_at(now_ms)
    first = scorecards.at_card(connection, player, today, attempt=1)
    run = [slip for slip in slips_of(connection, first) if slip.race.result] if first else []
    return Record(
        today=today,
        races_today=len(run),
        score_today=first.score if first and len(run) == RACES else None,
        streak=_streak(scorecards.days_played(connection, player), today),
        best=scorecards.best_score(connection, player),
        latest=scorecards.counted(connection, player, most),
    )
