"""What a race's weights showed, once it is over."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from horses.engine.betting import Bet, Offer
from horses.engine.solo.handicap.form import FormRunner
from horses.engine.solo.handicap.game import Handicap
from horses.engine.solo.handicap.reading import STRATEGIES, Strategy
from horses.engine.solo.handicap.reasons import reason
from horses.engine.solo.handicap.score import Worth
from horses.engine.text.money import DOLLAR

STRATEGY_STAKE_CENTS = 10 * DOLLAR


class Judgement(NamedTuple):
    """`worth` is that of a bet on it to win. `placed` is what a bet on a place is offered."""

    runner: FormRunner
    place: int
    chance: Fraction
    placed: Offer
    worth: Worth
    reason: str
    picked_by: Sequence[str]

    @property
    def place_needs(self) -> Fraction:
        """The chance of a place at which its price would be fair."""
        return Fraction(self.placed.stake_cents, self.placed.payout_cents)


def judge(rules: Handicap, order: Sequence[int]) -> list[Judgement]:
    """The best value comes first."""
    judged, picks = [], {each.name: each.pick(rules.form) for each in STRATEGIES}
    for runner in rules.form.runners:
        # At its offer's own stake nothing is lost to rounding.
        offer = rules.offer_on(Bet("win", (runner.number,), DOLLAR))
        worth = Worth(offer.stake_cents, offer.expects(offer.stake_cents))
        why = reason(rules.form, runner, worth.grade)
        place, fans = order.index(runner.number) + 1, [n for n in picks if picks[n] == runner]
        placed = rules.offer_on(Bet("place", (runner.number,), DOLLAR))
        judged.append(Judgement(runner, place, offer.chance, placed, worth, why, fans))
    return sorted(judged, key=lambda each: -each.chance / each.runner.price.chance)


def try_out(
    strategy: Strategy, races: Sequence[tuple[Handicap, Sequence[int]]]
) -> tuple[list[Worth], int]:
    """What its bets to win were worth, and what they paid. Each race has its finishing order."""
    worths, paid_cents = [], 0
    for rules, order in races:
        bet = Bet("win", (strategy.pick(rules.form).number,), STRATEGY_STAKE_CENTS)
        worths.append(Worth.of(rules, [bet]))
        paid_cents += rules.offer_on(bet).pays(bet.stake_cents) if order[0] in bet.picks else 0
    return worths, paid_cents
