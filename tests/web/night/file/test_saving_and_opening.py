"""What a night's file leaves out, when it can be saved, and how its form acts."""

import io
from zipfile import ZipFile

import pytest

from horses.engine.night.file import archive
from horses.play.audit import audit
from horses.play.limits import NEW_NIGHTS
from horses.store.night.file.writing import Writer
from tests.support.derby import Derby
from tests.support.moving import code_in, host_of, save, send_file, stored
from tests.support.player import Player

pytestmark = pytest.mark.both_databases

SECRETS = """
    SELECT room_key FROM nights UNION SELECT host_key FROM nights UNION SELECT desk_key FROM nights
    UNION SELECT return_key FROM guests UNION SELECT player FROM guests
    UNION SELECT player FROM hosts UNION SELECT player FROM helpers
    UNION SELECT player FROM handovers UNION SELECT owner FROM purses UNION SELECT token FROM tokens
    UNION SELECT id FROM races WHERE state <> 'settled'
"""


def test_no_file_has_a_key_a_browser_or_a_seed_that_is_still_secret(elsewhere):
    rig, app = elsewhere
    for digit in "12":  # or its seeds would be ones that the kept races had
        rig.next_race_is({"server_seed": digit * 64, "client_seed": ""})
    Derby(app).sweep("entries", names="Table 1\nTable 2")
    text = ""
    for (code,) in rig.sql("SELECT code FROM nights"):
        with ZipFile(io.BytesIO(save(host_of(rig, app, code), code))) as file:
            text += "".join(file.read(name).decode() for name in file.namelist())
    assert [secret for (secret,) in rig.sql(SECRETS) if secret and secret in text] == []
    seeds = rig.sql("SELECT state, server_seed FROM races WHERE game IN ('night', 'sweep')")
    assert {(state, seed.hex() in text) for state, seed in seeds} == {
        *(("open", False), ("closed", False), ("called off", False), ("settled", True))
    }


def test_an_open_race_keeps_its_tickets_but_not_its_countdown_and_gets_a_new_seed(
    rig, app, room, guest
):
    room.bet(guest)
    room.control("countdown-60")
    code = code_in(send_file(Player(app), save(room.host, room.code)))
    columns = "tickets, closes_ms, reseeded, server_seed, id"
    old, new = (
        rig.sql(f"SELECT {columns} FROM races WHERE owner = '{c}'")[0] for c in (room.code, code)
    )
    assert (old[:3], new[:3]) == ((1, rig.now_ms + 60_000, None), (1, None, "moved"))
    assert set(old[3:]).isdisjoint(new[3:])


def test_a_race_on_tv_still_closes_when_it_would_have(rig, app):
    derby = Derby(app)
    derby.control("countdown-60")
    send_file(Player(app), save(derby.host, derby.code))
    closing = rig.sql("SELECT closes_ms FROM races WHERE game = 'night'")
    assert closing == [(rig.now_ms + 60_000,)] * 2


def test_the_opener_alone_is_its_host_and_is_told_what_has_changed(rig, app, room, guest, player):
    link = player.get("/nights").attribute("href", 'main a[href$="open-file"]')
    page = send_file(player, save(room.host, room.code), player.get(link).form("open-file"))
    assert "QR codes need printing again" in page.text()
    assert "joining under their own name" in page.text()
    path = f"/nights/{code_in(page)}"
    assert [each.get(f"{path}/host").status for each in (player, room.host)] == [200, 403]
    assert guest.get(path).select("form#join")
    keys = rig.sql("SELECT room_key, host_key, return_key FROM nights JOIN guests USING (code)")
    assert len({key for row in keys for key in row}) == 6


def test_a_guest_gets_back_to_their_purse_when_the_new_host_lets_them_in(app, room, guest, player):
    room.bet(guest, stake=37)
    code = code_in(send_file(player, save(room.host, room.code)))
    offer = guest.press("/join", "join", code=code, name="Table 1")
    match = guest.send(offer.form("ask")).text("#match")
    player.press(f"/nights/{code}/host", f"let_in-{match}")
    page = guest.get(f"/nights/{code}")
    assert (page.balance, len(page.select(".tickets li"))) == (6300, 1)


def test_a_running_race_must_finish_first(rig, room):
    assert room.opened.select("#saving a.button")
    room.control("close")
    page = room.control("start")
    assert not page.select("#saving a.button")
    assert "once this race has finished" in page.text("#saving")
    page = room.host.get(f"{room.path}/night.horses")
    assert (page.status, "Wait for the finish" in page.refusal) == (409, True)
    rig.wait(60)
    assert b"night.json" in save(room.host, room.code)


def test_so_must_a_deal_even_one_whose_race_was_called_off(rig, app):
    derby = Derby(app)
    derby.sweep("entries", names="Table 1\nTable 2")
    derby.sweep("deal")
    assert "once the deal has finished" in derby.host.get(f"{derby.path}/host").text("#saving")
    derby.control("call-off")
    assert "being dealt" in derby.host.get(f"{derby.path}/night.horses").refusal
    rig.wait(300)
    assert send_file(Player(app), save(derby.host, derby.code)).status == 200


def test_a_night_that_no_file_could_hold_says_so(room, guest, monkeypatch):
    room.bet(guest, "exacta", [1, 2], box=1)
    for limit in "MOST_TICKETS", "MOST_ENTRIES", "LARGEST_FILE_BYTES":
        with monkeypatch.context() as patch:
            patch.setattr(archive, limit, 1)
            assert "too large for one file" in room.host.get(f"{room.path}/night.horses").refusal


def test_sending_it_twice_opens_it_once(rig, room, guest, player):
    file, form = save(room.host, room.code), player.get("/nights/open-file").form("open-file")
    first, again = (code_in(send_file(player, file, form)) for _ in range(2))
    assert (again, stored(rig)["nights"]) == (first, 2)
    room.bet(guest)
    page = send_file(player, file := save(room.host, room.code), form)
    assert (page.status, stored(rig)["nights"]) == (409, 2)
    assert code_in(send_file(player, file, page.form("open-file"))) != first


def test_it_counts_as_a_new_night(rig, room, player):
    file = save(room.host, room.code)
    rig.sql(f"UPDATE attempts SET count = {NEW_NIGHTS.most - 1} WHERE bucket LIKE 'new nights%%'")
    assert send_file(player, file).status == 200
    page = send_file(player, file)
    assert (page.status, "Too many new nights" in page.refusal) == (429, True)


def test_a_failure_part_of_the_way_through_stores_nothing(
    rig, app, room, guest, player, monkeypatch
):
    room.bet(guest)
    file, form = save(room.host, room.code), player.get("/nights/open-file").form("open-file")
    before, left = stored(rig), [lambda: 1 / 0, lambda: None]  # the trial comes first
    with monkeypatch.context() as patch:
        patch.setattr(Writer, "_add_takings", lambda _: left.pop()())
        assert send_file(player, file, form).status == 500
    assert stored(rig) == before
    assert send_file(player, file, form).status == 200
    assert audit(rig.services).faults == []


def test_a_form_with_no_file_asks_for_one(player):
    assert "Choose the night's file" in player.press("/nights/open-file", "open-file").refusal
