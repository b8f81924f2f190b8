import pytest
from playwright.sync_api import expect

from horses.web import create_app
from tests.browser.support.steps import expect_balance, press
from tests.support.room import Room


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


@pytest.mark.reduced_motion
@pytest.mark.parametrize("shown", ["host", "screen", "exotics"])
def test_no_script_trips_over_the_notice(rig, site, page, shown):
    room = Room(site.app)
    page.goto(f"{room.path}/host/{rig.sql('SELECT host_key FROM nights')[0][0]}")
    page.goto("/exotics" if shown == "exotics" else f"{room.path}/{shown}")
    title = page.locator("main h1").all_text_contents()
    (path := rig.settings.data_dir / "horses.db").unlink()
    rig.wait(1)  # or a night's polls are answered from memory
    if shown == "exotics":
        page.fill("#line-command", "exacta 1 2")
        page.keyboard.press("Enter")
    expect(page.locator("main")).to_contain_text("Error 503 Racing has stopped")
    page.click("main h1")
    path.with_name("horses-rescued.db").replace(path)
    rig.restart()
    site.app = create_app(rig.services)
    expect(page.locator("main h1")).to_have_text(title)
