import pytest
from playwright.sync_api import expect

from tests.browser.support.steps import expect_accessible, press

pytestmark = pytest.mark.reduced_motion


def paste(page, label, text):
    page.goto("/nights")
    page.get_by_text("Name the races and horses").click()
    page.get_by_label(label, exact=True).fill(text)


def test_the_preview_follows_the_form_and_outlives_a_refresh(page):
    paste(page, "Horses", "•\tA\n•\tB\n•\tC\n•\tD\n•\tE")
    expect(page.locator("#preview li")).to_have_count(5)
    expect(page.get_by_label("Horses", exact=True)).to_be_focused()
    page.locator("#setup-horses").fill("4")
    expect(page.locator("#preview h4")).to_have_text(["Race 1", "Race 2"])
    expect_accessible(page)
    with page.expect_response("**/nights/preview"):
        page.evaluate("document.dispatchEvent(new Event('page:stale'))")
    expect(page.locator("#preview li")).to_have_count(5)
    page.get_by_label("Title").press("Enter")
    page.wait_for_url("**/host")


def test_without_javascript_a_check_keeps_a_first_line_that_is_blank(new_page):
    page = new_page(java_script_enabled=False)
    paste(page, "Races or sponsors", "\nThe Garage")
    press(page, "Check the names")
    expect(page.locator("#preview h4")).to_have_text(["Race 1", "Race 2: The Garage"])
    expect(page.get_by_label("Races or sponsors")).to_have_value("\nThe Garage")
