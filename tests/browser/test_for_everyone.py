"""Every game on any screen, by keyboard, without JavaScript, and on a slow line."""

import pytest
from playwright.sync_api import expect

from tests.browser.support.steps import (
    WINS,
    cold_visit_bytes,
    command,
    expect_accessible,
    expect_balance,
    finish,
    next_frame,
    press,
    sit_down,
    start,
)

pytestmark = pytest.mark.reduced_motion

every_game = pytest.mark.parametrize("game", ["cut", "lanes", "exotics"])
every_screen = pytest.mark.parametrize(
    "screen",
    [{"width": 360, "height": 740}, {"width": 1920, "height": 1080}],
    ids=["phone", "wide"],
)


@every_game
@every_screen
def test_a_game_is_accessible_and_still_while_idle_running_and_finished(
    rig, new_page, game, screen
):
    page = new_page(screen)
    sit_down(rig, page, game)
    expect_accessible(page)
    start(page, game)
    next_frame(rig, page, 0.5 if game != "cut" else 2)
    expect_accessible(page)
    page.emulate_media(reduced_motion="no-preference")
    page.evaluate(
        """window.shifted = [];
        new PerformanceObserver(list => shifted.push(...list.getEntries()
            .flatMap(entry => entry.sources.map(source => source.node?.outerHTML?.slice(0, 90)))
        )).observe({type: 'layout-shift'})"""
    )
    for _ in range(3):
        next_frame(rig, page, {"cut": 5, "lanes": 2, "exotics": 3.5}[game])
    assert page.evaluate("shifted") == []
    tops = "[...document.querySelectorAll('.table > *')].map(part => part.offsetTop)"
    before = page.evaluate(tops)
    finish(rig, page)
    assert page.evaluate(tops) == before
    expect_accessible(page)
    page.locator(".recent a").click()
    expect(page.get_by_role("heading", name="Check this race")).to_be_visible()
    expect_accessible(page)


@every_screen
def test_the_lobby_a_full_field_and_an_error_page_are_accessible(rig, new_page, screen, complaints):
    page = new_page(screen)
    page.goto("/")
    expect_accessible(page)
    page.goto("/exotics")
    for line in "horses 12", "borrow 1000", "trifecta 10 11 12 $1,200", "race":
        command(page, line)
    next_frame(rig, page, 11)
    page.keyboard.type("nonsense\n")
    expect(page.get_by_role("alert")).to_be_visible()
    expect_accessible(page)
    page.goto("/nowhere")
    expect_accessible(page)
    assert "404" in complaints.pop()


@every_screen
def test_the_guide_is_accessible_and_prints_by_itself(new_page, screen):
    page = new_page(screen)
    for path in "/guide/draw", "/guide/sheets", "/guide":
        page.goto(path)
        expect_accessible(page)
    page.emulate_media(media="print")
    expect(page.get_by_role("navigation")).to_have_count(0)
    expect(page.get_by_role("heading", name="Each race")).to_have_css("color", "rgb(0, 0, 0)")


@pytest.mark.parametrize(
    ("game", "button"), [("cut", "Bet and start"), ("lanes", "Race"), ("exotics", "Race")]
)
def test_a_race_is_started_and_skipped_by_keyboard_alone(page, game, button):
    def tab_to(name, key):
        for _ in range(60):
            page.keyboard.press(key)
            if page.evaluate("document.activeElement.textContent.split(':')[0].trim()") == name:
                return page.keyboard.press("Enter")
        pytest.fail(f"{name} can't be reached")

    page.goto(f"/{game}")
    tab_to(button, "Tab")
    expect(page.locator(".frame")).to_have_attribute("data-phase", "running")
    tab_to("Skip to the finish", "Tab" if game == "exotics" else "Shift+Tab")
    expect(page.locator("#verdict")).to_be_focused()
    expect(page.locator(".frame")).to_have_attribute("data-phase", "finished")


@pytest.mark.parametrize(
    ("game", "balance"), [("cut", 40_000), ("lanes", 1225), ("exotics", 33_500)]
)
def test_a_game_is_won_without_javascript(rig, new_page, game, balance):
    page = new_page(java_script_enabled=False)
    client_seed = rig.next_race_is(WINS[game])
    page.goto(f"/{game}")
    if game == "cut":
        page.get_by_role("radio", name="30:1").check()
    elif game == "lanes":
        for _ in range(3):
            press(page, "Buy Line")
    else:
        command(page, "exacta 2 1")
        page.get_by_label("Command", exact=True).fill("race")
    page.get_by_text("Fairness").click()
    page.get_by_label("Your seed").fill(client_seed)
    page.keyboard.press("Enter")
    page.wait_for_url("**/races/*")
    expect(page.locator("input:not([type=hidden])")).to_have_count(0)
    next_frame(rig, page, 2)
    finish(rig, page)
    expect_balance(page, balance)


@every_game
def test_a_cold_visit_transfers_at_most_130_kb(new_page, game):
    assert cold_visit_bytes(new_page(is_cold=True), f"/{game}") <= 130_000
