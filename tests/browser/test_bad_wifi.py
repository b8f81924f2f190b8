"""A press whose request or reply is lost, slow, or answered by something else."""

import pytest
from playwright.sync_api import expect

from tests.browser.support.guest import SMALL_PHONE, confirm, joined
from tests.browser.support.steps import expect_accessible, expect_balance, press, stop_the_clock
from tests.support.room import Room

pytestmark = pytest.mark.reduced_motion


@pytest.fixture(autouse=True)
def _failures_are_logged(complaints):
    yield
    logged = ("Failed to load resource", "htmx:afterRequest", "htmx:sendError", "htmx:timeout")
    complaints[:] = [line for line in complaints if not line.startswith(logged)]


@pytest.fixture
def room(app):
    return Room(app)


@pytest.fixture
def phone(room, new_page):
    """With Win 3, $5 ready to confirm."""
    phone = joined(new_page(SMALL_PHONE), room)
    phone.locator(".runner-choice").nth(2).click()
    return phone


def hold(page, pattern, times=1):
    """The next requests hang. Returns the list that they arrive in."""
    held = []
    page.route(pattern, lambda route: held.append(route), times=times)
    return held


def lose_request(route):
    route.abort()


def lose_reply(route):
    route.fetch()
    route.abort()


def proxy(status, after_passing_it_on=False):
    def answer(route):
        if after_passing_it_on:
            route.fetch()
        route.fulfill(status=status, content_type="text/html", body='<div id="main">Sign in</div>')

    return answer


def notice(page):
    return page.locator("#notice span")


def refusal(page):
    return page.locator("#refused span")


def stakes(rig):
    return [cents for (cents,) in rig.sql("SELECT stake_cents FROM bets")]


@pytest.mark.parametrize("mishap", [lose_request, lose_reply, proxy(200), proxy(502, True)])
def test_an_unanswered_bet_is_sent_again_and_placed_once(rig, phone, mishap):
    phone.route("**/bets", mishap, times=1)
    confirm(phone)
    confirm(phone)
    expect(notice(phone)).to_have_text("Placed: Win 3, $5.")
    expect_balance(phone, 9500)
    assert stakes(rig) == [500]


def test_a_hung_bet_shows_that_it_is_busy_then_times_out_and_is_sent_again(rig, phone):
    phone.evaluate("htmx.config.timeout = 2500")
    held = hold(phone, "**/bets")
    confirm(phone)
    phone.evaluate("htmx.config.timeout = 0")
    expect(phone.locator("#bet")).to_have_attribute("data-sending", "")
    expect(notice(phone)).to_contain_text("Sending Win 3, $5")
    expect(notice(phone)).to_have_text("Placed: Win 3, $5.")
    expect(phone.locator("[data-sending]")).to_have_count(0)
    assert phone.request.fetch(held[0].request).ok  # the first copy gets there in the end
    assert stakes(rig) == [500]


def test_a_reload_does_not_leave_a_bet_in_doubt(rig, phone):
    hold(phone, "**/bets")
    with phone.expect_request("**/bets"):
        confirm(phone)
    phone.reload()
    expect(notice(phone)).to_have_text("Placed: Win 3, $5.")
    phone.reload()
    expect_balance(phone, 9500)
    expect(phone.locator(".picks :checked")).to_have_count(0)
    assert stakes(rig) == [500]


def test_a_bet_that_is_left_behind_is_finished_by_the_next_page(rig, phone):
    hold(phone, "**/bets")
    with phone.expect_request("**/bets"):
        confirm(phone)
    phone.goto("/history")
    expect(notice(phone)).to_have_text("Placed: Win 3, $5.")
    expect(phone.locator("#bet")).to_have_count(0)
    phone.go_back()
    expect_balance(phone, 9500)
    expect(phone.locator(".picks :checked")).to_have_count(0)


def test_the_host_is_told_whose_bet_was_placed(room, page):
    room.control("add", name="Back Row")
    page.goto(room.opened.text("#host-link").removeprefix("http://localhost"))
    page.get_by_role("link", name="Back Row").click()
    page.route("**/bets", lose_request, times=1)
    page.locator(".runner-choice").first.click()
    confirm(page)
    expect(notice(page)).to_have_text("Placed: Win 1, $5 for Back Row.")


def test_a_bet_left_long_ago_is_said_to_be_in_doubt_and_is_not_sent(rig, phone):
    hold(phone, "**/bets")
    with phone.expect_request("**/bets"):
        confirm(phone)
    phone.add_init_script("const now = Date.now; Date.now = () => now() + 121_000")
    phone.reload()
    expect(refusal(phone)).to_contain_text("Win 3, $5 may not have been placed")
    assert stakes(rig) == []


def test_a_refresh_or_a_second_tap_leaves_the_bet_placed(rig, room, phone):
    stop_the_clock(phone)
    confirm(phone)
    expect_balance(phone, 9500)
    room.host.press(room.page_of("Table 1"), "chips", amount=5)
    rig.wait(1)
    expect_balance(phone, 10_000)
    with phone.expect_response("**/quote?*"):  # as when the reply beats the quote's delay
        phone.evaluate("htmx.trigger('#quote', 'refresh')")
    with phone.expect_response("**/phone/frame"):
        pass
    expect(phone.get_by_text("Bet placed")).to_be_visible()
    is_sent = "button => (button.click(), button.form.matches('[data-sending]'))"
    assert not phone.locator("#confirm").evaluate(is_sent)


def test_a_bet_that_arrives_after_the_close_says_so_until_that_is_read(rig, room, phone):
    held = hold(phone, "**/bets")
    with phone.expect_request("**/bets"):
        confirm(phone)
    room.control("close")
    held[0].continue_()
    expect(refusal(phone)).to_contain_text("Not placed: Win 3, $5. Betting has closed")
    room.control("start", client_seed="late")
    rig.wait(1)
    expect(phone.locator(".frame")).to_have_attribute("data-phase", "running")
    expect(refusal(phone)).to_be_visible()
    expect_accessible(phone)
    press(phone, "OK")
    expect(refusal(phone)).to_be_hidden()
    assert stakes(rig) == []


def test_a_refusal_and_its_bet_outlast_a_refresh_of_the_page(rig, room, phone):
    phone.get_by_label("Stake", exact=True).fill("101")
    confirm(phone)
    cause = phone.locator("#bet .refusal").inner_text()
    room.host.press(room.page_of("Table 1"), "chips", amount=5)
    rig.wait(1)
    expect(refusal(phone)).to_have_text(f"Not placed: Win 3, $101. {cause}")
    confirm(phone)
    expect_balance(phone, 400)
    expect(refusal(phone)).to_be_hidden()


def test_the_next_bet_is_never_taken_for_placed(phone):
    confirm(phone)
    expect(phone.get_by_text("Bet placed")).to_be_visible()
    phone.context.set_offline(True)
    phone.locator(".runner-choice").first.click()
    expect(phone.get_by_text("Bet placed")).to_be_hidden()


def test_a_proxys_refusal_leaves_the_page_whole(rig, phone):
    phone.route("**/bets", proxy(403), times=1)
    confirm(phone)
    expect(refusal(phone)).to_contain_text("Not placed: Win 3, $5. It was turned away")
    confirm(phone)
    expect_balance(phone, 9500)


def test_after_a_servers_error_the_same_bet_counts_once(rig, phone):
    phone.route("**/bets", proxy(500, True), times=1)
    confirm(phone)
    expect(refusal(phone)).to_contain_text("may not have been placed")
    expect_balance(phone, 9500)
    confirm(phone)
    expect(phone.get_by_text("Bet placed")).to_be_visible()
    assert stakes(rig) == [500]


def test_a_portals_page_never_replaces_a_poll(rig, room, phone):
    phone.route("**/frame", proxy(200), times=1)
    with phone.expect_response("**/frame"):
        pass
    room.control("close")
    rig.wait(1)
    expect(phone.locator(".status")).to_contain_text("closed")


def test_a_page_that_was_fetched_before_a_bet_does_not_hide_it(rig, room, phone):
    early = []
    phone.route("**/nights/*?*", lambda route: early.append((route, route.fetch())), times=1)
    room.host.press(room.page_of("Table 1"), "chips", amount=5)
    rig.wait(1)
    while not early:
        phone.wait_for_timeout(50)
    confirm(phone)
    expect_balance(phone, 10_000)
    expect(phone.locator(".tickets b")).to_contain_text("Win 3")
    with phone.expect_request("**/nights/*?*"):
        early[0][0].fulfill(response=early[0][1])
    assert phone.locator("[data-balance]").get_attribute("data-balance") == "10000"


def test_taps_on_buy_line_that_pile_up_all_count_once(rig, page):
    page.goto("/lanes")
    page.route("**/lines", lose_reply, times=1)
    for _ in range(4):
        press(page, "Buy Line")
    expect_balance(page, 900)
    expect(page.locator("[data-sending]")).to_have_count(0)
    assert stakes(rig) == [25] * 4


def type_ahead(page, *lines):
    """All of it before the first line is answered."""
    page.goto("/exotics")
    held = hold(page, "**/commands")
    page.get_by_label("Command", exact=True).focus()
    with page.expect_request("**/commands"):
        page.keyboard.type("\n".join(lines))
    held[0].continue_()


def test_commands_that_are_typed_ahead_run_in_order(page):
    type_ahead(page, "horses 5", "exacta 1 5", "exacta 1 5", "race", "bal")
    expect(page.locator(".frame")).to_have_attribute("data-phase", "running")
    expect(page.locator("#log .typed")).to_have_text(["horses 5", *["exacta 1 5"] * 2, "race"])
    expect(page.get_by_label("Command", exact=True)).to_have_value("bal")


def test_nothing_that_was_typed_behind_a_refused_command_runs(page):
    type_ahead(page, "exacta 1 9", "race", "")
    expect(refusal(page)).to_contain_text("Not sent: “race”.")
    expect(page.get_by_label("Command", exact=True)).to_have_value("exacta 1 9")
    expect(page.locator(".frame")).to_have_attribute("data-phase", "open")


def test_a_refused_line_is_still_said_after_the_next_has_run(page):
    type_ahead(page, "exacta 1 9", "ra")
    stop_the_clock(page)
    expect(refusal(page)).to_contain_text("There is no horse 9")
    page.keyboard.type("ce\n")
    expect(page.locator(".frame")).to_have_attribute("data-phase", "running")
    expect(refusal(page)).to_be_visible()
