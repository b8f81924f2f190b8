"""With the prices hidden, nothing tells which horses are backed until betting has closed."""

import re

import pytest

from tests.support.room import Fundraiser


@pytest.fixture
def room(app):
    room = Fundraiser(app, horses=8, purse=100)
    room.set_terms(hides_prices=True)
    room.open()
    return room


def all_that_can_be_seen(rig, room, guest):
    rig.wait(1)
    quote = guest.get(room.path).attribute("hx-get", "#quote")
    slips = [f"pool={pool}&picks={n}&stake=5" for pool in ("win", "show") for n in (1, 2)]
    slips += ["pool=exacta&first=1&second=2&stake=5", "pool=exacta&box=1&picks=1&picks=2&stake=1"]
    paths = [f"{address}?{slip}" for address in (room.path, quote) for slip in slips]
    paths += [quote.replace("quote", f"{view}/frame") for view in ("phone", "screen", "host")]
    paths += [f"{room.path}/{page}" for page in ("tickets", "screen")]
    race = guest.get(room.path).attribute("data-of-race")
    paths += [f"/races/{race}{part}" for part in ("", "/frame", "/receipt.json")]
    pages = [guest.get(path) for path in paths]
    pages += [room.host.get(f"{room.path}/{page}") for page in ("host", "results.csv")]
    assert {page.status for page in pages} == {200, 409}
    return [re.sub(r'token" value="[^"]+"', "", page.html) for page in pages]


def test_all_looks_the_same_wherever_the_money_is(rig, room, guest):
    backer, seen = room.join("Table 2"), []
    for first, second in (1, 2), (2, 1):
        for pool, picks in ("win", [first]), ("show", [first]), ("exacta", [first, second]):
            room.bet(backer, pool, picks, 20)
        page = room.bet(backer, "win", [second], 3)
        seen.append(all_that_can_be_seen(rig, room, guest))
        numbers = page.attributes("value", "[name=ticket]")
        backer.send(page.form(f"cancel-{numbers[0]}", ticket=numbers))
    assert seen[0] == seen[1]


def test_the_slip_says_why_and_still_gives_the_total(room, guest):
    page = guest.get(f"{room.path}?pool=exacta&box=1&picks=1&picks=2&stake=4")
    assert "hides the prices until betting closes" in page.text("#no-prices")
    assert page.text("#quoted") == "Total 8 for 2 tickets. Prices are hidden for now."
    assert not guest.get(room.path).select("[data-price]")


def test_the_phone_has_the_prices_once_betting_has_closed(room, guest):
    room.bet(guest, picks=[1], stake=10)
    room.bet(guest, picks=[2], stake=30)
    room.control("close")
    page = guest.get(room.path)
    assert page.all("#this-race li > b:first-of-type")[:3] == ["win 3.40", "win 1.10", "win –"]
