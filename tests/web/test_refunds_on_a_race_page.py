"""A race's page lists the tickets that were refunded, as History does."""

import pytest

from horses.play import watch
from tests.support.derby import Derby
from tests.support.room import Fundraiser, Room


def rows(page, table):
    found = [row.css("td")[1:] for row in page.select(table)]
    return [" ".join(cell.text().strip() for cell in cells) for cells in found]


def race_page(rig, browser):
    ((race,),) = rig.sql("SELECT DISTINCT race_id FROM bets")
    return browser.get(f"/races/{race}")


@pytest.mark.both_databases
def test_scratched_and_cancelled_tickets_are_listed(rig, app, outsider, monkeypatch):
    derby = Derby(app)
    ann, bo = derby.join("Ann"), derby.join("Bo")
    for guest, horse in (ann, 7), (ann, 9), (ann, 21), (bo, 9):
        derby.bet(guest, "win", [horse])
    ann.press(derby.path, "cancel-3")
    derby.scratch(9)
    assert rows(race_page(rig, bo), "#own tbody tr") == ["4 $10 Refunded"]
    assert not race_page(rig, outsider).select("#bets")
    derby.finish("7, 21, 34")
    page, own = race_page(rig, ann), ["1 $10 $10", "2* $10 Refunded", "3* $10 Refunded"]
    assert rows(page, "#own tbody tr") == own
    assert rows(page, "#bets tbody tr") == [*own, "4* $10 Refunded"]
    assert "isn't in the race's totals, seal or receipt" in page.text("#own")
    assert page.attribute("data-backed") == "7"
    monkeypatch.setattr(watch, "TICKETS_LISTED", 2)
    assert race_page(rig, outsider).text("#bets caption").startswith("The first 2 of 4.")


def test_a_race_that_was_called_off_lists_its_tickets(rig, app, outsider):
    room = Room(app)
    ann = room.join("Ann")
    room.bet(ann)
    room.control("call-off")
    assert rows(race_page(rig, ann), "#own tbody tr") == ["1 $10 Refunded"]
    assert rows(race_page(rig, outsider), "#bets tbody tr") == ["1 $10 Refunded"]


def test_a_practice_race_lists_a_cancelled_ticket(rig, app):
    room = Fundraiser(app)
    ann = room.join("Ann")
    room.post("practice")
    room.bet(ann)
    ann.press(room.path, "cancel-1")
    assert rows(race_page(rig, ann), "#own tbody tr") == ["1 10 Refunded"]


def test_a_solo_race_lists_a_cancelled_ticket(rig, player):
    player.type("exacta 1 2", "cancel 1")
    assert rows(race_page(rig, player), "#own tbody tr") == ["1 $15 Refunded"]
