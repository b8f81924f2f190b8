"""Purses and standings stay in sight and up to date, on phones, the host's pages and the screen."""

import pytest
from playwright.sync_api import expect

from horses.engine.betting import Bet
from horses.play.night.transaction import write_night
from horses.store.night import guests
from tests.browser.support.guest import bet_to_win
from tests.browser.support.sight import TV, expect_to_fit
from tests.browser.support.steps import (
    come_to_rest,
    expect_accessible,
    expect_balance,
    open_as,
    press,
)
from tests.support.room import Fundraiser, Room

pytestmark = pytest.mark.reduced_motion

SHORT_PHONE = {"width": 360, "height": 640}
# As before Chrome 105 and iOS 15.4, where a script's selector with it throws.
WITHOUT_HAS = """
for (const { prototype } of [Document, Element]) {
  for (const name of ["querySelector", "querySelectorAll", "matches", "closest"]) {
    const find = prototype[name];
    if (find) prototype[name] = function (selector) {
      if (selector.includes(":has(")) throw new SyntaxError(selector);
      return find.call(this, selector);
    };
  }
}"""


def test_a_short_old_phone_keeps_the_purse_in_sight_and_follows_the_night(rig, app, new_page):
    room, phone = Room(app, horses=12), new_page(SHORT_PHONE)
    room.control("countdown-300")
    phone.add_init_script(WITHOUT_HAS)
    open_as(room.join("Table 1"), phone, room.path)
    bet_to_win(phone, 12, 10)
    assert phone.evaluate("scrollY") > 200
    for part in "[data-balance]", ".confirm .primary", ".runner-choice >> nth=11":
        expect(phone.locator(part)).to_be_in_viewport(ratio=1)
    room.host.press(room.page_of("Table 1"), "chips", amount=50)
    rig.wait(1)
    expect(phone.get_by_text("has given you $50")).to_be_in_viewport(ratio=1)
    room.run(rig)
    phone.get_by_role("link", name="Your tickets").click()
    expect(phone.locator("#race-1 .told")).to_be_visible()
    expect_accessible(phone)


def test_the_hosts_pages_follow_a_guests_bets_and_keep_what_is_being_typed(app, new_page):
    room = Room(app)
    guest = room.join("Table 1")
    listing = open_as(room.host, new_page(), f"{room.path}/host")
    helping = open_as(room.host, new_page(), room.page_of("Table 1"))
    fields = listing.get_by_label("Add a guest"), helping.get_by_label("Name", exact=True)
    for field in fields:
        field.fill("Back R")
    for left in 93, 86:
        room.bet(guest, stake=7)
        expect(listing.locator(".guest-list b")).to_have_text(f"${left}")
        expect_balance(helping, left * 100)
    for field in fields:
        expect(field).to_have_value("Back R")
        expect(field).to_be_focused()


def test_a_crowded_podium_shows_every_name_in_turn_and_hears_of_a_new_one(rig, app, new_page):
    room = Room(app, races=1)
    with write_night(rig.services, room.code, None) as tx:
        for number in range(150):
            tx.admit(f"Table {number}", None)
        for guest in guests.newest(tx.connection, room.code, 150):
            tx.lifecycle.place(tx.race, guest, [Bet("win", (1,), 500)])
    room.run(rig)
    room.control("next")
    screen = new_page(TV, reduced_motion="no-preference")
    screen.goto(f"{room.path}/screen")
    come_to_rest(screen)
    expect_to_fit(screen)
    names = screen.locator(".podium span")
    expect(names).to_have_count(150)
    expect(names.first).to_be_in_viewport(ratio=0.99)
    expect(names.last).not_to_be_in_viewport()
    screen.locator(".names p").evaluate(
        "p => p.getAnimations().forEach(a => a.currentTime = a.effect.getTiming().duration)"
    )
    expect(names.last).to_be_in_viewport(ratio=0.99)
    room.host.press(room.page_of("Table 149"), "rename", name="Back Row")
    rig.wait(1)
    expect(names.last).to_have_text("Back Row")


def test_a_guests_other_tab_hears_of_their_bet(app, page):
    room = Room(app)
    open_as(room.join("Table 1"), page, room.path)
    other = page.context.new_page()
    other.goto(page.url)
    bet_to_win(page, 1, 10)
    expect_balance(other, 9000)


def test_the_tables_tab_follows_arrivals_and_keeps_a_half_typed_name(app, page):
    night = Fundraiser(app)
    night.set_terms(tables=("Table 1", "Table 2"))
    open_as(night.host, page, f"{night.path}/tables")
    page.get_by_label("How many tables?").fill("12")
    night.join("Back Row")
    expect(page.locator("#unseated")).to_contain_text("Back Row")
    expect(page.get_by_label("How many tables?")).to_have_value("12")


def test_the_card_tab_follows_another_host_and_keeps_a_pasted_sheet(app, page):
    night = Fundraiser(app, races=2, horses=4)
    open_as(night.host, page, f"{night.path}/card")
    page.locator("#sheet > summary").click()
    page.locator("#sheet textarea").fill("Race,Horse")
    night.set_horse(2, 1, owner="Theirs")
    expect(page.get_by_label("Owner of horse 1 in race 2")).to_have_value("Theirs")
    expect(page.locator("#sheet textarea")).to_have_value("Race,Horse")
    expect(page.locator("#sheet textarea")).to_be_focused()


def test_a_count_of_tables_that_was_typed_before_another_hosts_is_refused_once(app, page):
    night = Fundraiser(app)
    open_as(night.host, page, f"{night.path}/tables")
    page.get_by_label("How many tables?").fill("3")
    night.post("tables", count=6)
    expect(page.locator(".table-list li")).to_have_count(6)
    press(page, "Set")
    expect(page.locator("#main .refusal")).to_contain_text("has just made it 6")
    press(page, "Set")
    expect(page.locator(".table-list li")).to_have_count(3)


def test_the_card_tab_leaves_alone_the_field_that_the_cursor_is_in(app, page):
    night, asked = Fundraiser(app, races=1, horses=4), []
    page.clock.install()
    open_as(night.host, page, f"{night.path}/card")
    owner = page.get_by_label("Owner of horse 1 in race 1")
    owner.focus()
    night.set_horse(1, 1, owner="Theirs")
    page.expose_function("asked", asked.append)
    page.evaluate("document.addEventListener('htmx:beforeSend', ({ target }) => asked(target.id))")
    page.clock.run_for(10_000)
    expect(owner).to_have_value("")
    assert asked == []
    owner.blur()
    expect(owner).to_have_value("Theirs")


def test_a_table_that_was_chosen_and_then_removed_unseats_nobody(app, page):
    night = Fundraiser(app)
    night.post("tables", count=3)
    night.join("Back Row")
    night.post("seat", guest="Back Row", table=1)
    open_as(night.host, page, f"{night.path}/tables")
    page.locator("#seat-guest").fill("Back Row")
    page.locator("#seat select").select_option("3")
    night.post("tables", count=2)
    expect(page.locator(".table-list li")).to_have_count(2)
    press(page, "Seat them")
    expect(page.locator("#main .refusal")).to_contain_text("no such table")
    expect(page.locator("#table-1")).to_contain_text("Back Row")
