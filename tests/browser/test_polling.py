"""What a poll must leave alone, and how it copes with a bad connection."""

import pytest
from playwright.sync_api import expect

from tests.browser.support.steps import (
    come_to_rest,
    command,
    expect_balance,
    finish,
    next_frame,
    press,
    sit_down,
    start,
)

pytestmark = pytest.mark.reduced_motion


@pytest.fixture
def racing(rig, page):
    sit_down(rig, page, "exotics")
    start(page, "exotics")
    return page


def test_focus_text_and_selection_outlast_polls_and_the_finish(rig, racing):
    line = racing.get_by_label("Command", exact=True)
    racing.get_by_role("radio", name="1st Marmalade").check()
    line.fill("trifecta 4")
    line.evaluate("input => input.setSelectionRange(3, 8)")
    next_frame(rig, racing, 1)
    finish(rig, racing)
    expect(line).to_be_focused()
    kept = line.evaluate("input => [input.value, input.selectionStart, input.selectionEnd]")
    assert kept == ["trifecta 4", 3, 8]
    expect(racing.get_by_role("radio", name="1st Marmalade")).to_be_checked()


def test_selected_text_stays_selected(rig, racing):
    racing.locator(".rung span").first.select_text()
    next_frame(rig, racing, 1)
    assert racing.evaluate("getSelection().toString()").strip() == "Firecracker"


def test_the_gallop_is_never_restarted_and_stops_with_the_horse(rig, new_page):
    page = new_page(reduced_motion="no-preference")
    sit_down(rig, page, "lanes")
    start(page, "lanes")
    gallop = "document.querySelector('.runner .fore').getAnimations()[0]"
    page.evaluate(f"window.gallop = {gallop}")
    for _ in range(3):
        next_frame(rig, page, 1)
    finish(rig, page)
    expect(page.locator("[data-moving]")).to_have_count(0)
    same, ran, state = page.evaluate(f"[gallop === {gallop}, gallop.currentTime, gallop.playState]")
    assert (same, ran > 0, state) == (True, True, "paused")


def test_a_slow_reply_never_takes_the_race_backwards(rig, racing, address):
    frame = racing.locator(".frame")
    old = racing.request.get(f"{address}/races/{frame.get_attribute('data-race')}/frame").text()
    next_frame(rig, racing, 5)
    racing.route("**/frame", lambda route: route.fulfill(body=old, content_type="text/html"))
    for _ in range(3):
        racing.wait_for_event("requestfinished")
    assert frame.get_attribute("data-tick") == "200"


def test_polling_stops_at_the_finish(rig, page):
    page.clock.install()
    sit_down(rig, page, "lanes")
    start(page, "lanes")
    finish(rig, page)
    page.evaluate("window.sent = 0; addEventListener('htmx:beforeSend', () => sent++)")
    page.clock.run_for(60_000)
    assert page.evaluate("sent") == 0


def test_a_lost_connection_shows_a_notice_and_recovers(rig, racing, complaints):
    racing.context.set_offline(True)
    expect(racing.get_by_text("Connection lost")).to_be_visible()
    rig.wait(20)
    racing.context.set_offline(False)
    expect_balance(racing, 33_500)
    expect(racing.get_by_text("Connection lost")).to_be_hidden()
    complaints.clear()


def test_back_gives_a_whole_page_with_the_true_balance(rig, racing):
    racing.get_by_role("link", name="Lanes").click()
    rig.wait(20)
    racing.go_back()
    expect_balance(racing, 33_500)
    expect(racing.get_by_role("navigation")).to_be_visible()


def test_a_result_is_announced_once(rig, racing):
    racing.evaluate(
        """window.said = [];
        for (const region of document.querySelectorAll('[role=status], [role=alert]'))
            new MutationObserver(() => said.push(region.innerText))
                .observe(region, {subtree: true, childList: true, characterData: true})"""
    )
    for _ in range(3):
        next_frame(rig, racing, 1)
    finish(rig, racing)
    (said,) = racing.evaluate("said")
    assert "You won $150" in said


def test_reduced_motion_is_honoured(rig, new_page):
    page = new_page(reduced_motion="reduce")
    sit_down(rig, page, "lanes")
    start(page, "lanes")
    next_frame(rig, page, 1)
    assert page.evaluate("document.getAnimations().length") == 0


def test_skipping_shows_the_finish(racing):
    press(racing, "Skip to the finish")
    expect_balance(racing, 33_500)
    come_to_rest(racing)
    post = racing.locator(".post").bounding_box()["x"]
    noses = racing.locator(".runner").evaluate_all(
        "all => all.map(r => r.getBoundingClientRect().x)"
    )
    assert min(noses) > post


def test_a_poll_that_lands_after_the_skip_is_dropped(racing):
    held = []
    racing.route("**/frame", lambda route: held.append((route, route.fetch())))
    racing.wait_for_event("request")
    press(racing, "Skip to the finish")
    expect_balance(racing, 33_500)
    with racing.expect_event("requestfinished"):
        held[0][0].fulfill(response=held[0][1])
    command(racing, "balance")
    expect(racing.locator(".frame")).to_have_attribute("data-phase", "finished")
