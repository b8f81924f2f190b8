"""The stated chances against seeded races."""

import math
from collections import Counter

import pytest

from horses.engine.betting import Bet
from horses.engine.registry import CUT, EXOTICS, LANES
from horses.engine.solo import cut, exotics, lanes
from tests.support.rig import seed

pytestmark = pytest.mark.slow


def assert_near(wins, races, chance):
    assert abs(wins - races * chance) < 3.5 * math.sqrt(races * chance * (1 - chance))


@pytest.mark.parametrize("odds", cut.OFFERS)
def test_the_cut(odds):
    races = 600
    wins = sum(CUT.set_up({"odds": odds}).draw(seed(n), str(odds)).won for n in range(races))
    assert_near(wins, races, cut.OFFERS[odds].chance)


def test_lanes():
    races = 5000
    wins = Counter(LANES.draw(seed(n), "").result["winner"] for n in range(races))
    assert_near(wins[1], races, lanes.HOUSE_CHANCE)
    for lane in range(2, 9):
        assert_near(wins[lane], races, lanes.OFFER.chance)


@pytest.mark.parametrize("horses", [4, 6])
def test_exotics(horses):
    races, wagers = 4000, exotics.WAGERS.values()
    bets = [Bet(wager.kind, (3, 1, 4)[: wager.places], 100) for wager in wagers]
    rules = EXOTICS.set_up({"horses": horses})
    paid = [rules.settle(rules.draw(seed(n), ""), bets).payouts for n in range(races)]
    for wager, payouts in zip(wagers, zip(*paid, strict=True), strict=True):
        assert_near(sum(map(bool, payouts)), races, wager.offer(horses).chance)
