"""Why a horse was good value or wasn't, in a sentence that can be checked against its form."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from horses.engine.solo.handicap.form import Form, FormRunner, PastRun, mean_figure
from horses.engine.solo.handicap.score import Grade

# Means that differ by less than this many points could well be noise.
_TELLING = 2
_UNDERRATED = "the bookmaker simply underrated it"


class Clue(NamedTuple):
    """A horse's two runs in one of today's conditions, against its other four."""

    where: str
    runs: Sequence[PastRun]
    others: Sequence[PastRun]

    @property
    def lift(self) -> Fraction:
        return mean_figure(self.runs) - mean_figure(self.others)

    def __str__(self) -> str:
        marked, others = ([run.figure for run in runs] for runs in (self.runs, self.others))
        figures = " and ".join(map(str, sorted(marked, reverse=True)))
        if min(marked) > max(others):
            return f"its two best figures, {figures}, were {self.where}"
        if max(marked) < min(others):
            return f"its two worst figures, {figures}, were {self.where}"
        points = int(abs(self.lift) + Fraction(1, 2))
        better = "better" if self.lift > 0 else "worse"
        return f"it ran {figures} {self.where}, on average {points} {better} than elsewhere"


def _clues(form: Form, runner: FormRunner) -> list[Clue]:
    """The one that is worst for it comes first."""
    found = {
        f"on {form.going} ground": form.on_going(runner),
        f"over {form.distance.words}": form.at_distance(runner),
    }
    clues = [
        Clue(where, runs, [run for run in runner.runs if run not in runs])
        for where, runs in found.items()
    ]
    return sorted(clues, key=lambda clue: clue.lift)


def reason(form: Form, runner: FormRunner, grade: Grade) -> str:
    """It says so when the form misled, since a reader who is always right would learn nothing."""
    worse, better = _clues(form, runner)
    has_plus, has_minus = better.lift >= _TELLING, worse.lift <= -_TELLING
    if has_plus and has_minus:
        first, second = (worse, better) if grade == Grade.GOOD else (better, worse)
        words = f"mixed signs: {first}, but {second}"
    elif has_plus:
        both = f"{better}, and {worse}" if worse.lift >= _TELLING else str(better)
        words = both if grade == Grade.GOOD else f"{better}, but its price allowed for that"
    elif has_minus:
        both = f"{worse}, and {better}" if better.lift <= -_TELLING else str(worse)
        words = f"{_UNDERRATED}, though {worse}" if grade == Grade.GOOD else both
    elif grade == Grade.GOOD:
        words = f"{_UNDERRATED}, though its marked figures were much like its others"
    else:
        words = "its marked figures were much like its others, so there was no edge to find"
    return f"{words[0].upper()}{words[1:]}."
