"""An each-way bet on a small phone, from one size of field to the next."""

import pytest
from playwright.sync_api import expect

from horses.web import create_app
from tests.browser.support.guest import choose_kind, confirm
from tests.browser.support.sight import SMALL, out_of_sight
from tests.browser.support.steps import expect_accessible, expect_balance, open_as, press
from tests.support.room import Fundraiser

pytestmark = pytest.mark.reduced_motion


def test_the_slip_doubles_the_stake_and_follows_the_field(rig, new_page):
    room = Fundraiser(create_app(rig.services), races=2, horses=8, purse=100)
    room.set_terms(is_british=True)
    room.set_race(1, title="The Cup", sponsor="The Bakery", prize="A hamper")
    room.set_race(2, horses=room.card.races[1].horses[:5])
    for number in range(1, 9):
        room.set_horse(1, number, owner=f"Table {number}")
    phone = open_as(room.join("Table 3"), new_page(SMALL), room.path)
    expect_accessible(phone)
    room.open()
    rig.wait(1)
    choose_kind(phone, "Each way")
    assert out_of_sight(phone, "[data-balance], #bet-picks-5, #confirm") == []

    phone.locator(".runner-choice", has_text="Your horse").click()
    press(phone, "All in")
    expect(phone.locator("#quoted")).to_contain_text("Total 100.")
    expect(phone.locator("#confirm b")).to_have_text("Each way 3, 2 × 50")
    confirm(phone)
    expect_balance(phone, 0)
    phone.get_by_role("button", name="Cancel tickets 1–2").click()
    expect_balance(phone, 10000)
    phone.locator("#bet-picks-1").check()
    press(phone, "Stake 10")
    confirm(phone)
    expect_balance(phone, 8000)
    press(phone, "All in")
    expect(phone.locator("#bet-stake")).to_have_value("40")
    phone.get_by_role("button", name="Cancel tickets 3–4").click()
    expect_balance(phone, 10000)

    choose_kind(phone, "Place")
    phone.locator("#bet-picks-8").check()
    room.run(rig)
    room.post("next")
    rig.wait(1)
    expect(phone.locator(".runner-choice")).to_have_count(5)
    expect(phone.locator(".picks :checked")).to_have_count(0)
    phone.locator("#bet-picks-2").check()
    confirm(phone)
    expect(phone.get_by_text("Bet placed")).to_be_visible()
    assert rig.sql("SELECT kind, picks FROM bets WHERE NOT refunded") == [("place", "2")]
