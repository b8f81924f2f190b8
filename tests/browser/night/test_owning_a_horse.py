"""Claiming a horse, and long names in the race."""

import pytest
from playwright.sync_api import expect

from horses.web import create_app
from tests.browser.support.steps import expect_accessible, next_frame, open_as, press
from tests.support.room import Sale

pytestmark = pytest.mark.reduced_motion

NARROW = {"width": 360, "height": 640}
# A font's own box stands a little above and below its line.
CUT_OFF = """() => [...document.querySelectorAll('.rung span, .call, .name-tag b, .winner-caption')]
    .filter(part => {
        const range = document.createRange();
        range.selectNodeContents(part);
        const text = range.getBoundingClientRect();
        const box = part.closest('.rung, .call, .broadcast').getBoundingClientRect();
        const slack = parseFloat(getComputedStyle(part).fontSize) / 4;
        const isShown = text.width && getComputedStyle(part.parentElement).opacity !== '0';
        return isShown && (text.top < box.top - slack || text.bottom > box.bottom + slack
            || text.left < box.left - 1 || text.right > box.right + 1);
    }).map(part => part.textContent)"""


def test_a_guest_claims_a_horse_while_the_host_is_correcting_another(rig, new_page):
    sale = Sale(create_app(rig.services))
    sale.claim(sale.join("Ann"), name="Frist")
    host = open_as(sale.host, new_page(), sale.tab)
    host.get_by_label("Horse", exact=True).fill("First Pa")
    host.get_by_label("Paid").check()
    host.get_by_label("Horse", exact=True).press("End")

    phone = open_as(sale.join("Bob"), new_page(NARROW), sale.stable)
    phone.locator(".sale-race a").first.click()
    phone.get_by_label("Name your horse").fill("Second")
    for part, choice in {"Jacket": "purple", "trim": "purple", "pattern": "star"}.items():
        phone.get_by_label(part).select_option(choice)
    press(phone, "Claim it for £5")
    expect(phone.locator("#claim .refusal")).to_contain_text("two different colours")
    phone.get_by_label("trim").select_option("lime")
    drawn = phone.locator('.jacket-purple.trim-lime.in-star use[href="#in-star"]')
    expect(drawn).to_have_count(2)
    expect_accessible(phone)
    press(phone, "Claim it for £5")
    expect(phone.locator('[data-state="waiting"]')).to_contain_text("Second")
    expect_accessible(phone)

    expect(host.locator("#claims-heading")).to_have_text("2 claims waiting")
    host.keyboard.type("st")
    expect_accessible(host)
    press(host, "Decline Second")
    expect(host.locator("#claims-heading")).to_have_text("1 claim waiting")
    press(host, "Approve Frist")
    expect(host.locator("#sold")).to_contain_text("First Past")
    assert sale.horse(1, 1).is_paid


def test_the_longest_names_are_whole_in_the_picture(rig, new_page):
    sale = Sale(create_app(rig.services), races=1, horses=12)
    for number, letter in enumerate("WM@%ABCDEFGH", 1):
        name = letter * 40 if number < 5 else f"{letter} Remarkable Hat Of Many Wonderful Hues"
        sale.set_horse(1, number, name=name, owner="W" * 40, jockey="M" * 40)
    guest = sale.join("Ann")
    sale.open()
    sale.control("close")
    sale.control("start", client_seed="")
    screen, phone = new_page(), open_as(guest, new_page(NARROW), sale.path)
    screen.goto(f"{sale.path}/screen")
    for seconds in 15, 25.5:
        tick = phone.locator(".frame").get_attribute("data-tick")
        next_frame(rig, screen, seconds)
        expect(phone.locator(".frame")).not_to_have_attribute("data-tick", tick)
        assert screen.evaluate(CUT_OFF) == phone.evaluate(CUT_OFF) == []
    expect(screen.locator(".winner-caption")).to_contain_text("W" * 40)
