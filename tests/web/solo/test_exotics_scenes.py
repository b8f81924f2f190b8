import json
from itertools import pairwise


def scenes(rig):
    stored = rig.sql("SELECT setup FROM races ORDER BY number")
    return [tuple(json.loads(setup)["scene"].values())[:3] for (setup,) in stored]


def test_each_race_has_the_next_scene_whatever_the_player_does(rig, player):
    player.type("exacta 1 2", "race", "skip")
    player.press("/exotics", "again")
    player.type("skip", "horses 8", "race", "skip", "new game", *["race", "skip"] * 6)
    *lap, again = scenes(rig)
    assert lap[0] == again == ("day", "grass", False)
    assert sorted(lap) == [
        (light, *track)
        for light in ("day", "dusk", "floodlit")
        for track in [("dirt", False), ("grass", False), ("grass", True)]
    ]
    assert all(one[0] != two[0] and one[1:] != two[1:] for one, two in pairwise(lap))


def test_the_gate_shows_the_scene_that_the_race_is_run_in(player):
    pages = [player.type("race", "skip", "horses 8"), player.type("race"), player.type("skip")]
    assert [len(page.all(".broadcast.dusk")) for page in pages] == [1, 1, 1]


def test_the_scene_is_in_neither_the_price_list_nor_the_receipt(player):
    prices = player.get("/exotics").form("line")[1]["price_list"]
    page = player.type("race", "skip", "race", "skip")
    assert page.form("line")[1]["price_list"] == prices == "4 horses"
    assert player.get(f"/races/{page.race}/receipt.json").response.json["setup"] == {"horses": 4}
