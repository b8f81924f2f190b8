"""Fields with a datalist. Chromium's tab crashes if a morph moves one of those lists."""

import pytest
from playwright.sync_api import expect

from horses.engine.night.card import Auction
from tests.browser.support.steps import open_as, press
from tests.support.room import Fundraiser

pytestmark = pytest.mark.reduced_motion


@pytest.fixture
def night(app):
    night = Fundraiser(app)
    night.set_terms(kind="fundraiser", tables=("Oak", "Elm"))
    night.set_race(1, auction=Auction(50))
    night.join("Ann")
    return night


def suggestions(field):
    return field.evaluate("field => [...field.list.options].map(option => option.value)")


def test_sold_can_be_pressed_again_after_it_lacked_a_buyer(night, page):
    open_as(night.host, page, f"{night.path}/host")
    press(page, "Show the auction for race 1")
    page.get_by_label("Price").fill("5")
    press(page, "Sold")
    buyer = page.get_by_label("Buyer")
    expect(buyer).to_have_attribute("aria-invalid", "true")
    buyer.fill("Oak")
    page.get_by_label("Price").fill("lots")
    press(page, "Sold")
    expect(page.get_by_label("Price")).to_have_attribute("aria-invalid", "true")
    assert suggestions(buyer) == ["Oak", "Elm", "Ann"]
    page.get_by_label("Price").fill("5")
    press(page, "Sold")
    expect(page.locator(".sale h3")).to_contain_text("Lot 2:")


def test_a_guest_can_be_seated_after_a_name_was_refused(night, page):
    open_as(night.host, page, f"{night.path}/tables")
    guest = page.locator("#seat-guest")
    guest.fill("Nobody")
    press(page, "Seat them")
    expect(guest).to_have_attribute("aria-invalid", "true")
    assert suggestions(guest) == ["Ann"]
    guest.fill("Ann")
    press(page, "Seat them")
    expect(page.locator("#main .refusal")).to_have_count(0)


FIELD, NOTE = '<input id="who" list="names">', '<p id="note">No</p>'
LIST = '<datalist id="names"><option value="{}"></option></datalist>'
LAYOUTS = [
    f"{FIELD}{LIST}",
    f"{FIELD}{NOTE}{LIST}",
    f"{FIELD}{LIST}",
    f"{LIST}{FIELD}",
    f"<div>{FIELD}</div><section>{LIST}</section>",
    f'{NOTE}<div id="both">{FIELD}{LIST}</div>',
    f'<section><div id="both">{FIELD}{LIST}</div></section>{NOTE}',
    f'{FIELD}<div id="apart">{LIST}</div>',
    f'<section><div id="apart">{LIST}</div></section>{FIELD}',
]


def test_a_list_outlives_a_morph_wherever_a_page_puts_it(page):
    page.goto("/join")
    for number, layout in enumerate(LAYOUTS):
        html = f'<main id="main">{layout.format(number)}</main>'
        page.evaluate("html => void Idiomorph.morph(document.getElementById('main'), html)", html)
        page.locator("#who").press("a")
        assert suggestions(page.locator("#who")) == [str(number)]
        expect(page.locator("#who")).to_have_value("a" * (number + 1))
