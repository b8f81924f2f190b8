"""A bet that is begun while the one before is still on its way, and refusals that are over."""

import pytest
from playwright.sync_api import expect

from tests.browser.support.guest import SMALL_PHONE, choose_kind, confirm, joined
from tests.browser.support.steps import expect_balance, open_as, press, stop_the_clock
from tests.support.room import Room

pytestmark = pytest.mark.reduced_motion


@pytest.fixture(autouse=True)
def _failures_are_logged(complaints):
    yield
    logged = ("Failed to load resource", "htmx:afterRequest", "htmx:sendError")
    complaints[:] = [line for line in complaints if not line.startswith(logged)]


@pytest.fixture
def room(app):
    return Room(app)


@pytest.fixture(params=["guest", "host"])
def slip(request, room, new_page):
    phone = new_page(SMALL_PHONE)
    if request.param == "guest":
        return joined(phone, room)
    room.join("Table 1")
    return open_as(room.host, phone, room.page_of("Table 1"))


def send_and_lose_the_reply(page, send):
    """Returns the second try, which hangs until it is let go."""
    tries = []

    def answer(route):
        tries.append(route)
        if len(tries) == 1:
            route.fetch()
            route.abort()

    page.route("**/bets", answer, times=2)
    send(page)
    while len(tries) < 2:
        page.wait_for_timeout(50)
    return tries[1]


def let_go(page, route):
    route.continue_()
    expect(page.locator("[data-sending]")).to_have_count(0)


def tap(page, *horses):
    for horse in horses:
        page.locator(".runner-choice, [data-horse], .choice.price").nth(horse - 1).click()


def bets(rig):
    return rig.sql("SELECT picks, stake_cents FROM bets ORDER BY ticket")


@pytest.mark.parametrize(
    ("kind", "named", "placed"),
    [
        ("Exacta", "Exacta 3-4, $5", ["1 3", "3 4"]),
        ("Exacta box", "Exacta box 3-4, $1 each", ["1 3", "3 1", "3 4", "4 3"]),
    ],
)
def test_the_next_bet_has_only_its_own_picks(rig, slip, kind, named, placed):
    choose_kind(slip, kind)
    tap(slip, 1, 3)
    second_try = send_and_lose_the_reply(slip, confirm)
    tap(slip, 3, 4)
    expect(slip.locator("#confirm b")).to_have_text(named)
    let_go(slip, second_try)
    expect(slip.locator("#confirm b")).to_have_text(named)
    press(slip, f"Confirm bet {named}")
    expect(slip.locator(".tickets b")).to_have_count(2)
    assert [picks for picks, _ in bets(rig)] == placed


def test_a_placed_bets_picks_go_though_the_stake_was_changed_meanwhile(rig, slip):
    choose_kind(slip, "Exacta box")
    tap(slip, 1, 3)
    second_try = send_and_lose_the_reply(slip, confirm)
    press(slip, "Stake $10")
    let_go(slip, second_try)
    tap(slip, 2, 4)
    expect(slip.locator("#confirm b")).to_have_text("Exacta box 2-4, $10 each")


def test_a_refused_bets_picks_stay_unless_the_next_was_begun(slip):
    choose_kind(slip, "Exacta box")
    tap(slip, 1, 3)
    slip.locator("#bet-stake").fill("60")
    let_go(slip, send_and_lose_the_reply(slip, confirm))
    tap(slip, 2)
    expect(slip.locator("#confirm b")).to_have_text("Exacta box 1-2-3, $60 each")
    second_try = send_and_lose_the_reply(slip, confirm)
    slip.locator("#bet-picks-4").press("Space")
    let_go(slip, second_try)
    expect(slip.locator("#refused")).to_contain_text("Not placed: Exacta box 1-2-3")
    expect(slip.locator("#confirm b")).to_have_text("Exacta box 4, $60 each")


def test_so_it_is_on_the_exotics_card(rig, page):
    page.goto("/exotics")
    tap(page, 1, 3)
    second_try = send_and_lose_the_reply(page, lambda page: press(page, "Add to slip"))
    tap(page, 4, 2)
    let_go(page, second_try)
    expect(page.locator("#card .wide")).to_have_text("Add to slip: Exacta 4-2, $15")
    assert bets(rig) == [("1 3", 1500)]


def test_and_in_the_handicap(rig, page):
    page.goto("/handicap")
    tap(page, 2)
    second_try = send_and_lose_the_reply(page, lambda page: page.locator("[value=win]").click())
    press(page, "Stake $10")
    let_go(page, second_try)
    expect(page.locator("[name=horse]:checked")).to_have_count(0)
    expect(page.locator("#bet-stake")).to_have_value("10")


def refusals(page):
    return page.locator("#main .refusal, #refused:visible")


def buy_eight_lines(page):
    page.goto("/lanes")
    for _ in range(7):
        press(page, "Buy Line")
    expect_balance(page, 825)
    page.locator("#buy button").press("Enter")
    expect(refusals(page)).to_have_count(1)


def test_the_refusal_of_an_eighth_line_is_not_shown_over_the_race(page):
    buy_eight_lines(page)
    press(page, "Race")
    expect(page.locator(".frame")).to_have_attribute("data-phase", "running")
    assert refusals(page).count() == 0


def test_nor_is_it_when_more_taps_were_waiting_behind_it(page):
    page.goto("/lanes")
    page.locator("#buy button").evaluate("buy => { for (let n = 0; n < 9; n++) buy.click() }")
    expect(page.locator("#refused")).to_contain_text("Not sent: a 25¢ line")
    stop_the_clock(page)
    press(page, "Race")
    expect(page.locator(".frame")).to_have_attribute("data-phase", "running")
    assert refusals(page).count() == 0


def refuse_a_bet(room, new_page):
    phone = new_page(SMALL_PHONE)
    phone.clock.install()
    joined(phone, room)
    tap(phone, 3)
    phone.locator("#bet-stake").fill("101")
    confirm(phone)
    expect(phone.locator("#bet .refusal")).to_be_visible()
    return phone


def test_a_bet_is_said_not_to_be_placed_until_its_race_is_over(rig, room, new_page):
    phone = refuse_a_bet(room, new_page)
    room.control("close")
    room.control("start", client_seed="")
    rig.wait(1)
    expect(phone.locator(".frame")).to_have_attribute("data-phase", "running")
    phone.clock.fast_forward(7000)
    expect(phone.locator("#refused")).to_be_visible()
    rig.wait(50)
    expect(refusals(phone)).to_have_count(0)


def move_to_the_next_race(rig, room, phone):
    commitment = phone.locator("#bet [name=commitment]")
    old = commitment.input_value()
    room.control("call-off")
    room.control("next")
    rig.wait(1)
    expect(phone.get_by_text("Race 2 of")).to_be_visible()
    # That comes by the status poll, a moment before the page fetches its new slip.
    expect(commitment).not_to_have_value(old)


def test_a_refusal_that_the_next_race_overtakes_goes_once_it_can_have_been_read(
    rig, room, new_page
):
    phone = refuse_a_bet(room, new_page)
    hide = """hidden => {
        Object.defineProperty(document, "hidden", {value: hidden, configurable: true});
        document.dispatchEvent(new Event("visibilitychange"));
    }"""
    phone.evaluate(hide, True)  # in a pocket
    move_to_the_next_race(rig, room, phone)
    phone.clock.fast_forward(7000)
    phone.route("**/frame", lambda _: None)  # so that nothing more happens to the page
    assert phone.evaluate(f"({hide})(false), !document.getElementById('refused').hidden")
    phone.clock.fast_forward(7000)
    assert refusals(phone).count() == 0


def test_one_that_was_read_in_its_form_does_not_come_back_over_the_next_race(rig, room, new_page):
    phone = refuse_a_bet(room, new_page)
    phone.clock.fast_forward(7000)
    move_to_the_next_race(rig, room, phone)
    assert refusals(phone).count() == 0
