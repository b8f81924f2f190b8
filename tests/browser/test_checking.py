"""The lab, the history, and checking a finished race."""

import pytest
from playwright.sync_api import expect

from tests.browser.harness import DESKTOP
from tests.browser.steps import (
    WINS,
    expect_accessible,
    finish,
    next_frame,
    open_as,
    sit_down,
    start,
)
from tests.rig import seed

pytestmark = pytest.mark.reduced_motion


@pytest.fixture
def won(rig, page):
    sit_down(rig, page, "exotics")
    start(page, "exotics")
    finish(rig, page)
    return page


def test_an_honest_receipt_matches_what_the_browser_saw(won, new_page):
    won.locator(".recent a").click()
    expect(won.locator("#finding")).to_contain_text("✓")
    expect(won.locator("#finding")).to_contain_text("Its seed and its bets match")
    expect(won.get_by_role("alert")).to_have_count(0)
    stranger = new_page()
    stranger.goto(won.url)
    expect(stranger.locator("#finding")).to_contain_text("didn't see this race")


def test_a_server_that_swaps_a_seed_or_the_seal_is_flagged(rig, won):
    for column, value, cause in [
        ("server_seed", f"x'{seed(9).hex()}'", "commitment differs"),
        ("client_seed", "'c'", "sent, “b”"),
        ("seal", f"'{seed(9).hex()}'", "seal differs"),
        ("seal", "NULL", "seal differs"),
    ]:
        ((honest,),) = rig.sql(f"SELECT quote({column}) FROM races WHERE number = 1")
        rig.sql(f"UPDATE races SET {column} = {value} WHERE number = 1")
        won.goto("/exotics")
        expect(won.get_by_role("alert")).to_contain_text(cause)
        won.locator(".recent a").click()
        expect(won.locator("#finding")).to_contain_text(cause)
        rig.sql(f"UPDATE races SET {column} = {honest} WHERE number = 1")


def test_a_server_that_changes_a_bet_after_the_off_is_flagged(rig, won):
    rig.sql("UPDATE bets SET stake_cents = 100")
    won.locator(".recent a").click()
    expect(won.locator("#finding")).to_contain_text("its bets don't match its seal")


@pytest.fixture
def winner(rig, player):
    """Has won the same race, which is quicker without the browser."""
    player.type("exacta 2 1", "race", client_seed=rig.next_race_is(WINS["exotics"]))
    rig.wait(20)
    return player


def test_a_finished_race_replays(rig, winner, page):
    open_as(winner, page, "/exotics")
    page.locator(".recent a").click()
    page.get_by_role("link", name="Replay").click()
    expect(page.locator(".frame")).to_have_attribute("data-tick", "0")
    next_frame(rig, page, 6)
    rig.wait(6)
    expect(page.get_by_role("link", name="Replay")).to_be_visible()
    expect(page.locator(".frame")).to_have_attribute("data-phase", "finished")


def test_the_lab_and_the_history_are_accessible(winner, page):
    assert winner.get("/exotics").balance == 33_500
    for path in "/history", "/lab?horses=12", "/lab?bet=cut-99&purse=1000000&plan=bold&versus=flat":
        open_as(winner, page, path)
        for fold in page.locator(".figures summary").all():
            fold.click()
        for screen in {"width": 360, "height": 740}, DESKTOP:
            page.set_viewport_size(screen)
            expect_accessible(page)


def test_the_lab_says_that_a_run_is_under_way(page):
    page.goto("/lab")
    page.route("**/lab?*", lambda route: route.fulfill(status=204))
    page.get_by_role("link", name="Does doubling up work?").click(no_wait_after=True)
    expect(page.get_by_text("Running 10,000 players")).to_be_visible()
