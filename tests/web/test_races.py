"""Watching, skipping, settling and checking a race, in every game."""

import re
from concurrent.futures import ThreadPoolExecutor

import pytest

from horses.engine import receipt
from horses.play.audit import audit
from horses.store import ledger
from horses.web import create_app
from tests.support.player import Player
from tests.support.rig import CUT_EARLY_LOSS, CUT_WIN

every_game = pytest.mark.parametrize("game", ["cut", "lanes", "exotics"])


@every_game
def test_the_receipt_holds_and_matches_the_commitment_shown_before(rig, player, outsider, game):
    shown = player.get(f"/{game}").text("#commitment")
    address = f"/races/{player.start(game).race}/receipt.json"
    assert outsider.get(address).status == 409
    rig.wait(20)
    read = receipt.read(outsider.get(address).response.data)
    assert receipt.first_difference(read) is None
    assert (read.commitment, read.client_seed, read.bets[0].ticket) == (shown, "", 1)
    assert player.get(f"/{game}").text("#commitment") != shown


def test_the_client_seed_is_used_exactly_as_sent_and_stays_text(rig, player):
    race = player.bet(client_seed=" <b>x</b> 馬 ").race
    rig.wait(20)
    assert player.get(f"/races/{race}/receipt.json").response.json["client_seed"] == " <b>x</b> 馬 "
    assert "<b>x</b> 馬" in player.get(f"/races/{race}").text()


@every_game
def test_no_response_holds_the_seed_or_a_payout_before_the_finish(rig, player, game):
    page = player.start(game)
    ((server_seed, ends_ms),) = rig.sql("SELECT server_seed, ends_ms FROM races")
    rig.now_ms = ends_ms - 1
    race = f"/races/{page.race}"
    for path in "/", f"/{game}", race, f"{race}/frame", f"{race}/receipt.json":
        sent = player.get(path)
        assert bytes(server_seed).hex() not in sent.html
        assert str(ends_ms) not in sent.html + str(sent.response.headers)
    assert player.get(f"/{game}").balance == page.balance


def test_a_short_race_and_a_long_one_start_with_frames_of_the_same_shape(rig, player, outsider):
    races = [
        player.bet(10, 99, rig.next_race_is(CUT_EARLY_LOSS)).race,
        outsider.bet(10, 99, rig.next_race_is(CUT_WIN)).race,
    ]
    assert len(set(rig.sql("SELECT ends_ms FROM races"))) == 2
    frames = [player.get(f"/races/{race}/frame").html.replace(race, "") for race in races]
    assert len({re.sub(r"<[bi]>[01]</[bi]>", "", frame) for frame in frames}) == 1


@every_game
def test_a_frame_is_the_same_for_everyone_and_the_last_stops_the_polling(
    rig, player, outsider, game
):
    address = f"/races/{player.start(game).race}/frame"
    rig.wait(1)
    frame = player.get(address)
    assert frame.html == outsider.get(address).html
    assert frame.attribute("hx-trigger") == "every 250ms"
    assert frame.select("form, input, [data-balance]") == []
    assert "Set-Cookie" not in frame.response.headers
    rig.wait(20)
    last = player.get(address)
    assert last.select("[hx-trigger]") == []
    assert last.response.headers["HX-Trigger"] == "finish"


@pytest.mark.both_databases
def test_a_won_race_pays_once_however_it_is_polled(rig, app, player):
    race = f"/races/{player.bet(client_seed=rig.next_race_is(CUT_WIN)).race}"
    rig.wait(20)
    paths = ["/", "/cut", race, f"{race}/frame", f"{race}/receipt.json"] * 4
    with ThreadPoolExecutor(8) as pool:
        statuses = set(pool.map(lambda path: Player(app, player.cookie).get(path).status, paths))
    assert (statuses, player.get("/cut").balance) == ({200}, 40_000)


@every_game
def test_only_the_owner_may_skip_and_watchers_see_it_within_a_second(rig, player, outsider, game):
    page = player.start(game)
    action, fields = page.form("skip")
    frame = f"/races/{page.race}/frame"
    theirs = outsider.get("/cut").form("bet")[1]["csrf_token"]
    assert outsider.send((action, fields | {"csrf_token": theirs})).status == 403
    assert outsider.get(frame).attribute("data-phase") == "running"
    skipped = player.send((action, fields), follow=False, **{"HX-Request": "true"})
    assert (skipped.race, skipped.attribute("data-phase")) == (page.race, "finished")
    rig.wait(1)
    assert outsider.get(frame).attribute("data-phase") == "finished"


def test_a_late_skip_leaves_the_next_race_running(rig, player):
    late = player.bet().form("skip")
    rig.wait(20)
    player.bet(1)
    assert player.send(late).attribute("data-phase") == "running"


@every_game
def test_same_again_repeats_the_bets_and_starts(rig, player, game):
    first = player.start(game).race
    rig.wait(20)
    page = player.press(f"/{game}", "again")
    assert (page.race != first, page.attribute("data-phase")) == (True, "running")
    before, after = rig.sql("SELECT kind, picks, stake_cents FROM bets")
    assert before == after


def test_fast_mode_is_remembered_and_a_race_keeps_its_pace(rig, player):
    player.press("/lanes", "pace")
    player.start("exotics")
    player.press("/exotics", "pace")
    rig.wait(3.9)
    assert player.get("/exotics").attribute("data-phase") == "running"
    rig.wait(0.1)
    assert player.get("/exotics").attribute("data-phase") == "finished"


@every_game
def test_a_pace_of_0_finishes_races_at_once(rig_with, game):
    player = Player(create_app(rig_with(pace=0).services))
    assert player.start(game).attribute("data-phase") == "finished"


def test_an_old_cookie_does_not_undo_a_loss(rig, app, player):
    seed = rig.next_race_is(CUT_EARLY_LOSS)
    player.get("/cut")
    saved = player.cookie
    race = player.bet(10, 99, seed).race
    assert Player(app, saved).get("/cut").race == race
    rig.wait(6)
    assert Player(app, saved).get("/cut").balance == 9000


def test_purses_slips_and_races_survive_a_restart(rig, player):
    player.bet(client_seed=rig.next_race_is(CUT_WIN))
    player.type("exacta 1 2")
    rig.wait(5)
    board = player.get("/cut").board
    rig.restart()
    player = Player(create_app(rig.services), player.cookie)
    assert player.get("/cut").board == board
    assert player.get("/exotics").all(".tickets b") == ["Exacta 1-2"]
    rig.wait(15)
    assert player.get("/cut").balance == 40_000


@pytest.mark.both_databases
def test_dying_between_settling_and_paying_does_neither(rig, player, monkeypatch):
    player.bet(client_seed=rig.next_race_is(CUT_WIN))
    rig.wait(20)
    with monkeypatch.context() as patch:
        patch.setattr(ledger, "post", lambda *_: 1 / 0)
        page = player.get("/cut")
    assert (page.status, page.text("h1")) == (500, "Stewards' inquiry")
    assert rig.sql("SELECT state FROM races") == [("running",)]
    assert player.get("/cut").balance == 40_000
    assert audit(rig.services).faults == []


def test_only_a_finished_race_can_be_replayed(rig, player):
    race = f"/races/{player.bet(client_seed=rig.next_race_is(CUT_WIN)).race}"
    long_ago = f"?replay={rig.now_ms - 19_000}"
    assert len(player.get(f"{race}/frame{long_ago}").board) == 10
    assert len(player.get(race + long_ago).board) == 10
    player.press("/cut", "skip")
    rig.wait(1)
    page = player.get(f"{race}?replay=now")
    assert len(page.board) == 10
    rig.wait(2)
    assert len(player.get(page.attribute("hx-get", ".frame *")).board) == 5
