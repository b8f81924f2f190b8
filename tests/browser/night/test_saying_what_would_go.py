import pytest
from playwright.sync_api import expect

from tests.browser.support.harness import PHONE
from tests.browser.support.steps import expect_accessible, open_as, press
from tests.support.derby import Derby, listed
from tests.support.room import Sale

pytestmark = pytest.mark.reduced_motion


def refresh(night, page):
    title = "Refreshed"
    night.set_terms(title=title)
    page.evaluate("document.dispatchEvent(new Event('page:stale'))")
    expect(page.locator(".heading")).to_contain_text(title)


def test_a_question_about_a_sale_outlasts_a_refresh(app, new_page):
    night = Sale(app)
    night.set_terms(purse_cents=0, chip_rate=1)
    night.set_horse(1, 1, owner="The Lees", price_cents=800)
    night.open()
    ann = night.join("Ann")
    night.host.tap(night.page_of("Ann"), "sell", amount="200")
    night.bet(ann, stake=50)
    page = open_as(night.host, new_page(PHONE), night.page_of("Ann"))
    page.get_by_label("Are they down under another name?").select_option("The Lees")
    press(page, "Link")
    expect(page.locator("#owes")).to_contain_text("£8.00")
    page.get_by_text("Put right").click()
    page.get_by_label("What they really paid").fill("20")
    press(page, "Put the sale right")
    expect(page.locator(".refusal")).to_contain_text("Already spent: 30 chips")
    expect_accessible(page)
    refresh(night, page)
    press(page, "Put the sale right")
    expect(page.locator("#bought")).to_contain_text("£20.00")


def test_ending_the_night_folds_away_when_more_would_go(rig, app, page):
    derby = Derby(app)
    derby.deal(rig, "Ann\nBo")
    open_as(derby.host, page, f"{derby.path}/host")
    page.get_by_text("End the night early").click()
    expect(page.locator("#end .losses")).to_be_visible()
    expect_accessible(page)
    derby.result("1, 2, 3")
    refresh(derby, page)
    expect(page.locator("#end .losses")).to_contain_text("provisional result")
    expect(page.locator("#end .losses")).to_be_hidden()


def test_a_refresh_does_not_hide_that_another_host_changed_the_runners(app, page):
    night = Sale(app)
    night.host.tap(f"{night.path}/card/runners", "listing", runners=listed())
    address = f"{night.path}/card/runners?race={night.card.races[-1].id}"
    open_as(night.host, page, address).get_by_label("Race name").fill("The Derby")
    night.host.tap(address, "listing", runners=listed([1, 2, 3, 4]))
    refresh(night, page)
    press(page, "Save the runners")
    expect(page.locator(".refusal")).to_contain_text("Somebody else has just changed this race")


def test_the_editor_asks_whether_a_new_name_is_the_same_person(app, new_page):
    night = Sale(app)
    night.set_horse(1, 1, owner="Ann")
    night.join("Ann")
    page = open_as(night.host, new_page(PHONE), f"{night.path}/card")
    page.get_by_label("Owner of horse 1 in race 1").fill("Mrs Lee")
    press(page, "Save")
    page.get_by_label("Yes, only the spelling").check()
    expect_accessible(page)
    press(page, "Save")
    expect(page.get_by_text("All saved")).to_be_visible()
    assert (night.horse(1, 1).owner, night.horse(1, 1).guest_id) == ("Mrs Lee", night.id_of("Ann"))


def test_a_second_tap_is_too_soon_to_answer_a_question(app, new_page):
    night = Sale(app)
    night.set_horse(1, 1, owner="Dee", price_cents=1000)
    page = open_as(night.host, new_page(), f"{night.path}/card")
    for part in "owner", "price":
        page.locator(f"[name=horse-{night.horse(1, 1).id}-{part}]").fill("")
    page.evaluate(
        """() => document.addEventListener("htmx:afterSettle", () => {
            window.wasDeaf ??= getComputedStyle(save).pointerEvents === "none";
        })"""
    )
    press(page, "Save")
    expect(page.locator(".refusal")).to_contain_text("sold to Dee")
    page.wait_for_function("window.wasDeaf")
    press(page, "Save")
    expect(page.locator(".saved")).to_be_visible()
    assert night.horse(1, 1).owner == ""
