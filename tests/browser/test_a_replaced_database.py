import pytest
from playwright.sync_api import expect

from horses.web import create_app
from tests.browser.support.steps import expect_balance, press


@pytest.mark.reduced_motion
def test_an_open_page_says_why_and_comes_back_by_itself(rig, site, page):
    page.goto("/lanes")
    press(page, "Buy Line")
    expect_balance(page, 975)
    (path := rig.settings.data_dir / "horses.db").unlink()
    press(page, "Buy Line")
    expect(page.locator("main")).to_contain_text("rename horses-rescued.db to horses.db")
    path.with_name("horses-rescued.db").replace(path)
    rig.restart()
    site.app = create_app(rig.services)
    expect_balance(page, 975)
