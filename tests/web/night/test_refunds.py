"""A ticket in a pool that nobody wins is refunded, on every page and in every file."""

import pytest
from click.testing import CliRunner

from horses.cli import main
from horses.engine import tote
from tests.support.rig import NIGHT
from tests.support.room import Room

pytestmark = pytest.mark.both_databases


@pytest.fixture
def night(rig, app):
    """The win pool is refunded. One place ticket loses, and one wins just its stake back."""
    word = rig.next_race_is(NIGHT)  # horse 3 wins, from 1 and 6
    room = Room(app)
    guest = room.join("Table 1")
    for pool, horse, stake in ("win", 2, 5), ("place", 3, 20), ("place", 4, 1):
        room.bet(guest, pool, [horse], stake)
    room.run(rig, word)
    return room, guest, f"/races/{guest.get(room.path).race}"


def test_on_the_phone_and_in_the_hosts_hands(night):
    room, guest, _ = night
    for page in guest.get(room.path), room.host.get(room.page_of("Table 1")):
        assert page.all(".tickets strong") == ["Paid $20.00", "Refunded", "Lost"]
        assert page.all(".tickets .won strong") == ["Paid $20.00"]


def test_in_history(night):
    page = night[1].get("/history")
    assert page.all(".past td:last-child") == ["Lost", "Paid $20", "Refunded"]
    assert page.all(".your-figures td:last-child") == ["Paid $20"]
    assert page.all(".shares dd") == ["$21", "$20"]
    assert "Over 2 settled bets" in page.text(".luck")
    assert [row[8:10] for row in night[1].download("/history.csv")[1:]] == [
        ["lost", "0.00"],
        ["paid", "20.00"],
        ["refunded", "5.00"],
    ]


def test_a_guest_whose_only_bet_was_refunded_has_no_settled_bets(rig, app):
    word = rig.next_race_is(NIGHT)
    room = Room(app)
    guest = room.join("Table 1")
    room.bet(guest, picks=[2])
    room.run(rig, word)
    page = guest.get("/history")
    assert (page.all(".past td:last-child"), page.all(".luck")) == (["Refunded"], [])


def test_on_the_races_page_and_from_its_receipt(night):
    _, guest, race = night
    page = guest.get(race)
    assert page.all("tbody td:last-child") == ["Refunded", "$20", "$0"]
    assert "$26 was staked, $20 paid and $5 refunded." in page.text("#outcome")
    run = CliRunner().invoke(main, ["verify", "-"], input=guest.get(f"{race}/receipt.json").html)
    assert "$26 staked pays $20 and refunds $5." in run.output


def test_no_page_or_sheet_works_a_settlement_out_again(rig, night, monkeypatch):
    room, guest, race = night
    monkeypatch.delattr(tote, "settle_pool")
    rig.wait(1)
    assert "Nobody won, so every ticket is refunded." in room.screen().all(".dividends td")
    for path in room.path, race, f"{race}/receipt.json", "/history", "/history.csv":
        assert guest.get(path).status == 200
    assert room.host.download(f"{room.path}/results.csv")[1][-2:] == ["5.00", "refunded"]
    rig.sql("UPDATE settlements SET house_cents = 4321")
    assert "$43.21" in room.control("end").text("#verdict")
