"""A machine's clock can be put back at any moment."""

import pytest
from sqlalchemy.exc import IntegrityError

from horses.play.audit import audit
from tests.support.room import Room

pytestmark = pytest.mark.both_databases
steps_back = pytest.mark.parametrize("back_s", [2, 3600])


@pytest.fixture
def room(app):
    return Room(app)


@steps_back
@pytest.mark.parametrize("how", ["close", "countdown-30"])
def test_betting_stays_closed(rig, room, how, back_s):
    guest = room.join("Table 1")
    late = guest.get(room.path).form("bet", picks=1)
    room.control(how)
    rig.wait(30 if how != "close" else 0)
    assert room.screen().text(".status") == "Betting is closed"
    rig.wait(-back_s)
    page = guest.send(late)
    assert (page.refusal, page.balance) == ("Betting has closed on this race.", 10_000)
    assert room.screen().text(".status") == "Betting is closed"
    assert room.control("start").text(".status") == "They're off!"


def test_a_bet_that_is_refused_by_the_countdown_closes_betting_for_good(rig, room):
    guest = room.join("Table 1")
    late = guest.get(room.path).form("bet", picks=1)
    room.control("countdown-30")
    rig.wait(30)
    assert guest.send(late).status == 409
    rig.wait(-30)
    assert guest.send(late).status == 409


def test_the_database_itself_refuses_to_reopen_betting(rig, room):
    room.control("close")
    with pytest.raises(IntegrityError, match="never reopens"):
        rig.sql("UPDATE races SET state = 'open'")


@steps_back
def test_the_pools_keep_moving(rig, room, back_s):
    guest = room.join("Table 1")
    status_poll = guest.get(room.path).attribute("hx-get", "#status-poll *")
    assert guest.get(status_poll).attribute("data-total") == "0"
    rig.wait(-back_s)
    room.bet(guest, stake=7)
    rig.wait(0.5)
    assert guest.get(status_poll).attribute("data-total") == "700"


@pytest.mark.parametrize("back_s", [2, 14, 16, 3600])
def test_a_nights_race_still_ends_and_then_stays_ended(rig, room, back_s):
    room.bet(room.join("Table 1"))
    room.control("close")
    room.control("start")
    rig.wait(10)
    rig.wait(-back_s)
    for _ in range(11):
        room.screen()
        rig.wait(5)
    for _ in range(2):
        assert len(room.screen().all(".first-three li")) == 3
        rig.wait(-3600)
    assert room.control("next").text(".race-name") == "Race 2 of 8"
    assert audit(rig.services).faults == []


@pytest.mark.parametrize("game", ["cut", "lanes", "exotics"])
def test_a_solo_race_still_ends(rig, player, game):
    frame = f"/races/{player.start(game).race}/frame"
    rig.wait(-3600)
    assert player.get(frame).response.headers["HX-Trigger"] == "finish"
    assert player.get(f"/{game}").attribute("data-phase") == "finished"
    assert audit(rig.services).faults == []


def test_a_clock_that_is_only_a_little_behind_leaves_a_race_running(rig, player):
    frame = f"/races/{player.start('exotics').race}/frame"
    rig.wait(-4)
    assert player.get(frame).attribute("data-tick") == "0"
    assert player.get("/exotics").attribute("data-phase") == "running"
