"""Each go that a player has had at a Handicap card."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from sqlalchemy import Connection, Select, delete, func, insert, select

from horses.engine.solo.handicap.cards import RACES
from horses.engine.solo.handicap.score import RACES_FOR_A_BEST, Grade
from horses.store.races import RaceState
from horses.store.schema import races, scorecards


class Scorecard(NamedTuple):
    """It is written at each off, so its score is a secret until that race has finished."""

    player: str
    card: str
    attempt: int
    dealt_on: str
    race_ids: Sequence[str] = ()
    score: int | None = None
    grades: Sequence[Grade] = ()

    @property
    def is_full(self) -> bool:
        return len(self.race_ids) == RACES


_ALL = select(*scorecards.c[Scorecard._fields])


def _read(row: Sequence[Any]) -> Scorecard:
    stored = Scorecard(*row)
    grades = tuple(map(Grade, str(stored.grades).split(",")))
    return stored._replace(race_ids=tuple(str(stored.race_ids).split()), grades=grades)


def put(connection: Connection, scorecard: Scorecard) -> None:
    key = {name: getattr(scorecard, name) for name in ("player", "card", "attempt")}
    connection.execute(delete(scorecards).filter_by(**key))
    ids = scorecard.race_ids
    lists = {"race_ids": " ".join(ids), "grades": ",".join(scorecard.grades)}
    row = scorecard._asdict() | lists | {"races": len(ids), "last_race_id": ids[-1]}
    connection.execute(insert(scorecards), row)


def at_card(connection: Connection, player: str, card: str, attempt: int = 0) -> Scorecard | None:
    """With no `attempt`, the latest."""
    query = _ALL.filter_by(player=player, card=card, **({"attempt": attempt} if attempt else {}))
    row = connection.execute(query.order_by(scorecards.c.attempt.desc()).limit(1)).first()
    return _read(row) if row else None


def _finished(query: Select[Any], player: str) -> Select[Any]:
    return query.join_from(scorecards, races, races.c.id == scorecards.c.last_race_id).where(
        scorecards.c.player == player,
        scorecards.c.races == RACES,
        races.c.state == RaceState.SETTLED,
    )


def _counted(query: Select[Any], player: str) -> Select[Any]:
    """Only a first attempt's score counts."""
    return _finished(query, player).where(scorecards.c.attempt == 1)


def counted(connection: Connection, player: str, most: int) -> list[Scorecard]:
    """Newest first."""
    query = _counted(_ALL, player).order_by(races.c.number.desc()).limit(most)
    return list(map(_read, connection.execute(query)))


def best_score(connection: Connection, player: str) -> int | None:
    too_many_watched = "%" + f"{Grade.NO_BET}%" * (RACES - RACES_FOR_A_BEST + 1)
    query = select(func.max(scorecards.c.score)).where(~scorecards.c.grades.like(too_many_watched))
    return connection.execute(_counted(query, player)).scalar()


def days_played(connection: Connection, player: str) -> dict[str, str]:
    """Those whose own card the player began on the day, and finished, each with its first race."""
    query = _finished(select(scorecards.c.card, scorecards.c.race_ids), player)
    on_the_day = query.where(scorecards.c.card == scorecards.c.dealt_on)
    rows = connection.execute(on_the_day.order_by(scorecards.c.attempt))
    return {row.card: row.race_ids.split()[0] for row in rows}


def all_scorecards(connection: Connection) -> list[Scorecard]:
    return list(map(_read, connection.execute(_ALL)))
