"""The Handicap's page as plain data. Whatever rests on a race's weights waits for its finish."""

from collections.abc import Sequence
from datetime import date
from typing import NamedTuple

from flask import session

from horses.engine.betting import Bet
from horses.engine.night.british import EACH_WAY
from horses.engine.solo.handicap.cards import RACES
from horses.engine.solo.handicap.game import RACE_LIMIT_CENTS, Handicap
from horses.engine.solo.handicap.prices import PLACE_PART
from horses.engine.solo.handicap.reading import STRATEGIES, Strategy
from horses.engine.solo.handicap.score import RACES_FOR_A_BEST, Grade, Worth
from horses.engine.solo.handicap.verdict import STRATEGY_STAKE_CENTS, judge, try_out
from horses.engine.text.money import DOLLAR
from horses.play.slip import Placed, Slip
from horses.play.solo.handicap.dealing import Sitting
from horses.play.solo.handicap.scoring import rules_of, worth_of
from horses.web.common.context import public_address


def title_of(card: str) -> str:
    if card.isalpha():
        return f"Card “{card}”"
    day = date.fromisoformat(card)
    return f"The card of {day.day} {day:%B %Y}"


class ScoredBetView(NamedTuple):
    """`pays_cents` is for a win, and `placed_cents` for second or third.

    `worths_cents` are in all, for the win and for the place, rounded so that they add up.
    """

    ticket: int
    horse: int
    is_each_way: bool
    stake_cents: int
    staked_cents: int
    pays_cents: int
    placed_cents: int
    paid_cents: int
    worth: Worth | None
    worths_cents: tuple[int, int, int] | None

    @classmethod
    def of(cls, placed: Placed, rules: Handicap, is_settled: bool) -> "ScoredBetView":
        bets = [ticket.bet for ticket in placed.tickets]
        pays = [rules.offer_on(bet).pays(bet.stake_cents) for bet in bets]
        worth = Worth.of(rules, bets)
        in_all, win = round(worth.expected_cents), round(Worth.of(rules, bets[:1]).expected_cents)
        return cls(
            ticket=placed.tickets[0].number,
            horse=placed.order.picks[0],
            is_each_way=placed.order.kind == EACH_WAY,
            stake_cents=bets[0].stake_cents,
            staked_cents=sum(bet.stake_cents for bet in bets),
            pays_cents=sum(pays),
            placed_cents=sum(pays[1:]),
            paid_cents=placed.payout_cents,
            worth=worth if is_settled else None,
            worths_cents=(in_all, win, in_all - win) if is_settled else None,
        )


class StrategyLine(NamedTuple):
    """One way of playing a card: the player's own, or a strategy's."""

    name: str
    method: str
    grades: Sequence[Grade]
    score: int | None
    net_cents: int


class Summing(NamedTuple):
    """A finished card. Its net is `skill_cents` plus `luck_cents`."""

    title: str
    is_first: bool
    own: StrategyLine
    strategies: Sequence[StrategyLine]
    staked_cents: int
    skill_cents: int
    luck_cents: int
    boast: str

    @classmethod
    def of(cls, run: Sequence[Slip]) -> "Summing":
        rules, paid_cents = rules_of(run[0].race), sum(slip.paid_cents for slip in run)
        worths = list(map(worth_of, run))
        staked_cents, expected = Worth.in_all(worths)
        own = _line("You", "", worths, paid_cents)
        races = [(rules_of(slip.race), slip.race.finishing_order) for slip in run]

        def line_of(strategy: Strategy) -> StrategyLine:
            return _line(strategy.name, strategy.method, *try_out(strategy, races))

        words = [
            f"The Handicap {rules.card}",
            "".join(grade.square for grade in own.grades),
            "no bets" if own.score is None else f"score {own.score}",
            *(["(not a first go)"] if rules.attempt > 1 else []),
            public_address("solo.page", game=rules.name, card=rules.card),
        ]
        return cls(
            title=title_of(rules.card),
            is_first=rules.attempt == 1,
            own=own,
            strategies=list(map(line_of, STRATEGIES)),
            staked_cents=staked_cents,
            skill_cents=round(expected) - staked_cents,
            luck_cents=paid_cents - round(expected),
            boast=" ".join(words),
        )


def _line(name: str, method: str, worths: Sequence[Worth], paid_cents: int) -> StrategyLine:
    total = Worth.in_all(worths)
    grades = [worth.grade for worth in worths]
    return StrategyLine(name, method, grades, total.percent, paid_cents - total.staked_cents)


class InvitationView(NamedTuple):
    card: str
    title: str
    races_run: int
    summing: Summing | None


def _summing(run: Sequence[Slip]) -> Summing | None:
    return Summing.of(run) if len(run) == RACES else None


def details(state: Sitting) -> dict[str, object]:
    rules, order = rules_of(state.shown.race), state.shown.race.finishing_order
    form, worths, invited = rules.form, list(map(worth_of, state.run)), state.invitation
    room_cents = RACE_LIMIT_CENTS - state.current.staked_cents
    return {
        "card": rules.card,
        "card_title": title_of(rules.card),
        "number": rules.number,
        "races": RACES,
        "races_for_a_best": RACES_FOR_A_BEST,
        "is_first": rules.attempt == 1,
        "sheet": form,
        "dollar_pays": [
            [
                rules.offer_on(Bet(kind, (each.number,), DOLLAR)).pays(DOLLAR)
                for kind in ("win", "place")
            ]
            for each in form.runners
        ],
        "bets": [ScoredBetView.of(placed, rules, bool(order)) for placed in state.orders],
        "winner": form.runners[order[0] - 1] if order else None,
        "judged": judge(rules, order) if order else [],
        "grades": [worth.grade for worth in worths],
        "score": Worth.in_all(worths).percent,
        "summing": _summing(state.run),
        "invitation": invited
        and InvitationView(
            invited.card, title_of(invited.card), len(invited.run), _summing(invited.run)
        ),
        "record": state.record,
        "is_newcomer": state.last is None,
        "in_decimals": session.get("decimals", False),
        "most_cents": min(state.balance_cents, room_cents),
        "limit_cents": RACE_LIMIT_CENTS,
        "place_part": PLACE_PART,
        "strategy_cents": STRATEGY_STAKE_CENTS,
    }
