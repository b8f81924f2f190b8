"""Horses for sale: a guest's claim, and the host's answer."""

import pytest

from horses.engine.broadcast.silks import Silks, usual_silks
from horses.web import create_app
from tests.support.player import Player
from tests.support.room import Room, Sale


@pytest.fixture
def sale(app):
    return Sale(app)


@pytest.fixture
def ann(sale):
    return sale.join("Ann")


@pytest.fixture
def bob(sale):
    return sale.join("Bob")


def states(page):
    return page.attributes("data-state")


def is_stale(browser, page):
    (address,) = page.attributes("hx-get", '[id^="news-"]')
    return browser.client.get(address).headers.get("HX-Trigger") == "page:stale"


def test_a_claim_that_is_approved_puts_its_owner_on_the_card(sale, ann):
    silks = {"colour": "pink", "trim": "green", "pattern": "star"}
    waiting = sale.claim(ann, 2, 3, name=" Hoof  Hearted ", jockey="Gran", **silks)
    assert states(waiting) == ["waiting"]
    assert not sale.horse(2, 3).owner
    assert sale.answer("approve").text("#claims-heading") == "No claims waiting"
    horse = sale.horse(2, 3)
    assert (horse.name, horse.owner, horse.jockey) == ("Hoof Hearted", "Ann", "Gran")
    assert (horse.silks, horse.price_cents, horse.is_paid) == (Silks(**silks), 500, False)
    page = ann.get(sale.stable)
    assert states(page) == []
    assert "Hoof Hearted Race 2, number 3 · owned by Ann, ridden by Gran" in page.text("#yours")
    assert page.text("#owed b") == "£5"
    assert sale.takings == []


def test_a_form_that_is_left_alone_keeps_the_horses_name_and_silks(sale, ann):
    name = sale.horse(1, 2).name
    sale.claim(ann, 1, 2, owner="")
    sale.answer("approve")
    horse = sale.horse(1, 2)
    assert (horse.name, horse.owner, horse.silks) == (name, "Ann", usual_silks(2, name))


def test_the_host_corrects_a_claim_and_marks_it_paid(sale, ann):
    sale.claim(ann, name="Rude", owner="ann n co", jockey="Ruder")
    sale.answer("approve", name="Polite", owner="Ann & Co", jockey="", price="7,50", paid="on")
    horse = sale.horse(1, 1)
    assert (horse.name, horse.owner, horse.jockey) == ("Polite", "Ann & Co", "")
    assert [(each.amount_cents, each.who) for each in sale.takings] == [(750, "Ann & Co")]
    page = ann.get(sale.stable)
    assert "£7.50 paid" in page.text("#yours")
    assert not page.select("#owed")


def test_nobody_else_sees_what_was_typed_until_it_is_approved(sale, ann, bob):
    sale.claim(ann, name="Secret<u>", owner="Secret Owner", jockey="Secret Jockey")
    horse = sale.horse(1, 1).id
    public = "", "/horses", f"/horses?horse={horse}", "/screen", "/programme"
    assert [path for path in public if "Secret" in bob.get(sale.path + path).html] == []
    assert bob.get(sale.stable).text(f"#horse-{horse} .mark") == "Claimed"
    assert sale.host.get(sale.tab).all("u") == ann.get(sale.stable).all("u") == []
    sale.answer("approve")
    row = bob.get(sale.stable).text(f"#horse-{horse}")
    assert row == "1 Secret<u> Secret Owner Sold"


def test_the_link_that_is_handed_out_leads_a_newcomer_to_the_horses(sale, ann, outsider):
    link = sale.host.get(sale.tab).text("#sale-link")
    page = outsider.press(link, "join", name="ann")
    assert "already taken" in page.refusal
    assert len(outsider.send(page.form("join", name="Cat")).select(".sale-race a")) == 12
    assert outsider.get(link).select("#for-sale")
    assert outsider.get(sale.path).balance == ann.get(sale.path).balance


def test_only_a_host_answers_and_only_a_guest_claims(sale, ann, outsider, app):
    sale.claim(ann)
    for action in "selling", "claims/1/approve", "claims/1/decline":
        assert sale.post(action, ann).status == 403
    assert ann.get(sale.tab).status == ann.get(f"{sale.tab}/news").status == 403
    assert sale.post("claims", outsider, horse=sale.horse(1, 2).id).status == 403
    assert outsider.get(f"{sale.stable}/news").status == 403
    assert Sale(app).post("claims/1/approve").refusal == "There is no such claim."
    assert outsider.get("/nights/CCCCCC/horses").status == 404


def test_a_party_has_no_sale(app, outsider):
    party = Room(app)
    assert party.host.get(f"{party.path}/owners").status == 404
    assert outsider.get(f"{party.path}/horses").status == 404


def test_a_claim_waits_through_a_restart(sale, ann, rig):
    sale.claim(ann, name="Stayer")
    rig.restart()
    host = Player(create_app(rig.services), sale.host.cookie)
    assert "Stayer" in host.press(sale.tab, "approve-1").text("#sold")


def test_the_hosts_controls_warn_of_claims_that_the_next_race_would_end(sale, ann):
    controls = f"{sale.path}/host"
    before = sale.host.get(controls)
    sale.claim(ann, 1, 1)
    sale.claim(ann, 2, 1)
    assert is_stale(sale.host, before)
    sale.host.press(sale.tab, "stop-selling")
    warning = "2 claims waiting for your answer. 1 will lapse when race 1 opens."
    assert sale.host.get(controls).text("#reminder") == warning
    sale.answer("approve")
    assert sale.host.get(controls).text("#reminder") == "1 claim waiting for your answer."
    sale.answer("approve")
    assert not sale.host.get(controls).select("#reminder")


@pytest.mark.parametrize("change", ["horse-{horse}-owner", "race-{race}-kind"])
def test_the_editor_shows_a_claim_and_asks_before_it_takes_the_horse_away(sale, ann, change):
    editor = sale.host.get(f"{sale.path}/card")
    sale.claim(ann)
    field = change.format(horse=sale.horse(1, 1).id, race=sale.card.races[0].id)
    card = sale.card
    refused = sale.host.send(editor.form("card", **{field: "auction"}))
    assert "would go: • Ann’s claim on horse 1 in race 1" in refused.refusal
    assert (refused.attribute("placeholder", ".claimed "), sale.card) == ("Claimed by Ann", card)
    assert sale.host.send(refused.form("card")).status == 200
    assert sale.card != card
