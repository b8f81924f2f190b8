"""A player's go at a card, race by race, and their record over all cards."""

from collections.abc import Iterator, Mapping, Sequence
from datetime import date, datetime, timedelta, tzinfo
from typing import NamedTuple
from zoneinfo import ZoneInfo

from msgspec.structs import replace

from horses.engine.registry import HANDICAP
from horses.engine.solo.handicap.cards import RACES
from horses.engine.solo.handicap.game import Handicap
from horses.engine.solo.handicap.score import Worth
from horses.play.slip import Slip
from horses.play.solo.handicap.naming import day_at, next_day_ms
from horses.store import bets, races
from horses.store.database import Connection
from horses.store.races import Race
from horses.store.solo import scorecards
from horses.store.solo.scorecards import Scorecard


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
        if [replace(rules_of(s.race), zone="UTC") for s in slips_of(connection, stored)] != due:
            yield f"{name}: its races aren't those of the card {stored.card}."
        elif scored(connection, stored) != stored:
            yield f"{name}: its score isn't the one that its bets give."


class SkillRecord(NamedTuple):
    """Its scores are of first attempts. `races_today` counts those run of today's card.

    `was_early` is for a player who had that go before the day, and hasn't yet played on it.
    `owed` is the day of a card that was begun in time, and must be finished for `streak` to stand.
    """

    today: str
    races_today: int
    score_today: int | None
    was_early: bool
    next_card: datetime
    wait_ms: int
    streak: int
    owed: date | None
    best: int | None
    latest: Sequence[Scorecard]

    @property
    def is_done(self) -> bool:
        return self.races_today == RACES and not self.was_early


def _streak(connection: Connection, days: Mapping[str, str], today: str, zone: tzinfo) -> int:
    """A streak that reached yesterday still stands, and so does one that a move east has split.

    Fly from Los Angeles to Sydney, and Thursday's card turns out to have been played on Friday.
    """

    def begun(day: str) -> datetime:
        race = races.find(connection, days[day])
        assert race
        return datetime.fromtimestamp((race.starts_ms or 0) // 1000, ZoneInfo(rules_of(race).zone))

    later = today
    for streak, day in enumerate(sorted(days, reverse=True)):
        missed = date.fromisoformat(later) - date.fromisoformat(day) - timedelta(1)
        if missed.days > 0:
            then, next_zone = begun(day), begun(later).tzinfo if later in days else zone
            if then.astimezone(next_zone).date() - then.date() < missed:
                return streak
        later = min(day, today)
    return len(days)


def _is_begun_on_its_day(connection: Connection, player: str, card: str) -> bool:
    """A bet on its first race is enough, since that card is then left in place at midnight."""
    if scorecard := scorecards.at_card(connection, player, card):
        return scorecard.dealt_on == card
    return any(
        race.tickets and rules_of(race).card == rules_of(race).dealt_on == card
        for race in races.latest(connection, player, HANDICAP.name, 1)
    )


def _streak_in_reach(
    connection: Connection, player: str, days: Mapping[str, str], today: str, zone: tzinfo
) -> tuple[int, date | None]:
    """With the days before an unfinished card that breaks it, and that card's day."""
    streak, gap = _streak(connection, days, today, zone), date.fromisoformat(today) - timedelta(1)
    while gap.isoformat() in days:
        gap -= timedelta(1)
    card = gap.isoformat()
    before = {day: race_id for day, race_id in days.items() if day < card}
    if before and streak == len(days) - len(before):
        at_stake = _streak(connection, before, card, zone)
        if at_stake and _is_begun_on_its_day(connection, player, card):
            return streak + at_stake, gap
    return streak, None


def read_record(
    connection: Connection, player: str, now_ms: int, zone: tzinfo, most: int = 0
) -> SkillRecord:
    """With at `most` so many of the latest scorecards."""
    today, tomorrow_ms = day_at(now_ms, zone), next_day_ms(now_ms, zone)
    days = scorecards.days_played(connection, player)
    first = scorecards.at_card(connection, player, today, attempt=1)
    run = [slip for slip in slips_of(connection, first) if slip.race.result] if first else []
    streak, owed = _streak_in_reach(connection, player, days, today, zone)
    return SkillRecord(
        today=today,
        races_today=len(run),
        score_today=first.score if first and len(run) == RACES else None,
        was_early=len(run) == RACES and today not in days,
        next_card=datetime.fromtimestamp(tomorrow_ms // 1000, zone),
        wait_ms=tomorrow_ms - now_ms,
        streak=streak,
        owed=owed,
        best=scorecards.best_score(connection, player),
        latest=scorecards.counted(connection, player, most),
    )
