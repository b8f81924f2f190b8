"""What was confirmed is what is placed, whatever happens meanwhile."""

import pytest
from playwright.sync_api import expect

from tests.browser.support.guest import SMALL_PHONE, bet_to_win, choose_kind, confirm, joined
from tests.browser.support.steps import expect_balance, open_as, press
from tests.support.room import Room

pytestmark = pytest.mark.reduced_motion


@pytest.fixture
def room(app):
    return Room(app)


def expect_button(phone, words):
    expect(phone.locator("#confirm b")).to_have_text(words)


def give_chips(rig, room, phone, to_make_cents):
    """It makes the phone fetch its page again."""
    room.host.press(room.page_of("Table 1"), "chips", amount=1)
    rig.wait(1)
    expect_balance(phone, to_make_cents)


def test_the_slip_outlasts_the_host_a_cancellation_and_a_reload(rig, room, new_page):
    phone = joined(new_page(SMALL_PHONE), room)
    bet_to_win(phone, 1, 1)
    phone.locator(".runner-choice").nth(1).click()
    give_chips(rig, room, phone, 10_000)
    expect_button(phone, "Win 2, $1")

    choose_kind(phone, "Show")
    phone.locator(".runner-choice").nth(4).click()
    press(phone, "Stake $10")
    press(phone, "Cancel ticket 1")
    expect_balance(phone, 10_100)
    expect_button(phone, "Show 5, $10")

    phone.reload()
    give_chips(rig, room, phone, 10_200)
    expect_button(phone, "Show 5, $10")
    confirm(phone)
    expect_balance(phone, 9200)
    expect(phone.locator(".tickets b")).to_contain_text("Show 5")
    expect_button(phone, "")


def test_the_button_names_places_in_order_and_a_boxs_stake(room, new_page):
    phone = joined(new_page(SMALL_PHONE), room)
    choose_kind(phone, "Trifecta")
    for horse in 4, 2:
        phone.locator(f'[data-horse="{horse}"]').click()
    expect_button(phone, "Trifecta 4-2-?, $5")
    choose_kind(phone, "Exacta box")
    for horse in 0, 2, 5:
        phone.locator(".runner-choice").nth(horse).click()
    expect_button(phone, "Exacta box 1-3-6, $1 each")
    choose_kind(phone, "Win")
    expect_button(phone, "")


def test_a_pick_is_never_carried_into_another_race(rig, room, new_page):
    phone = joined(new_page(SMALL_PHONE), room)
    phone.locator(".runner-choice").nth(2).click()
    address, held = phone.url, []
    phone.route("**/frame", lambda route: held.append(route), times=1)
    while not held:
        phone.wait_for_timeout(50)
    room.control("call-off")
    room.control("next")
    rig.wait(1)
    held[0].continue_()
    expect(phone.get_by_text("Race 2 of")).to_be_visible()
    expect(phone.locator(".picks :checked")).to_have_count(0)
    assert "picks=3" in address
    phone.goto(address)
    expect(phone.locator(".picks :checked")).to_have_count(0)


def test_a_tap_misses_a_button_that_has_only_just_arrived(rig, room, page):
    page.clock.install()
    page.goto(room.opened.text("#host-link").removeprefix("http://localhost"))
    page.clock.pause_at(page.evaluate("Date.now() / 1000") + 5)
    press(page, "Close betting")
    start = page.get_by_role("button", name="Start the race")
    box = start.bounding_box()
    middle = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    page.mouse.click(*middle)
    assert page.locator("[data-sending]").count() == 0
    assert rig.sql("SELECT client_seed FROM races") == [("",)]
    page.clock.run_for(500)
    with page.expect_request("**/races"):
        page.mouse.click(*middle)


def test_the_button_names_a_stake_only_if_it_could_be_one(room, page):
    open_as(room.join("Table 1"), page, room.path)
    page.locator("#bet-picks-2").check(force=True)
    for typed, named in {
        "5 dollars": "5",
        "$1,000": "1,000",
        "2.50": "?",
        "7.00": "7",
        "0": "?",
        " 8 ": "8",
        "9" * 25: "?",
    }.items():
        page.locator("#bet-stake").fill(typed)
        expect_button(page, f"Win 2, ${named}")
