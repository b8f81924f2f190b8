import itertools

import pytest
from hypothesis import given
from hypothesis import strategies as st

from horses.engine.commentary import call
from horses.engine.exotics import NAMES
from horses.engine.games import EXOTICS
from tests.rig import seed

TICKS = range(0, 12_001, 100)


def running(number, horses):
    return EXOTICS.run({"horses": horses}, seed(number), "").running


races = st.builds(running, st.integers(), st.integers(4, 12))


@given(races)
def test_no_horse_ever_steps_backwards(race):
    frames = [race.distances_at(ms) for ms in TICKS]
    assert set(frames[0]) == {0}
    for before, after in itertools.pairwise(frames):
        assert all(a < b for a, b in zip(before, after, strict=True))


@given(races)
def test_they_reach_the_post_in_the_drawn_order(race):
    home = []
    for ms in range(9000, 12_001, 5):
        distances = race.distances_at(ms)
        home += [h for h in race.order_at(ms) if distances[h - 1] >= 1 and h not in home]
    assert home == race.order == race.order_at(12_000)


@pytest.mark.parametrize("horses", [4, 8, 12])
@pytest.mark.parametrize("halfway_ms", [5000, 6000], ids=["by distance", "by time"])
def test_the_leader_at_halfway_wins_about_half_the_time(horses, halfway_ms):
    field = [running(n, horses) for n in range(1000)]
    assert 440 < sum(race.order_at(halfway_ms)[0] == race.order[0] for race in field) < 560


def test_the_lead_changes_and_the_field_bunches_and_spreads():
    field = [running(n, 4) for n in range(200)]
    assert sum(len({race.order_at(ms)[0] for ms in TICKS[5:]}) > 1 for race in field) > 170
    for race in field:
        half, turn, post = (race.distances_at(ms) for ms in (5000, 7500, 10_000))
        assert max(half) - min(half) > 1.5 * (max(turn) - min(turn)) < max(post) - min(post)


@given(races, st.sampled_from(TICKS[11:]))
def test_the_commentary_names_the_real_leader_first(race, ms):
    line = call(race, NAMES, ms)
    first_named = min((name for name in NAMES if name in line), key=line.index)
    assert first_named == NAMES[race.order_at(ms)[0] - 1]
    assert ("wins" in line) == (max(race.distances_at(ms)) >= 1)
