import itertools
from fractions import Fraction

import pytest

from horses.engine.betting import Bet
from horses.engine.solo import exotics
from horses.engine.text.money import percent


def test_the_classic_table():
    offers = [wager.offer(4) for wager in exotics.WAGERS.values()]
    assert [(o.stake_cents, o.payout_cents, str(o.chance), percent(o.returns)) for o in offers] == [
        (1500, 15_000, "1/12", "83.3%"),
        (1000, 10_000, "1/6", "166.7%"),
        (2000, 25_000, "1/24", "52.1%"),
        (1800, 18_000, "1/4", "250%"),
    ]


@pytest.mark.parametrize("horses", range(4, 8))
@pytest.mark.parametrize("wager", exotics.WAGERS.values(), ids=exotics.WAGERS)
def test_a_chance_is_the_share_of_orders_that_win(wager, horses):
    orders = list(itertools.permutations(range(1, horses + 1)))
    wins = sum(wager.wins((2, 4, 1)[: wager.places], order) for order in orders)
    assert wager.offer(horses).chance == Fraction(wins, len(orders))


@pytest.mark.parametrize("horses", range(5, 13))
def test_a_larger_field_pays_the_most_dollars_within_85_percent(horses):
    for offer in (wager.offer(horses) for wager in exotics.WAGERS.values()):
        one_more = offer.chance * (offer.payout_cents + 100) / offer.stake_cents
        assert offer.payout_cents % 100 == 0
        assert offer.returns <= Fraction(85, 100) < one_more


def test_an_own_stake_is_paid_in_proportion_and_rounded_down():
    assert exotics.Exotics(7).offer_on(Bet("exacta", (1, 2), 100)).pays(100) == 3566  # $535 / 15
