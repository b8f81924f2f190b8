"""A player's scores, card after card, for History."""

from collections.abc import Sequence
from typing import NamedTuple

from horses.play.solo.handicap.scoring import SkillRecord
from horses.store.solo.scorecards import Scorecard
from horses.web.common import charts
from horses.web.common.charts import Axis, Grid
from horses.web.solo.handicap.view_models import title_of

CARDS_CHARTED = 100
_AVERAGED = 5
_LEVEL = 100


class Skill(NamedTuple):
    """`cards` is newest first. `recent` is the mean of the last `averaged` scores."""

    record: SkillRecord
    cards: Sequence[tuple[str, Scorecard]]
    averaged: int
    recent: int | None
    grid: Grid
    line: str
    dots: Sequence[tuple[float, float]]
    level: float

    @classmethod
    def of(cls, record: SkillRecord) -> "Skill | None":
        if not record.latest:
            return None
        scores = [each.score for each in reversed(record.latest) if each.score is not None]
        last, numbers = scores[-_AVERAGED:], range(1, len(scores) + 1)
        x, y = Axis.covering(max(len(scores), 2), exactly=True), Axis.covering(max([*scores, 140]))
        return cls(
            record=record,
            cards=[(title_of(each.card), each) for each in record.latest],
            averaged=len(last),
            recent=sum(last) // len(last) if last else None,
            grid=Grid.of(x, y),
            line=charts.points(x, y, numbers, scores),
            dots=[(x.at(number), y.down_at(score)) for number, score in enumerate(scores, 1)],
            level=y.down_at(_LEVEL),
        )
