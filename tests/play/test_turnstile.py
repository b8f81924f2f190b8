import pytest

from horses.play import limits, visitors
from horses.play.audit import audit
from horses.play.night import setup
from horses.store.schema import metadata
from horses.web import create_app
from tests.support.player import Player
from tests.support.room import Room

pytestmark = pytest.mark.both_databases
DAY = 24 * 3600


def rows_left(rig):
    counts = {name: len(rig.sql(f"SELECT * FROM {name}")) for name in metadata.tables}
    return {name: count for name, count in counts.items() if count and name != "attempts"}


def test_a_visitor_who_never_bets_is_forgotten_after_30_days(rig, app, player, outsider):
    player.bet()
    outsider.get("/cut")
    outsider.type("help", "race")
    rig.wait(30 * DAY - 1)
    Player(app).get("/join")
    assert len(rig.sql("SELECT * FROM races")) == 3
    rig.wait(1)
    Player(app).get("/join")
    assert rig.sql("SELECT game FROM races") == [("cut",)]
    assert rig.sql("SELECT owner FROM console UNION ALL SELECT owner FROM visitors") == []
    assert len(player.get("/history").all(".past tbody tr")) == 1
    assert outsider.bet().balance == 9000
    assert audit(rig.services).faults == []


def test_nothing_is_left_of_one_who_pressed_every_button_but_the_bets(rig, player):
    player.type("help", "new game", "horses 8", "race", "skip")
    player.press("/lanes", "reset")
    assert len(rig.sql("SELECT * FROM tokens")) == 6
    rig.wait(30 * DAY)
    visitors.forget_visitors(rig.services)
    assert rows_left(rig) == {}


def test_a_loan_that_was_never_bet_stays_in_the_ledger_as_nobodys(rig, player):
    for _ in range(2):
        assert player.type("borrow 50").balance == 25_000
        rig.wait(30 * DAY)
        visitors.forget_visitors(rig.services)
    assert rows_left(rig) == {"purses": 2, "ledger": 4}
    assert audit(rig.services).faults == []


def test_the_30_days_run_from_the_last_thing_that_they_did(rig, player):
    player.get("/exotics")
    rig.wait(30 * DAY - 5)
    player.type("borrow 500", "race")
    rig.wait(5)
    visitors.forget_visitors(rig.services)
    assert player.get("/exotics").balance == 70_000


def test_a_player_keeps_their_tokens_when_their_visit_to_another_game_is_forgotten(rig, player):
    player.get("/cut")
    form = player.get("/exotics").form("line", command="exacta 1 2")
    player.send(form)
    rig.wait(30 * DAY)
    visitors.forget_visitors(rig.services)
    assert rig.sql("SELECT game FROM races") == [("exotics",)]
    assert player.send(form).balance == 18_500


def test_a_night_that_nobody_joined_is_forgotten_after_a_year(rig, app):
    room = Room(app)
    room.control("lock")
    rig.wait(365 * DAY - 1)
    visitors.forget_visitors(rig.services)
    assert room.screen().status == 200
    rig.wait(1)
    visitors.forget_visitors(rig.services)
    assert rows_left(rig) == {}
    assert room.screen().status == 404


def test_a_night_that_had_a_guest_is_kept(rig, app):
    room = Room(app)
    guest = room.join("Table 1")
    rig.wait(365 * DAY)
    visitors.forget_visitors(rig.services)
    assert room.bet(guest).balance == 9000


def test_new_players_are_limited_and_known_ones_are_not(rig, app, player, monkeypatch):
    monkeypatch.setattr(visitors, "NEW_PLAYERS", limits.NEW_PLAYERS._replace(most=2))
    assert [each.get("/cut").status for each in (player, Player(app), Player(app))] == [
        200,
        200,
        429,
    ]
    assert player.bet().balance == 9000
    rig.wait(3600)
    assert Player(app).get("/cut").status == 200


def test_new_nights_are_limited(player, monkeypatch):
    monkeypatch.setattr(setup, "NEW_NIGHTS", limits.NEW_NIGHTS._replace(most=1))
    player.press("/nights", "setup")
    page = player.press("/nights", "setup")
    assert (page.status, "Too many new nights" in page.refusal) == (429, True)


@pytest.mark.parametrize(("proxies", "status"), [(0, 429), (1, 200)])
def test_a_forwarded_address_counts_only_behind_a_declared_proxy(
    rig_with, monkeypatch, proxies, status
):
    monkeypatch.setattr(visitors, "NEW_PLAYERS", limits.NEW_PLAYERS._replace(most=1))
    app = create_app(rig_with(proxies=proxies).services)
    for address in "192.0.2.1", "192.0.2.2":
        reply = app.test_client().get("/cut", headers={"X-Forwarded-For": address})
    assert reply.status_code == status
