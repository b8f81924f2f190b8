"""Three ways to pick a horse, each from the printed card alone."""

from collections.abc import Callable
from fractions import Fraction
from typing import NamedTuple

from horses.engine.draw import Draw
from horses.engine.solo.handicap.cards import strength
from horses.engine.solo.handicap.form import Form, FormRunner, mean_figure


def figure_for_today(form: Form, runner: FormRunner) -> Fraction:
    """Its usual figure, moved by what today's going does for it and by what the distance does."""
    going, distance = mean_figure(form.on_going(runner)), mean_figure(form.at_distance(runner))
    return going + distance - mean_figure(runner.runs)


def read_the_form(form: Form) -> FormRunner:
    """The horse whose figure for today is best for its price."""

    def worth(runner: FormRunner) -> Fraction:
        return strength(round(5 * figure_for_today(form, runner))) / runner.price.chance

    return max(form.runners, key=worth)


def stick_a_pin(form: Form) -> FormRunner:
    """It lands in the same place for everybody who plays this race."""
    page = " ".join(runner.name for runner in form.runners)
    return form.runners[Draw("pin", page.encode(), "").below(len(form.runners))]


class Strategy(NamedTuple):
    name: str
    method: str
    pick: Callable[[Form], FormRunner]


STRATEGIES = (
    Strategy("The favourite", "always the shortest price", lambda form: form.favourite),
    Strategy("A pin", "any horse, at random", stick_a_pin),
    Strategy(
        "A form reader", "the best figures in today’s conditions, for the price", read_the_form
    ),
)
