"""A phone is sent only what changed for it."""

import pytest
from playwright.sync_api import expect

from horses.store.night.nights import ASIDES_KEPT
from horses.web import receipts
from tests.browser.support.guest import SMALL_PHONE, bet_to_win
from tests.browser.support.steps import expect_balance, open_as, press
from tests.support.desk import Helper
from tests.support.room import Fundraiser, Room

pytestmark = pytest.mark.reduced_motion


def pages_fetched_by(phone, path):
    fetched = []
    phone.on(
        "request", lambda sent: sent.url.partition("?")[0].endswith(path) and fetched.append(1)
    )
    return fetched


def test_a_sale_fetches_one_phones_page_and_every_phone_has_the_total(rig, app, new_page):
    room = Fundraiser(app, purse=0, cause="The roof")
    room.set_terms(shows_total=True)
    buyer, other = (open_as(room.join(n), new_page(SMALL_PHONE), room.path) for n in ("A", "B"))
    fetched = pages_fetched_by(other, room.path)
    Helper(room).sell("A", 5)
    rig.wait(1)
    expect_balance(buyer, 5000)
    expect(other.locator("#raised .sum")).to_have_text("$5")
    other.wait_for_event("requestfinished")
    assert fetched == []


def test_a_phone_that_missed_its_turn_in_the_list_still_catches_up(rig, app, new_page):
    room = Room(app)
    phone = open_as(room.join("Table 1"), new_page(SMALL_PHONE), room.path)
    phone.route("**/frame", lambda route: route.fulfill(status=204))
    room.host.press(room.page_of("Table 1"), "chips", amount=7)
    for _ in range(ASIDES_KEPT):
        room.control("countdown-300")
    rig.wait(1)
    phone.unroute("**/frame")
    expect_balance(phone, 10_700)


def test_a_bets_short_reply_leaves_the_page_as_a_whole_one_would(rig, app, new_page):
    room = Room(app)
    guest = room.join("Table 1")
    phone = open_as(guest, new_page(SMALL_PHONE), room.path)
    fetched = pages_fetched_by(phone, room.path)
    with phone.expect_response("**/bets") as reply:
        bet_to_win(phone, 3, 10)
    assert "runner-choice" not in reply.value.text()
    bet_to_win(phone, 5, 25)
    expect_balance(phone, 6500)
    expect(phone.locator(".picks :checked")).to_have_count(0)
    press(phone, "All in")
    expect(phone.locator("#bet-stake")).to_have_value("65")
    whole = guest.get(room.path)
    expect(phone.locator("#stage")).to_have_attribute("data-backed", "3 5")
    for part in "#stage .race-name", "#outcome", "#orders":
        assert phone.locator(part).text_content().split() == whole.select(part)[0].text().split()
    assert fetched == []

    room.bet(guest, picks=[8], stake=1)  # in another tab
    bet_to_win(phone, 1, 1)
    expect(phone.locator("#orders li")).to_have_count(4)
    phone.get_by_role("button", name="Cancel ticket 2").click()
    expect_balance(phone, 8800)


def test_a_large_receipt_is_checked_only_when_asked(rig, app, page, monkeypatch):
    monkeypatch.setattr(receipts, "MANY_TICKETS", 0)
    room = Room(app)
    guest = room.join("Table 1")
    room.bet(guest)
    open_as(guest, page, room.path)
    room.run(rig)
    fetched = pages_fetched_by(page, "receipt.json")
    page.goto(f"/races/{rig.sql('SELECT id FROM races')[0][0]}")
    assert fetched == []
    press(page, "Check every bet in this browser")
    expect(page.locator("#finding")).to_contain_text("✓ The receipt has the commitment")
