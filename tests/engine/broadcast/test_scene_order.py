from itertools import pairwise

import pytest

from horses.engine.broadcast.scene_order import scene_on_card
from horses.engine.night.rules import MOST_RACES

EVENING = ["day", "dusk", "floodlit"]


@pytest.mark.parametrize("races", range(1, MOST_RACES + 1))
def test_a_card_of_any_length_runs_like_an_evening(races):
    card = [scene_on_card(number, races) for number in range(1, races + 1)]
    lights = [scene.light for scene in card]
    tracks = [(scene.surface, scene.has_hurdles) for scene in card]
    assert lights == sorted(lights, key=EVENING.index)
    assert (lights[0], lights[-1]) == ("day", "floodlit" if races > 1 else "day")
    assert len(set(lights)) == len(set(tracks)) == min(races, 3)
    assert all(one != following for one, following in pairwise(tracks))
    assert ("dirt", True) not in tracks
