import pytest
from playwright.sync_api import expect

from tests.browser.support.steps import expect_accessible, open_as, press
from tests.support.room import Fundraiser

pytestmark = pytest.mark.reduced_motion


@pytest.fixture
def night(app, page):
    night = Fundraiser(app, races=2, horses=4)
    open_as(night.host, page, f"{night.path}/card")
    return night


def owner(page, race):
    return page.get_by_label(f"Owner of horse 1 in race {race}")


def test_a_refresh_neither_loses_what_is_typed_nor_hides_a_clash(night, page):
    owner(page, 1).fill("Mine")
    night.set_horse(1, 1, owner="Theirs")
    night.set_horse(2, 1, owner="Untouched")
    night.set_terms(title="Refreshed")
    page.evaluate("document.dispatchEvent(new Event('page:stale'))")
    expect(page.locator(".heading")).to_contain_text("Refreshed")
    expect(page.get_by_text("Not saved yet")).to_be_visible()
    owner(page, 1).press("Enter")
    expect(page.locator(".refusal")).to_contain_text("now “Theirs”, and yours is “Mine”")
    expect_accessible(page)
    press(page, "Add a race")
    expect(page.get_by_text("All saved")).to_be_visible()
    expect(owner(page, 2)).to_have_value("Untouched")
    assert [race.horses[0].owner for race in night.card.races] == ["Mine", "Untouched", ""]


def test_what_is_typed_during_a_slow_save_is_kept_and_checked(night, page):
    held = []
    page.route("**/card/races", lambda route: held.append(route), times=1)
    night.set_horse(2, 1, owner="Theirs")
    owner(page, 1).fill("An")
    with page.expect_request("**/card/races"):
        press(page, "Save")
    owner(page, 1).fill("Ann")
    owner(page, 2).fill("Mine")
    held[0].continue_()
    expect(page.locator(".save-bar .summary")).to_contain_text("2 of 8 sold")
    owner(page, 2).press("Enter")
    expect(page.locator(".refusal")).to_contain_text("now “Theirs”, and yours is “Mine”")
    expect(page.locator(".refusal")).not_to_contain_text("Ann")
    expect(owner(page, 1)).to_have_value("Ann")
