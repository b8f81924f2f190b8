"""A horse, a debt and an entry belong to a guest by id, however the names change."""

import pytest

from horses.play.audit import audit
from tests.support.derby import Derby
from tests.support.desk import Helper
from tests.support.room import Sale


@pytest.fixture
def sale(app):
    sale = Sale(app)
    yield sale
    assert audit(sale.services).faults == []


def owed(sale, guest, name):
    """On their phone, on the desk's page for them, and on the statement."""
    phone = guest.get(sale.stable).all("#owed b")
    desk = [text.split()[2] for text in sale.host.get(sale.page_of(name)).all("#owes")]
    rows = sale.host.download(f"{sale.path}/statement.csv")
    sums = [float(row[5]) for row in rows if row[0] == "Owed" and row[4] == name]
    figures = {float(text.removeprefix("£")) for text in phone + desk} | {sum(sums)}
    assert len(phone) == len(desk) == bool(sums)
    (figure,) = figures
    return figure


def horses(sale, guest):
    return guest.get(sale.path).all("#your-horses .who")


def respell(sale, owner, **answer):
    key = f"horse-{sale.horse(1, 1).id}"
    asked = sale.host.press(f"{sale.path}/card", "card", **{f"{key}-owner": owner})
    assert f"Is “{owner}” the same person as" in asked.refusal
    typed = {f"{key}-{part}": text for part, text in answer.items()}
    assert sale.host.send(asked.form("card", **typed)).status == 200
    assert sale.horse(1, 1).owner == owner


@pytest.mark.both_databases
def test_an_equal_name_links_by_itself_and_part_of_one_does_not(sale):
    sale.set_horse(1, 1, name="Dobbin", owner="Ann Lee", price_cents=800)
    sale.set_race(2, sponsor="ann lee", price_cents=1200)
    sale.screen()  # so that the room's figures were read before she joined
    ann, other = sale.join("ANN  LEE"), sale.join("Ann")
    assert (horses(sale, ann), owed(sale, ann, "ANN LEE")) == (["Dobbin"], 20)
    assert (horses(sale, other), owed(sale, other, "Ann")) == ([], 0)


def test_horses_claimed_under_other_names_are_all_the_guests_debt(sale):
    ann = sale.join("Ann")
    for number, owner in (1, "Ann"), (2, "The Lees"):
        sale.claim(ann, 1, number, owner=owner)
        sale.answer("approve", price=f"{4 + 4 * number}")
    lees = sale.join("The Lees")
    assert (owed(sale, ann, "Ann"), owed(sale, lees, "The Lees")) == (20, 0)
    theirs = sale.host.get(sale.host.get(sale.page_of("Ann")).attribute("href", "#owes a"))
    assert theirs.all(".payments b") == ["Ann", "The Lees"]
    assert "as The Lees" in sale.host.get(f"{sale.path}/statement").text("#owed")


@pytest.mark.parametrize(
    ("owner", "answer", "is_hers"),
    [
        ("Anne Lee", {}, True),
        ("Mrs L", {"same": "on"}, True),
        ("Bo Oak", {"same": "off"}, False),
        ("Ann Lee Junior", {"same": "off"}, False),
    ],
)
def test_the_host_says_whether_a_new_name_is_the_same_person(sale, owner, answer, is_hers):
    sale.set_horse(1, 1, name="Dobbin", owner="Ann Lee", price_cents=800)
    ann = sale.join("Ann Lee")
    respell(sale, owner, **answer)
    assert (horses(sale, ann), owed(sale, ann, "Ann Lee")) == (["Dobbin"] * is_hers, 8 * is_hers)


@pytest.mark.parametrize(("same", "booked"), [("on", [800, -800, 800]), ("off", [800, -800])])
def test_a_payment_goes_only_with_the_same_person_even_with_no_guest(sale, same, booked):
    sale.set_horse(1, 1, owner="Ann Lee", price_cents=800, is_paid=True)
    respell(sale, "Bo Oak", same=same)
    assert [entry.amount_cents for entry in sale.takings] == booked
    assert ("Now under the name Bo Oak" in sale.takings[1].note) == (same == "on")


def test_pressing_again_is_no_answer_to_who_an_unlike_name_is(sale):
    sale.set_horse(1, 1, owner="Ann Lee", price_cents=800, is_paid=True)
    typed = {f"horse-{sale.horse(1, 1).id}-owner": "Bo Oak"}
    asked = sale.host.press(f"{sale.path}/card", "card", **typed)
    assert asked.select("#card-refusal[autofocus]")
    assert "the same person" in sale.host.send(asked.form("card")).refusal


def test_another_guests_name_is_not_a_better_spelling(sale):
    sale.set_horse(1, 1, owner="Bob", price_cents=800)
    sale.join("Bob"), sale.join("Zed")
    key = f"horse-{sale.horse(1, 1).id}"
    typed = {f"{key}-owner": "Zed", f"{key}-same": "on"}
    assert "another guest's" in sale.host.press(f"{sale.path}/card", "card", **typed).refusal


def test_a_rename_asks_before_it_takes_what_is_under_the_new_name(sale):
    sale.set_horse(1, 1, name="Dobbin", owner="Zoe", price_cents=500, is_paid=True)
    bob = sale.join("Bob")
    asked = sale.host.press(sale.page_of("Bob"), "rename", name="Zoe")
    assert "to this guest: “Dobbin” in race 1, sold to Zoe for £5, paid" in asked.refusal
    assert horses(sale, bob) == []
    assert sale.host.send(asked.form("rename")).status == 200
    assert horses(sale, bob) == ["Dobbin"]


def test_a_new_name_reaches_horses_debts_claims_and_the_open_race(sale):
    sale.set_horse(1, 1, name="Dobbin", owner="Rude", price_cents=800)
    sale.set_horse(1, 2, name="Neddy", owner="Rude", price_cents=500, is_paid=True)
    guest = sale.join("Rude")
    sale.claim(guest, 2, 1)
    sale.open()
    sale.host.tap(sale.page_of("Rude"), "rename", name="Ann")
    assert owed(sale, guest, "Ann") == 8
    assert guest.get(sale.path).all(".picks .mine") == ["Your horse"] * 2
    sale.control("close")
    for page in sale.screen(), sale.host.get(sale.tab), guest.get(sale.stable):
        assert "Rude" not in page.html
    assert owed(sale, sale.join("Rude"), "Rude") == 0
    assert sum(entry.amount_cents for entry in sale.takings) == 500


def test_the_desk_undoes_a_link_and_makes_another(sale):
    sale.set_horse(1, 1, name="Dobbin", owner="Ann", price_cents=800)
    wrong, right, desk = sale.join("Ann"), sale.join("Ann Lee"), Helper(sale)
    undo = desk.get(desk.page_of("Ann")).form(f"unlink-{sale.horse(1, 1).id}")
    desk.submit(undo)
    assert horses(sale, wrong) == []
    old = sale.host.get(sale.page_of("Ann")).form("link", name="Ann")
    desk.tap(desk.page_of("Ann Lee"), "link", name="Ann")
    assert (horses(sale, right), owed(sale, right, "Ann Lee")) == (["Dobbin"], 8)
    assert "Nothing under that name is free" in sale.host.send(old).refusal
    assert "no longer linked" in desk.send((undo[0], undo[1] | {"token": "another-one"})).refusal
    sale.set_horse(2, 1, owner="Ann")
    assert horses(sale, wrong) == []


@pytest.mark.parametrize("how", ["removed", "unlinked and renamed"])
def test_a_name_that_was_wrongly_taken_links_to_the_next_who_has_it(sale, how):
    sale.join("Ann")
    sale.set_horse(1, 1, name="Dobbin", owner="Ann")
    sale.set_race(1, title="So that the link is stored")
    page = sale.page_of("Ann")
    if how == "removed":
        sale.host.tap(page, "remove")
    else:
        sale.host.tap(page, f"unlink-{sale.horse(1, 1).id}")
        sale.host.tap(page, "rename", name="Not Ann")
    assert horses(sale, sale.join("Ann")) == ["Dobbin"]


@pytest.fixture
def derby(rig, app):
    derby = Derby(app)
    derby.deal(rig, "Zed\nAnn x2\nAnn's boy", price="1")
    yield derby
    assert derby.faults == []


def hands(derby, guest):
    return guest.get(derby.path).all(".your-draw:has(.hand) h2")


def test_a_stranger_with_a_longer_name_has_no_entry_until_the_host_links_one(derby):
    zed = derby.join("Zed Brown")
    derby.finish("1, 2, 3")
    assert hands(derby, zed) == []
    assert not zed.get("/history").select("#sweepstakes")
    derby.host.tap(derby.page_of("Zed Brown"), "link", name="Zed")
    assert hands(derby, zed) == ["The sweepstake as Zed"]
    assert "as Zed" in zed.get("/history").text("#sweepstakes")
    assert hands(derby, derby.join("Zed")) == []


def test_entries_follow_their_guest_through_a_new_name_and_a_new_deal(rig, derby):
    ann = derby.join("Ann")
    page = derby.page_of("Ann")
    derby.host.tap(page, "link", name="Ann's boy")
    derby.host.tap(page, "rename", name="Ann Lee")
    derby.sweep("throw-out")
    derby.deal(rig, "Zed\nBo\nann lee x2\nAnn's boy", price="1")
    assert hands(derby, ann) == ["The sweepstake as ann lee", "The sweepstake as Ann's boy"]
    assert hands(derby, derby.join("Ann")) == []


def test_an_entry_that_is_unlinked_stays_so(derby):
    zed = derby.join("Zed")
    page = derby.host.get(derby.page_of("Zed"))
    derby.host.submit(page.form(page.attribute("id", "#links li form")))
    assert hands(derby, zed) == []


def test_a_new_name_never_joins_two_peoples_entries(derby):
    derby.join("Ann Lee")
    derby.join("Zed")
    derby.host.tap(derby.page_of("Ann Lee"), "link", name="Ann")
    derby.host.tap(derby.page_of("Zed"), "rename", name="Ann")
    rows = derby.host.download(f"{derby.path}/sweep.csv")
    assert [row[0] for row in rows[1:]] == ["Ann", "Ann's boy", "Zed"]
    assert derby.host.get(derby.page_of("Ann")).all("#links li b") == ["1 entry"]
