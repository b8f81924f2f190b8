"""What a guest does on their phone."""

from playwright.sync_api import expect

from tests.browser.support.steps import open_as, press

SMALL_PHONE = {"width": 360, "height": 740}
# As a browser does over plain http.
WITHHOLD = "delete Navigator.prototype.clipboard; delete Crypto.prototype.subtle"


def join(page, code, name):
    page.add_init_script(WITHHOLD)
    page.goto("/join")
    page.get_by_label("The code").fill(code.lower())
    page.get_by_label("Your name").fill(name)
    press(page, "Join")
    expect(page.get_by_role("heading", name=name)).to_be_visible()
    return page


def joined(page, room):
    """As `join` leaves it, for a test that isn't about the way in."""
    page.add_init_script(WITHHOLD)
    return open_as(room.join("Table 1"), page, room.path)


def confirm(phone):
    phone.get_by_role("button", name="Confirm bet").click()


def bet_to_win(phone, horse, chip):
    phone.locator(".runner-choice").nth(horse - 1).click()
    press(phone, f"Stake ${chip}")
    confirm(phone)
    expect(phone.get_by_text("Bet placed")).to_be_visible()


def choose_kind(phone, name):
    phone.get_by_text("Other bets").click()
    phone.locator(".kinds a", has=phone.get_by_text(name, exact=True)).click()
    expect(phone.locator(".kinds summary b")).to_have_text(name)
