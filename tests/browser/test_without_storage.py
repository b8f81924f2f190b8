"""Browsers that keep nothing: a chat app's own, one that blocks site data, and one that is full."""

from contextlib import closing

import pytest
from playwright.sync_api import expect

from tests.browser.support.harness import CHROMIUM
from tests.browser.support.steps import finish, sit_down, start

pytestmark = pytest.mark.reduced_motion

BOTH = "for (const name of ['localStorage', 'sessionStorage']) "
LACKS = {
    "null": BOTH + "Object.defineProperty(window, name, {value: null})",
    "forbidden": BOTH + "Object.defineProperty(window, name, {get() { throw new Error('No') }})",
    "full": "Storage.prototype.setItem = () => { throw new Error('Full') }",
}


def play_with_sound(rig, page):
    sit_down(rig, page, "exotics")
    page.locator("#sound").click()
    expect(page.locator("#sound")).to_have_attribute("aria-pressed", "true")
    assert page.evaluate("storage.local.getItem('sound')") == "on"
    start(page, "exotics")
    finish(rig, page)


@pytest.mark.parametrize("lack", LACKS)
def test_a_race_is_played_and_heard(rig, page, lack):
    page.add_init_script(LACKS[lack])
    play_with_sound(rig, page)


def test_so_it_is_in_a_chromium_with_local_storage_switched_off(rig, page, address, complaints):
    launch = page.context.browser.browser_type.launch
    with closing(launch(executable_path=CHROMIUM, args=["--disable-local-storage"])) as browser:
        page = browser.new_page(base_url=address, reduced_motion="reduce")
        page.on("pageerror", lambda error: complaints.append(str(error)))
        play_with_sound(rig, page)
        assert page.evaluate("localStorage") is None
