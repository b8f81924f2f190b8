import itertools
import math
import os
import subprocess
import sys
from fractions import Fraction

import numpy as np
import pytest

from horses.engine.betting import Bet, Offer
from horses.engine.registry import CUT, EXOTICS, LANES
from horses.engine.solo import cut
from horses.engine.solo.lanes import make_line
from horses.lab.exact import Exact
from horses.lab.experiment import Experiment, Plan
from horses.lab.odds import listings
from horses.lab.results import Share
from horses.lab.ruin import flat_ends
from horses.lab.simulation import play, simulate
from tests.support.rig import seed


def purses(experiment, plan, wins):
    """One player's dollars, after each of these results."""
    flags = [np.array([won == "W"]) for won in wins]
    return [int(purse[0]) / 100 for purse in play(experiment, plan, 1, flags)][1:]


@pytest.mark.parametrize(
    ("plan", "changes", "wins", "expected"),
    [
        (Plan.FLAT, {"stake_cents": 4000}, "WLLLW", [140, 100, 60, 20, 20]),
        (Plan.FLAT, {"target_cents": 11_000}, "WWL", [105, 110, 110]),
        (Plan.SHARE, {"share_percent": 25}, "LLW", [75, 57, 71]),
        (Plan.SHARE, {"purse_cents": 200}, "LLW", [1, 0, 0]),
        (Plan.MARTINGALE, {}, "LLWL", [95, 85, 105, 100]),
        (Plan.MARTINGALE, {"stake_cents": 3000}, "LLW", [70, 10, 20]),
        (Plan.KELLY, {}, "WL", [100, 100]),
        (Plan.KELLY, {"bet": "trifectabox"}, "LW", [84, 210]),
        (Plan.BOLD, {"bet": "cut-3", "target_cents": 20_000}, "LWL", [66, 201, 201]),
        (Plan.BOLD, {}, "WL", [200, 0]),
        (Plan.BOLD, {"bet": "exacta", "purse_cents": 5_000_000}, "L", [40_000]),
        (Plan.FLAT, {"bet": "exacta", "horses": 7, "stake_cents": 100}, "W", [134.66]),
        (Plan.FLAT, {"bet": "lanes"}, "LW", [99.75, 102.5]),
    ],
)
def test_a_plan_stakes_by_its_rule_and_the_games(plan, changes, wins, expected):
    assert purses(Experiment(**changes), plan, wins) == expected


@pytest.mark.parametrize("target_cents", [3500, 9000, 10**6])
def test_the_exact_fate_equals_a_count_of_every_sequence(target_cents):
    experiment = Experiment("cut-3", purse_cents=1200, target_cents=target_cents, races=10)
    sequences = np.array(list(itertools.product([False, True], repeat=10)))
    *_, ends = play(experiment, Plan.FLAT, len(sequences), sequences.T)
    chances = np.array([Fraction(3 ** (10 - int(wins)), 4**10) for wins in sequences.sum(axis=1)])
    exact = Exact.of(flat_ends(experiment), experiment, Plan.FLAT)
    assert (exact.ruined or 0, exact.on_target or 0) == (
        sum(chances[ends < 500]),
        sum(chances[ends >= target_cents]),
    )


def assert_near(share, chance):
    assert abs(share.value - chance) <= 3.5 * math.sqrt(chance * (1 - chance) / share.players)


@pytest.mark.parametrize("bet", listings(4))
def test_the_simulator_agrees_with_the_exact_fate(bet):
    purse_cents = 500 if bet == "lanes" else 5000
    experiment = Experiment(bet, purse_cents=purse_cents, target_cents=3 * purse_cents, races=150)
    run = simulate(experiment, Plan.FLAT)
    assert_near(run.ruined, run.truth.ruined)
    assert_near(run.on_target, run.truth.on_target)


def test_a_long_fair_game_meets_the_closed_form_of_gamblers_ruin():
    experiment = Experiment("cut-1", purse_cents=1500, target_cents=5000, races=2000)
    run = simulate(experiment, Plan.FLAT)
    assert float(run.truth.ruined) == pytest.approx(1 - 15 / 50, abs=1e-12)
    assert_near(run.ruined, Fraction(7, 10))


def test_a_tilted_game_meets_the_closed_form_too(monkeypatch):
    monkeypatch.setitem(cut.OFFERS, 1, Offer(Fraction(9, 20), 100, 200))
    run = simulate(Experiment("cut-1", purse_cents=1500, target_cents=5000, races=2000), Plan.FLAT)
    ratio = Fraction(11, 9)
    ruin = (ratio**3 - ratio**10) / (1 - ratio**10)
    assert float(run.truth.ruined) == pytest.approx(float(ruin), abs=1e-12)
    assert_near(run.ruined, ruin)


@pytest.mark.parametrize(
    ("key", "game", "setup", "bet", "players"),
    [
        ("cut-3", CUT, {"odds": 3}, Bet("cut", (), 500), 100),
        ("lanes", LANES, {}, make_line(0), 300),
        ("exactabox", EXOTICS, {"horses": 7}, Bet("exactabox", (1, 2), 500), 300),
    ],
)
def test_the_simulator_agrees_with_the_real_engine(key, game, setup, bet, players):
    start, rules = bet.stake_cents * 6, game.set_up(setup)
    experiment = Experiment(key, setup.get("horses", 4), start, races=10)
    paid = np.array(
        [
            [
                rules.settle(rules.draw(seed(player), str(race)), [bet]).payouts[0]
                for player in range(players)
            ]
            for race in range(10)
        ]
    )
    real = np.full(players, start)
    for payouts in paid:
        real += (real >= bet.stake_cents) * (payouts - bet.stake_cents)
    *_, simulated = play(experiment, Plan.FLAT, players, paid > 0)
    assert simulated.tolist() == real.tolist()
    ruined = Share(int((real < bet.stake_cents).sum()), players)
    assert_near(ruined, simulate(experiment, Plan.FLAT).ruined.value)


def test_a_seed_gives_the_same_run_for_good():
    assert simulate(Experiment(races=500, stake_cents=100), Plan.MARTINGALE).ruined.count == 6728
    assert simulate(Experiment(seed=2), Plan.FLAT).fan != simulate(Experiment(), Plan.FLAT).fan


def test_the_largest_run_does_not_overflow():
    experiment = Experiment("cut-99", purse_cents=10**8)
    assert purses(experiment, Plan.BOLD, "W" * 2000)[-1] == 10**10 + 1998 * 99 * 10**9


def test_wilsons_interval():
    assert [round(float(end), 4) for end in Share(50, 100).interval] == [0.4038, 0.5962]
    assert Share(0, 10_000).interval[1] > 0


def test_numpy_loads_only_when_a_run_needs_it(tmp_path):
    script = (
        "import sys; from horses.web import create_app; get = create_app().test_client().get\n"
        "get('/cut'); get('/lab'); print('numpy' in sys.modules)\n"
        "get('/lab?bet=lanes&seed=1'); print('numpy' in sys.modules)"
    )
    env = {**os.environ, "HORSES_DATA_DIR": str(tmp_path), "HORSES_DATABASE_URL": ""}
    assert subprocess.check_output([sys.executable, "-c", script], env=env).split() == [
        b"False",
        b"True",
    ]
