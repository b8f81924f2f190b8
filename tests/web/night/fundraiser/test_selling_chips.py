from concurrent.futures import ThreadPoolExecutor

import pytest

from horses.engine.night.fundraiser.takings import Kind
from horses.play.audit import audit
from tests.support.desk import Helper
from tests.support.rig import NIGHT
from tests.support.room import Fundraiser, Room

WINNER, LOSER = NIGHT["result"]["order"][0], NIGHT["result"]["order"][-1]


@pytest.fixture
def room(rig, app):
    """With nothing in a new purse. The books must balance after every test."""
    rig.next_race_is(NIGHT)
    room = Fundraiser(app, races=2, horses=8, sign="£", take_percent=0)
    room.set_terms(purse_cents=0, chip_rate=10, tables=("Stables", "Paddock"))
    room.open()
    yield room
    assert audit(room.services).faults == []


@pytest.fixture
def helper(room):
    return Helper(room)


@pytest.fixture
def guest(room):
    return room.join("Ann")


def at_once(sends):
    with ThreadPoolExecutor(4) as pool:
        return list(pool.map(lambda sent: sent[0].send(sent[1], follow=False).status, sends))


def test_a_sale_fills_the_purse_and_the_takings_and_tells_the_phone(rig, room, helper, guest):
    before = guest.get(room.path)
    page = helper.sell("Ann", " £7,50 ")
    assert page.text("#bought") == "✓ Paid £7.50 in all, for 75 chips."
    (sale,) = room.takings
    assert (sale.kind, sale.amount_cents, sale.chips_cents) == (Kind.CHIPS, 750, 7500)
    rig.wait(1)
    status_poll = guest.get(before.attribute("hx-get", "#status-poll [id^=status-poll]"))
    assert status_poll.attribute("data-asides").split()[-1] == before.attribute("data-guest")
    assert (before.balance, guest.get(room.path).balance) == (0, 7500)


def test_bought_chips_raise_no_score(rig, room, helper, guest):
    for name, buyer, amount in ("Ann", guest, 100), ("Bo", room.join("Bo"), 1):
        helper.sell(name, amount)
        room.bet(buyer, picks=[WINNER])
    room.run(rig, NIGHT["client_seed"])
    _, first, second = room.host.download(f"{room.path}/standings.csv")
    assert (first[0], first[2]) == (second[0], second[2])


def test_the_page_says_what_an_amount_buys(room, helper, guest):
    page = helper.get(helper.page_of("Ann"))
    assert page.all(".offers button")[1] == "Take £10 100 chips"
    assert helper.send(page.form("sell-10")).balance == 10_000
    quote = page.attribute("hx-get", "#sell-quote")
    assert helper.get(f"{quote}?amount=2.25").text("#buys") == "£2.25 buys 22.50 chips."
    assert "not an amount" in helper.get(f"{quote}?amount=ten").text("#buys")


@pytest.mark.parametrize("amount", ["", "ten", "0", "-5", "9p", "100000.01", "9" * 500])
def test_a_bad_amount_is_refused_and_kept(room, helper, guest, amount):
    page = helper.sell("Ann", amount)
    assert (page.status, page.balance, room.takings) == (422, 0, [])
    assert "amount" in page.refusal
    assert page.form("sell")[1]["amount"] == amount


def test_a_sale_sent_twice_counts_once_and_outlasts_its_race(rig, room, helper, guest):
    sale = helper.get(helper.page_of("Ann")).form("sell-5")
    room.run(rig)
    room.post("next")
    assert [helper.send(sale).balance for _ in range(2)] == [5000, 5000]


def test_a_sale_at_an_old_rate_or_after_the_end_is_refused(room, helper, guest):
    helper.sell("Ann", 1)
    page = helper.get(helper.page_of("Ann"))
    room.set_terms(chip_rate=20)
    assert "changed the price of chips" in helper.send(page.form("sell-5")).refusal
    room.post("end")
    assert "has ended" in helper.send(page.form("sell-5")).refusal
    assert helper.send(helper.reversal("Ann")).balance == 0


def test_the_host_sells_and_reverses_from_their_page_for_a_guest(room, guest):
    page = room.host.press(room.page_of("Ann"), "sell", amount=3)
    assert (page.balance, len(page.select("#return-link"))) == (3000, 1)
    assert room.host.send(page.form(page.attribute("id", "#sales form"))).balance == 0


def test_a_party_has_no_till(app):
    party = Room(app)
    party.join("Ann")
    assert not party.host.get(party.page_of("Ann")).select("#till")


def test_a_sale_is_reversed_once(room, helper, guest):
    helper.sell("Ann", 50)
    first, second = helper.reversal("Ann"), helper.reversal("Ann")
    page = helper.send(first)
    assert (page.balance, len(page.select("#sales .reversed"))) == (0, 1)
    helper.sell("Ann", 50)
    assert "already been reversed" in helper.send(second).refusal
    assert [entry.amount_cents for entry in room.takings] == [5000, -5000, 5000]


def test_chips_on_a_bet_are_spent_until_it_is_cancelled(room, helper, guest):
    helper.sell("Ann", 5)
    page = room.bet(guest, stake=20)
    assert "20 chips from it went on bets" in helper.send(helper.reversal("Ann")).refusal
    guest.send(page.form(page.attribute("id", "#tickets form")))
    assert helper.send(helper.reversal("Ann")).balance == 0


def test_winnings_do_not_make_chips_unspent(rig, room, helper, guest):
    for name, buyer, horse in ("Ann", guest, WINNER), ("Bo", room.join("Bo"), LOSER):
        helper.sell(name, 5)
        room.bet(buyer, picks=[horse], stake=50)
    room.run(rig, NIGHT["client_seed"])
    page = helper.send(helper.reversal("Ann"))
    assert (page.status, page.balance) == (409, 10_000)
    assert "50 chips from it" in page.refusal


def test_a_later_sale_does_not_make_chips_unspent(room, helper, guest):
    helper.sell("Ann", 5)
    room.bet(guest, stake=1)
    helper.sell("Ann", 20)
    assert "1 chip from it" in helper.send(helper.reversal("Ann", 1)).refusal
    assert helper.send(helper.reversal("Ann")).balance == 4900


def test_a_bet_that_other_chips_covered_leaves_a_sale_unspent(room, helper, guest):
    helper.sell("Ann", 50)
    helper.sell("Ann", 5)
    room.bet(guest, stake=30)
    assert helper.send(helper.reversal("Ann", 1)).balance == 2000
    assert helper.send(helper.reversal("Ann")).status == 409


def test_a_sale_to_a_removed_guest_is_reversed_in_the_takings(room, helper, guest):
    page = helper.page_of("Ann")
    helper.sell("Ann", 5)
    assert helper.get(helper.takings).attributes("href", "#entries a") == [page]
    room.host.press(room.page_of("Ann"), "remove")
    assert helper.press(helper.takings, "reverse-1").text("#raised") == "£0.00"


def test_a_new_guest_is_seated_and_their_page_comes_next(room, helper, guest):
    adding = helper.get(helper.desk).form("add", name=" Zoë  <b> ", table=2)
    assert [helper.send(adding).text("h1") for _ in range(2)] == ["Zoë <b>"] * 2
    assert helper.get(f"{helper.desk}?find=ZOE").all("#guests li") == ["Zoë <b> Paddock · no phone"]
    helper.press(helper.page_of("Zoë <b>"), "seat", table=1)
    assert helper.get(helper.desk).all("#guests small") == ["Stables · no phone", ""]
    taken = helper.add("ann", table=2)
    assert "already taken" in taken.refusal
    assert (taken.form("add")[1]["name"], taken.form("add")[1]["table"]) == ("ann", "2")
    assert "no such table" in helper.add("Cy", table=3).refusal
    assert helper.get(f"{helper.desk}?find=Cy").form("add")[1]["name"] == "Cy"


def test_the_desk_bets_and_cancels_only_for_a_guest_with_no_phone(app, room, helper, outsider):
    helper.add("Bo")
    helper.sell("Bo", 5)
    here = helper.page_of("Bo")
    page = helper.press(here, "bet", picks=2, stake=20)
    assert helper.send(page.form(page.attribute("id", "#tickets form"))).balance == 5000
    page = helper.press(here, "bet", picks=2, stake=10)
    outsider.press(room.host.get(room.page_of("Bo")).text("#return-link"), "return")
    for form in page.form("bet", picks=1), page.form(page.attribute("id", "#tickets form")):
        refused = helper.send(form)
        assert (refused.status, refused.balance) == (409, 4000)
        assert "has a phone" in refused.refusal
        assert not refused.select("#bet, #tickets")


@pytest.mark.both_databases
def test_desks_that_sell_at_once_all_count(room, helper, guest):
    desks, here = [helper, Helper(room), Helper(room), room.host], helper.page_of("Ann")
    assert at_once([(desk, desk.get(here).form("sell-5")) for desk in desks]) == [303] * 4
    assert (guest.get(room.path).balance, len(room.takings)) == (20_000, 4)


@pytest.mark.both_databases
def test_of_two_reversals_and_a_bet_at_once_only_one_gets_the_chips(room, helper, guest):
    helper.sell("Ann", 5)
    other, bet = Helper(room), guest.get(room.path).form("bet", picks=1, stake=50)
    sends = [(helper, helper.reversal("Ann")), (guest, bet), (other, other.reversal("Ann"))]
    assert at_once(sends).count(303) == 1
    assert guest.get(room.path).balance == 0


@pytest.mark.both_databases
def test_desks_that_mark_at_once_book_each_payment_once(room, helper):
    for number in 1, 2:
        room.set_horse(2, number, owner="Ann", price_cents=500)
    desks = [helper, Helper(room), Helper(room), room.host]
    items = [horse.id for horse in room.card.races[1].horses[:2]] * 2
    pairs = zip(desks, items, strict=True)
    sends = [(desk, desk.get(helper.payments).form(f"pay-{item}")) for desk, item in pairs]
    assert sorted(at_once(sends)) == [303, 303, 409, 409]
    assert (len(room.takings), room.card.owed()) == (2, [])


def test_the_desks_page_for_a_guest_follows_the_bets_on_their_phone(room, helper, guest):
    news = helper.sell("Ann", 5).attribute("hx-get", "[id^=news]")
    assert "HX-Trigger" not in helper.get(news).response.headers
    room.bet(guest)
    assert helper.get(news).response.headers["HX-Trigger"] == "page:stale"
