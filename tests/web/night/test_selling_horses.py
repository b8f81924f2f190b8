"""Horses for sale: a guest's claim, and the host's answer."""

import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from msgspec.structs import replace

from horses.engine import claims
from horses.engine.racecard import Auction
from horses.engine.silks import Silks, usual_silks
from horses.play.night import owners
from horses.web import create_app
from tests.player import Player
from tests.room import Room, Sale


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


def test_taking_an_owners_name_shows_nothing_of_what_they_owe(sale):
    sale.set_horse(1, 1, owner="Cat", price_cents=1234)
    page = sale.join("Cat").get(sale.stable)
    assert sale.horse(1, 1).name in page.text("#yours")
    assert page.select("#yours .mark, #owed") == []
    assert "£12.34" not in page.html


def test_a_declined_claim_frees_the_horse(sale, ann, bob):
    sale.claim(ann, name="Rude")
    sale.answer("decline")
    assert states(ann.get(sale.stable)) == ["declined"]
    assert states(sale.claim(bob)) == ["waiting"]


def test_a_guest_withdraws_their_own_claim_and_nobody_elses(sale, ann, bob):
    sale.claim(ann)
    approval = sale.answer_form("approve")
    assert sale.post("claims/1/withdraw", bob).refusal == "There is no such claim."
    assert states(ann.press(sale.stable, "withdraw-1")) == []
    sale.claim(bob)
    assert sale.host.send(approval).refusal == "That claim has already been withdrawn."
    assert not sale.horse(1, 1).owner


def test_a_claim_cannot_be_withdrawn_or_answered_again_once_approved(sale, ann):
    withdrawal = sale.claim(ann).form("withdraw-1")
    refusal, second = sale.answer_form("decline"), sale.answer_form("approve", name="Other")
    sale.answer("approve")
    for page in ann.send(withdrawal), sale.host.send(refusal), sale.host.send(second):
        assert page.refusal == "That claim has already been approved."
    assert sale.horse(1, 1).owner == "Ann"


def test_a_form_that_is_sent_twice_acts_once(sale, ann):
    form = sale.claim_form(ann)
    assert [states(ann.send(form)) for _ in range(2)] == [["waiting"]] * 2
    approval = sale.answer_form("approve", paid="on")
    assert [sale.host.send(approval).status for _ in range(2)] == [200, 200]
    assert len(sale.takings) == 1


def test_the_second_to_claim_keeps_their_words_for_another_horse(sale, ann, bob):
    late = sale.claim_form(bob, name="Second Wind", colour="lime", trim="purple")
    sale.claim(ann)
    page = bob.send(late)
    assert (page.status, page.refusal) == (409, "That horse has just been claimed.")
    assert str(sale.horse(1, 1).id) not in page.attributes("value", "#claim-horse option")
    assert bob.send(page.form("claim")).refusal == "Choose a horse."
    assert states(bob.send(page.form("claim", horse=sale.horse(3, 4).id))) == ["waiting"]
    sale.answer("approve")
    sale.answer("approve")
    assert (sale.horse(3, 4).name, sale.horse(3, 4).silks.colour) == ("Second Wind", "lime")


def at_once(presses):
    start = threading.Barrier(len(presses))

    def press(browser, form):
        start.wait()
        return browser.send(form).status

    with ThreadPoolExecutor(len(presses)) as pool:
        return list(pool.map(press, *zip(*presses, strict=True)))


@pytest.mark.both_databases
def test_many_claims_on_one_horse_at_once_give_one_owner(sale, app):
    names = [f"Guest {number}" for number in range(6)]
    guests = list(map(sale.join, names))
    statuses = at_once([(guest, sale.claim_form(guest)) for guest in guests])
    assert sorted(statuses) == [200, *[409] * 5]
    hosts = [Player(app, sale.host.cookie) for _ in range(3)]
    answers = at_once([(host, sale.answer_form("approve", paid="on")) for host in hosts])
    assert sorted(answers) == [200, 409, 409]
    assert sale.horse(1, 1).owner == names[statuses.index(200)]
    assert len(sale.takings) == 1


@pytest.mark.both_databases
def test_of_a_withdrawal_and_an_approval_at_once_only_one_acts(sale, ann):
    withdrawal = sale.claim(ann).form("withdraw-1")
    statuses = at_once([(ann, withdrawal), (sale.host, sale.answer_form("approve"))])
    assert (statuses, sale.horse(1, 1).owner) in [([200, 409], ""), ([409, 200], "Ann")]


def test_a_horses_own_price_wins_and_a_claim_keeps_the_price_that_it_was_made_at(sale, ann, bob):
    sale.set_horse(1, 2, price_cents=2000)
    assert ann.get(sale.stable).all(".sale-race[open] a .button") == ["£5", "£20", "£5", "£5"]
    sale.claim(ann, 1, 1)
    sale.claim(ann, 1, 2)
    old_page = sale.claim_form(bob, 1, 3, name="Kept")
    sale.host.press(sale.tab, "asking", asking="8")
    dearer = bob.send(old_page)
    assert dearer.refusal == "This horse's price is now £8. Claim it again if that suits you."
    bob.send(dearer.form("claim"))
    for _ in range(3):
        sale.answer("approve")
    assert [horse.price_cents for horse in sale.card.races[0].horses] == [500, 2000, 800, 0]
    assert sale.horse(1, 3).name == "Kept"
    assert ann.get(sale.stable).text("#owed b") == "£25"


def test_a_free_horse_is_owed_for_by_nobody(sale, ann):
    sale.host.press(sale.tab, "asking", asking="0")
    assert set(ann.get(sale.stable).all(".sale-race a .button")) == {"Free"}
    sale.claim(ann)
    sale.answer("approve", paid="on")
    assert (sale.horse(1, 1).owner, sale.takings) == ("Ann", [])
    assert not ann.get(sale.stable).select("#owed")


@pytest.mark.parametrize("asking", ["", "five", "-1", "2000000"])
def test_a_bad_asking_price_is_refused_and_kept(sale, asking):
    page = sale.host.press(sale.tab, "asking", asking=asking)
    assert (page.status, page.form("asking")[1]["asking"]) == (422, asking)
    assert "amount" in page.refusal


def test_when_selling_stops_claims_that_wait_can_still_be_approved(sale, ann, bob):
    sale.claim(ann)
    late, new_price = sale.claim_form(bob, 1, 2), sale.host.get(sale.tab).form("asking", asking=6)
    sale.host.press(sale.tab, "stop-selling")
    sale.host.send(new_price)
    assert bob.send(late).refusal == "No horses are on sale just now."
    sale.answer("approve")
    assert sale.horse(1, 1).owner == "Ann"


def test_only_unsold_horses_in_races_to_come_are_for_sale(sale, ann):
    sale.set_race(2, auction=Auction())
    sale.set_horse(3, 1, owner="Cat")
    sale.set_horse(3, 2, price_cents=500, is_paid=True)
    sale.open()
    offered = ann.get(sale.stable).attributes("href", ".sale-race a")
    assert offered == [f"{sale.stable}?horse={sale.horse(3, number).id}" for number in (3, 4)]
    assert sale.host.get(sale.tab).all(".tally dd") == ["1", "0", "2"]


def without_first_horse(sale):
    sale.set_race(1, horses=(*sale.card.races[0].horses[1:], replace(sale.horse(1, 1), id=0)))


MISHAPS = {
    "Race 1 has opened, so its horses can't be sold.": Sale.open,
    "That horse has been sold.": lambda sale: sale.set_horse(1, 1, owner="Cat"),
    "That horse is no longer on the card.": without_first_horse,
    "The horses in race 1 are sold by auction.": lambda sale: sale.set_race(1, auction=Auction()),
    "This night has ended.": lambda sale: sale.post("end"),
}


@pytest.mark.parametrize("reason", MISHAPS)
def test_a_claim_lapses_when_its_horse_cannot_be_sold(sale, ann, bob, reason):
    late = sale.claim_form(bob)
    sale.claim(ann, name="Too Late")
    approval = sale.answer_form("approve")
    MISHAPS[reason](sale)
    assert sale.host.send(approval).refusal == bob.send(late).refusal == reason
    assert "Too Late" not in [each.horse.name for each in sale.card.entrants()]
    assert reason in ann.get(sale.stable).text('[data-state="lapsed"]')
    assert reason in sale.host.get(sale.tab).text("#lapsed")
    assert not sale.host.press(sale.tab, "clear-1").select("#lapsed")


def test_a_claim_follows_its_horse_when_races_change_places(sale, ann):
    sale.claim(ann, 1, 2, name="Mover")
    sale._save(replace(sale.card, races=sale.card.races[::-1]))
    assert "Race 3, number 2" in ann.get(sale.stable).text("#claims")
    sale.answer("approve")
    assert sale.horse(3, 2).name == "Mover"


def test_removing_a_guest_frees_the_horse_that_they_claimed(sale, ann, bob):
    page = sale.claim(ann, name="Rude")
    approval, another = sale.answer_form("approve"), sale.claim_form(ann, 1, 2)
    sale.host.press(sale.page_of("Ann"), "remove")
    assert is_stale(ann, page)
    assert "Rude" not in sale.host.get(sale.tab).html
    assert states(sale.claim(bob)) == ["waiting"]
    assert sale.host.send(approval).refusal == "That guest has been removed."
    assert ann.get(sale.stable).status == ann.send(another).status == 403


def test_a_guest_is_told_when_the_host_takes_back_an_approved_horse(sale, ann):
    sale.claim(ann)
    sale.answer("approve")
    sale.set_horse(1, 1, owner="", guest_id=None, price_cents=0)
    page = ann.get(sale.stable)
    assert "The host has since changed the card." in page.text('[data-state="approved"]')
    assert not page.select("#yours")


def test_a_name_that_is_in_the_race_is_refused_to_the_guest_or_later_to_the_host(sale, ann, bob):
    page = sale.claim(ann, name=sale.horse(1, 2).name.upper(), jockey="Kept")
    assert page.text("#claim-name-refusal").startswith("Race 1 already has a “")
    assert states(ann.send(page.form("claim", name="Twin"))) == ["waiting"]
    assert states(sale.claim(bob, 1, 2, name="twin")) == ["waiting"]
    sale.answer("approve")
    page = sale.answer("approve", owner="Robert")
    assert page.text("#approve-2-name-refusal").startswith("Race 1 already has a “twin”.")
    sale.host.send(page.form("approve-2", name="Twin Two"))
    assert (sale.horse(1, 1).jockey, sale.horse(1, 2).owner) == ("Kept", "Robert")


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ({"name": "x" * 41}, "too long"),
        ({"owner": "\u200b"}, "can be seen"),
        ({"jockey": "x" * 5000}, "too long"),
        ({"colour": "red", "trim": "red"}, "two different colours"),
        ({"pattern": '"><u>'}, "from the lists"),
        ({"horse": "9" * 30}, "no longer on the card"),
        ({"horse": "x"}, "Choose a horse"),
        ({"price_cents": "x"}, "whole number"),
    ],
)
def test_bad_input_is_refused_with_its_cause(sale, ann, typed, cause):
    page = sale.claim(ann, **typed)
    assert cause in page.refusal
    assert page.all("u") == states(ann.get(sale.stable)) == []


def test_a_guest_may_have_only_so_many_claims_waiting(sale, ann):
    places = [(race, number) for race in (1, 2) for number in (1, 2, 3, 4)]
    for place in places[: claims.MOST_WAITING_EACH]:
        assert sale.claim(ann, *place).status == 200
    assert sale.claim(ann, 3, 1).refusal.startswith("You have 6 claims waiting")
    sale.answer("approve")
    assert sale.claim(ann, 3, 1).status == 200


def test_claiming_and_withdrawing_cannot_go_on_for_ever(sale, ann, monkeypatch):
    monkeypatch.setattr(owners, "MOST_CLAIMS_EACH", 2)
    for number in 1, 2:
        ann.send(sale.claim(ann).form(f"withdraw-{number}"))
    assert sale.claim(ann).refusal == "A guest may make 2 claims in a night. Ask the host."


def test_these_pages_hear_of_a_claim_and_the_rest_of_the_room_does_not(sale, ann, bob):
    edition = sale.screen().attribute("data-edition", "#refresher")
    for act in lambda: sale.claim(ann), lambda: ann.press(sale.stable, "withdraw-1"):
        tab, stable = sale.host.get(sale.tab), bob.get(sale.stable)
        assert (is_stale(sale.host, tab), is_stale(bob, stable)) == (False, False)
        act()
        assert (is_stale(sale.host, tab), is_stale(bob, stable)) == (True, True)
    assert sale.screen().attribute("data-edition", "#refresher") == edition
    stable = bob.get(sale.stable)
    sale.set_horse(1, 1, owner="Cat")
    assert is_stale(bob, stable)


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
    host = Player(create_app(rig.course), sale.host.cookie)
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
    assert "Ann has claimed horse 1 in race 1, and would lose it" in refused.refusal
    assert (refused.attribute("placeholder", ".claimed "), sale.card) == ("Claimed by Ann", card)
    assert sale.host.send(refused.form("card")).status == 200
    assert sale.card != card


def test_a_fuller_name_keeps_a_horse_and_another_name_is_asked_about(sale, ann):
    sale.claim(ann)
    sale.answer("approve", paid="on")
    editor, field = f"{sale.path}/card", f"horse-{sale.horse(1, 1).id}-owner"
    assert sale.host.press(editor, "card", **{field: "Ann Smith"}).status == 200
    assert "£5 paid" in ann.get(sale.stable).text()
    refused = sale.host.press(editor, "card", **{field: "Olive Smith"})
    assert "is Ann Smith’s. Their payment would count as the new owner's" in refused.refusal
    sale.host.send(refused.form("card"))
    assert (sale.horse(1, 1).owner, sale.horse(1, 1).guest_id) == ("Olive Smith", None)
