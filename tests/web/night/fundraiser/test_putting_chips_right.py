import pytest

from horses.play.audit import audit
from tests.support.desk import Helper
from tests.support.room import Fundraiser, Room


@pytest.fixture
def room(app):
    room = Fundraiser(app, races=2, horses=4, sign="£")
    room.set_terms(purse_cents=0, chip_rate=1)
    room.open()
    yield room
    assert audit(room.services).faults == []


@pytest.fixture
def ann(room):
    """She paid £20, and it was typed as £200."""
    ann = room.join("Ann")
    room.host.tap(room.page_of("Ann"), "sell", amount="200")
    return ann


def correction(browser, address, amount):
    page = browser.get(address)
    return page.form(page.attribute("id", "#sales form"), amount=amount)


def raised(room):
    return room.host.get(f"{room.path}/statement").text("#raised")


def test_the_desk_corrects_a_sale_if_the_right_one_would_have_covered_the_bets(room, ann):
    desk = Helper(room)
    room.bet(ann, stake=5)
    desk.submit(correction(desk, desk.page_of("Ann"), "£20"))
    assert (raised(room), ann.get(room.path).balance) == ("£20.00", 1500)


@pytest.mark.both_databases
@pytest.mark.parametrize(("paid", "spent"), [("20", 30), ("", 50)])
def test_a_host_puts_the_money_right_and_takes_back_what_is_left(room, ann, paid, spent):
    desk, here = Helper(room), room.page_of("Ann")
    room.bet(ann, stake=45)
    assert "Only a host" in desk.send(correction(desk, desk.page_of("Ann"), paid)).refusal
    form = correction(room.host, here, paid)
    asked = room.host.send(form)
    assert f"155 chips from their purse. Already spent: {spent - 5} chips" in asked.refusal
    room.bet(ann, stake=5)
    again = room.host.send(asked.form(form[1]["form"]))
    assert f"150 chips from their purse. Already spent: {spent} chips" in again.refusal
    page = room.host.send(again.form(form[1]["form"]))
    assert (raised(room), page.balance) == (f"£{paid or 0}.00", 0)
    assert f"Reversed · Already spent: {spent} chips" in page.text("#sales")
    row = room.host.download(f"{room.path}/standings.csv")[1]
    assert (row[4], row[-1]) == (f"{spent}.00", f"{paid or 0}.00")


def test_a_sale_that_was_too_small_is_corrected_at_its_own_rate(room, ann):
    room.set_terms(chip_rate=10)
    here = room.page_of("Ann")
    assert "already says" in room.host.send(correction(room.host, here, "200")).refusal
    assert room.host.send(correction(room.host, here, "250")).balance == 25_000


def test_a_gift_is_taken_back_as_far_as_it_is_left(app):
    room = Room(app)
    ann = room.join("Ann")
    here = room.page_of("Ann")
    assert not room.host.get(here).select("#take-back")
    room.host.tap(here, "chips", amount="200")
    assert "what they were given: $200" in (
        room.host.press(here, "take-back", amount="201").refusal
    )
    assert room.host.press(here, "take-back", amount="50").balance == 25_000
    room.bet(ann, stake=210)
    asked = room.host.press(here, "take-back", amount="150")
    assert "$40, which is all that they have left" in asked.refusal
    assert "already spent the other $110" in asked.refusal
    assert room.host.send(asked.form("take-back")).balance == 0
    assert "purse is empty" in room.host.press(here, "take-back", amount="1").refusal
    assert audit(app.extensions["services"]).faults == []


def test_chips_that_were_paid_for_are_not_taken_back_as_a_gift(room, ann):
    path = room.page_of("Ann").removeprefix(f"{room.path}/")
    assert "given: 0 chips" in room.post(f"{path}/take-back", amount="1").refusal
