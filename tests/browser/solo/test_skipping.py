import pytest
from playwright.sync_api import expect

from tests.browser.support.steps import expect_balance, next_frame, press, sit_down

pytestmark = pytest.mark.reduced_motion


def test_without_javascript_skip_has_the_keyboard_after_every_refresh(rig, new_page):
    page = new_page({"width": 360, "height": 640}, java_script_enabled=False)
    sit_down(rig, page, "cut")
    page.get_by_role("radio", name="30:1").check()
    press(page, "Bet and start")
    page.wait_for_url("**/races/*")
    next_frame(rig, page, 2)
    expect(page.get_by_role("button", name="Skip to the finish")).to_be_focused()
    page.keyboard.press("Enter")
    expect_balance(page, 40_000)
