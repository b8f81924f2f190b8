import pytest
from playwright.sync_api import expect

from tests.browser.support.harness import PHONE
from tests.browser.support.steps import expect_accessible, open_as, press
from tests.support.sheets import HEADINGS, ROWS, Importer, xlsx

pytestmark = pytest.mark.reduced_motion


def test_a_chosen_file_outlives_a_refresh_and_its_answers_reach_the_card(app, new_page):
    night = Importer(app)
    page = open_as(night.host, new_page(PHONE), f"{night.path}/card")
    page.locator("#sheet summary").click()
    book = xlsx(Sales=[HEADINGS, *ROWS, [2, "", 5, "W" * 40, "W" * 40, "", 5, "half"]])
    page.get_by_label("Or choose its file").set_input_files(
        {"name": "sales.xlsx", "mimeType": "application/zip", "buffer": book}
    )
    with page.expect_response("**/card"):
        page.evaluate("document.dispatchEvent(new Event('page:stale'))")
    press(page, "Preview the card")
    page.get_by_label("Not paid").check()
    expect_accessible(page)
    press(page, "Update the preview")
    page.locator("#confirm").get_by_role("radio", name="Paid", exact=True).check()
    press(page, "Update the preview")
    expect(page.locator("#paid")).to_have_text("$32.50")
    press(page, "Confirm this card")
    expect(page.locator("h1")).to_have_text("The card")
    assert night.column("is_paid")[1] == [True, False, False, True, True]


def test_a_file_that_is_far_too_large_is_refused_at_its_field(app, new_page):
    night = Importer(app)
    page = open_as(night.host, new_page(), f"{night.path}/card")
    page.locator("#sheet summary").click()
    field = page.get_by_label("Or choose its file")
    for size, objection in (3_000_000, "a.csv: That file is too large: 2 MB"), (10, ""):
        field.set_input_files({"name": "a.csv", "mimeType": "text/csv", "buffer": b"a" * size})
        assert field.evaluate("field => field.validationMessage")[:35] == objection
