"""The big screen's switches, its wake lock, and sound that the browser holds back."""

import pytest
from playwright.sync_api import expect

from tests.browser.support.steps import press
from tests.support.room import Room

pytestmark = pytest.mark.reduced_motion

# A headless browser has no display to keep awake, and its tabs are never hidden.
WAKE_LOCK = """
window.locks = [];
window.refuses = false;
navigator.wakeLock.request = async (type) => {
  if (refuses) throw new DOMException("", "NotAllowedError");
  locks.push(Object.assign(new EventTarget(), { type }));
  return locks.at(-1);
};
window.hide = (hidden) => {
  Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
  if (hidden) locks.at(-1).dispatchEvent(new Event("release"));
  document.dispatchEvent(new Event("visibilitychange"));
};
"""
REMEMBERED_SOUND = """
localStorage.setItem("sound", "on");
window.notes = 0;
OscillatorNode.prototype.start = OscillatorNode.prototype.stop = () => notes++;
"""


@pytest.fixture
def room(app):
    return Room(app)


def close_betting(rig, room, page):
    room.control("close")
    rig.wait(1)
    expect(page.locator(".frame")).to_be_visible()


def test_the_screen_stays_awake_and_says_when_it_cannot(rig, room, page):
    page.add_init_script(WAKE_LOCK)
    page.goto(f"{room.path}/screen")
    warning = page.locator("#may-sleep")
    close_betting(rig, room, page)
    assert page.evaluate("locks.map(lock => lock.type)") == ["screen"]
    page.evaluate("hide(true); hide(false)")
    expect(warning).to_be_hidden()
    assert page.evaluate("locks.length") == 2

    page.evaluate("refuses = true; hide(true); hide(false)")  # as on a low battery
    expect(warning).to_be_visible()
    assert "https" not in warning.inner_text()
    page.evaluate("refuses = false")
    page.locator(".frame").click()
    expect(warning).to_be_hidden()


def test_full_screen_lasts_from_one_stage_to_the_next(rig, room, page):
    page.goto(f"{room.path}/screen")
    switch = page.get_by_role("button", name="Full screen")
    switch.click()
    close_betting(rig, room, page)
    expect(switch).to_have_attribute("aria-pressed", "true")
    assert page.evaluate("document.fullscreenElement.tagName") == "HTML"
    switch.click()
    expect(switch).to_have_attribute("aria-pressed", "false")
    assert page.evaluate("document.fullscreenElement") is None


@pytest.mark.parametrize("touched", ["#sound", ".frame"])
def test_remembered_sound_shows_off_until_it_can_be_heard(rig, room, page, touched):
    page.add_init_script(REMEMBERED_SOUND)
    room.control("close")
    page.goto(f"{room.path}/screen")
    room.control("start", client_seed="word")
    rig.wait(1)
    expect(page.locator(".frame")).to_have_attribute("data-phase", "running")
    expect(page.locator("#sound")).to_have_attribute("aria-pressed", "false")
    assert page.evaluate("notes") == 0, "they would all sound together at the first touch"
    page.locator(touched).click()
    expect(page.locator("#sound")).to_have_attribute("aria-pressed", "true")
    page.wait_for_function("() => notes > 0")
    press(page, "Sound")
    expect(page.locator("#sound")).to_have_attribute("aria-pressed", "false")
