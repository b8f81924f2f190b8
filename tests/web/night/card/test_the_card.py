"""How long a night's races are, and where they are run."""

import json
import shutil
from contextlib import closing

import pytest

from horses.play.audit import audit
from horses.web import create_app
from tests.support.player import Player
from tests.support.rig import CASES, NIGHT, Rig
from tests.support.room import Room


def expect_to_last(rig, watcher, frame, seconds):
    rig.wait(seconds - 0.1)
    assert watcher.get(frame).attribute("data-phase") == "running"
    rig.wait(0.1)
    assert watcher.get(frame).attribute("data-phase") == "finished"


@pytest.mark.parametrize(("typed", "seconds"), [("", 40), (" 20 s", 20), ("2 min", 120)])
def test_a_race_and_its_replay_last_as_long_as_the_host_chose(rig, app, typed, seconds):
    word = rig.next_race_is(NIGHT)
    room = Room(app, seconds=typed, **NIGHT["setup"])
    assert room.opened.text(".conditions") == f"On the turf, by day, {seconds} seconds"
    room.bet(room.join("Table 1"))
    room.control("close")
    room.control("start", client_seed=word)
    race = f"/races/{room.screen().race}"
    expect_to_last(rig, room.host, f"{race}/frame", seconds)
    receipt = room.host.get(f"{race}/receipt.json").response.json
    assert (receipt["setup"], receipt["result"]) == (NIGHT["setup"], NIGHT["result"])
    expect_to_last(rig, room.host, f"{race}/frame?replay={rig.now_ms}", seconds)
    assert room.control("next").text(".conditions").endswith(f", {seconds} seconds")
    assert audit(rig.services).faults == []


def test_the_card_is_run_as_it_was_previewed(rig, app, player):
    card = [
        "On the turf, by day, 30 seconds",
        "Over hurdles, at dusk, 30 seconds",
        "On the dirt, under floodlights, 30 seconds",
    ]
    typed = {"races": 3, "seconds": "0:30", "race_names": "A\nB\nC"}
    _, fields = player.get("/nights").form("setup", **typed)
    assert player.send(("/nights/preview", fields)).all("#preview .conditions") == card
    room = Room(app, **typed)
    for conditions in card:
        assert room.control("close").text(".conditions") == conditions
        assert room.control("start").text(".conditions") == conditions
        rig.wait(30)
        room.control("next")


def test_the_gate_the_race_and_its_replay_have_one_scene(rig, app):
    room = Room(app, races=3)
    for scene in ".day.grass", ".dusk.grass", ".floodlit.dirt":
        room.control("close")
        ((race,),) = rig.sql("SELECT id FROM races WHERE state = 'closed'")
        pages = [room.host.get(f"/races/{race}")]
        room.control("start")
        pages.append(room.screen())
        rig.wait(40)
        pages.append(room.host.get(f"/races/{race}?replay=now"))
        assert [len(page.all(f".broadcast{scene}")) for page in pages] == [1, 1, 1]
        room.control("next")


def test_a_night_from_the_first_release_keeps_its_forty_seconds(tmp_path):
    shutil.copy(CASES / "format-0002-boxes.db", tmp_path / "horses.db")
    with closing(Rig(tmp_path)) as rig:
        ((race, code, host, setup),) = rig.sql(
            "SELECT id, code, player, setup FROM races JOIN hosts ON code = owner "
            "WHERE state = 'running'"
        )
        assert json.loads(setup).keys().isdisjoint({"seconds", "scene"})
        host, controls = Player.known_as(create_app(rig.services), host), f"/nights/{code}/host"
        assert host.get(controls).text(".conditions") == "On the turf, by day, 40 seconds"
        expect_to_last(rig, host, f"/races/{race}/frame", 40)
        following = host.press(controls, "next")
        assert following.text(".conditions") == "Over hurdles, at dusk, 40 seconds"
        expect_to_last(rig, host, f"/races/{race}/frame?replay={rig.now_ms}", 40)
        assert audit(rig.services).faults == []


def test_the_preview_objects_to_a_bad_length(player):
    _, fields = player.get("/nights").form("setup", seconds="5")
    assert player.send(("/nights/preview", fields)).text(".objection") == (
        "A race lasts 20 to 120 seconds."
    )
