"""A night is saved, opened in another browser and copied, with nothing but a mouse."""

import pytest
from playwright.sync_api import expect

from tests.browser.support.steps import expect_accessible, open_as
from tests.support.room import Sale

pytestmark = pytest.mark.reduced_motion


@pytest.mark.parametrize("has_script", [True, False])
def test_from_one_browser_to_another_and_on_to_next_year(rig, app, new_page, has_script, tmp_path):
    room = Sale(app)
    room.join("Table 1")
    first, second = (new_page(java_script_enabled=has_script) for _ in range(2))

    def arrive_at(heading):
        expect(second.get_by_role("heading", level=1)).to_have_text(heading)
        if has_script:
            expect_accessible(second)

    open_as(room.host, first, f"{room.path}/host")
    first.get_by_text("Save this night as a file").click()
    with first.expect_download() as download:
        first.get_by_role("link", name="Save the file").click()
    download.value.save_as(saved := tmp_path / download.value.suggested_filename)
    assert saved.name == f"night-{room.code}.horses"

    second.goto("/nights")
    second.get_by_role("link", name="Open a night's file").click()
    arrive_at("Open a night's file")
    second.get_by_label("The night's file").set_input_files(saved)
    second.get_by_role("button", name="Open the night").click()
    arrive_at("The night is open here")
    second.get_by_role("link", name="Go to the night").click()
    expect(second.locator("#guests")).to_contain_text("Table 1")

    second.get_by_text("Copy this night, for next time").click()
    second.get_by_role("button", name="Copy this night").click()
    arrive_at("Your copy is ready")
    assert rig.sql("SELECT COUNT(*) FROM nights") == [(3,)]
