"""What a guest's phone shows at a fundraiser, and the sheets that the host takes home."""

import pytest

from horses.engine.night.card import Auction
from horses.engine.night.fundraiser.takings import Kind, Taking
from horses.play.night.transaction import write_night
from horses.store.ledger import LedgerEntry, Reason
from horses.store.night import guests, takings
from tests.support.rig import NIGHT
from tests.support.room import Fundraiser, Room

WORD = NIGHT["client_seed"]


@pytest.fixture
def room(app, rig):
    """In race 1, horses 3, 1 and 6 will be the first three."""
    room = Fundraiser(app, races=2, horses=8, purse=100)
    room.set_terms(cause="The library", date="2027-03-13", target_cents=200_000)
    room.set_race(1, title="The Cup", sponsor="The Bakery", prize="A hamper", price_cents=7777)
    room.set_race(2, title="The Vase", sponsor="The Garage", prize="A car wash")
    room.set_horse(1, 3, name="Dobbin", owner="TABLE  1", price_cents=4321, is_paid=True)
    room.set_horse(1, 1, name="Clover", owner="Table 2", price_cents=4321)
    room.set_horse(2, 5, name="Nutmeg", owner="Table 1")
    rig.next_race_is(NIGHT)
    return room


def id_of(room, name):
    with room.services.database.read() as connection:
        return guests.find_by_name(connection, room.code, name).id


def sell_chips(room, name, cents):
    guest_id = id_of(room, name)
    sale = Taking(Kind.CHIPS, cents // 10, purse_id=guest_id, chips_cents=cents)
    with write_night(room.services, room.code, None) as tx:
        tx.lifecycle.post([LedgerEntry(guest_id, Reason.SALE, cents, cents)])
        takings.add(tx.connection, room.code, [sale], 0)


def test_a_draft_shows_its_cause_its_date_and_its_card(room, guest):
    page = guest.get(room.path)
    assert page.all("#cause p") == ["In aid of The library", "When Saturday 13 March 2027"]
    assert page.all("#to-come summary") == [
        "Race 1: The Cup Sponsored by The Bakery",
        "Race 2: The Vase Sponsored by The Garage",
    ]
    assert "1 Clover owned by Table 2" in page.all("#to-come-1 li")
    assert page.all("#your-horses li") == ["3 Dobbin Race 1", "5 Nutmeg Race 2"]
    assert not page.select("#bet, #tickets, #commitment, .leaders, [http-equiv]")
    assert "No race has opened yet" in guest.get(f"{room.path}/tickets").text()
    assert "No bets here yet" in guest.get("/history").text()
    assert len(room.host.download(f"{room.path}/results.csv")) == 1


@pytest.mark.parametrize("pool", ["win", "trifecta"])
def test_the_slip_names_owners_and_marks_each_guests_own(room, guest, pool):
    other, stranger = room.join("Table 2"), room.join("Table 3")
    room.open()
    pages = [each.get(f"{room.path}?pool={pool}") for each in (guest, other, stranger)]
    assert [page.all(".picks .owner") for page in pages] == [
        ["owned by Table 2", "Your horse"],
        ["Your horse", "owned by TABLE 1"],
        ["owned by Table 2", "owned by TABLE 1"],
    ]
    assert pages[0].text("#outcome") == "Your horse is 3 Dobbin."
    assert pages[2].all("#this-race dd") == ["The Bakery", "A hamper"]


def test_a_claimed_horse_is_its_claimants_whatever_the_owners_name(room, guest):
    other = room.join("Table 2")
    room.set_horse(1, 3, guest_id=id_of(room, "Table 2"))
    assert guest.get(room.path).all("#your-horses li") == ["5 Nutmeg Race 2"]
    page = other.get(room.path)
    assert page.all("#your-horses li") == ["1 Clover Race 1", "3 Dobbin Race 1"]
    assert page.attribute("href", "#stable") == f"{room.path}/horses"


def test_there_is_a_way_to_the_horses_while_they_are_for_sale(room):
    guest = room.join("Table 9")
    assert not guest.get(room.path).select("#stable")
    room.set_terms(is_selling=True)
    assert guest.get(room.path).text("#stable") == "Horses for sale"


def test_an_owner_follows_their_horse_to_the_prize(rig, room, guest):
    other, stranger = room.join("Table 2"), room.join("Table 3")
    room.open()
    room.control("close")
    assert guest.get(room.path).text("#own-news") == "Your horse is 3 Dobbin."
    room.control("start", client_seed=WORD)
    rig.wait(10)
    assert guest.get(room.path).text("#own-news") == "Your horse is 3 Dobbin."
    rig.wait(50)
    won, second, neither = (each.get(room.path) for each in (guest, other, stranger))
    cheer = "Your horse won! Well done, Dobbin. Your prize: A hamper"
    assert won.text("#own-news.won") == cheer
    assert second.text("#own-news") == "Your horse, 1 Clover, finished 2nd."
    assert [len(page.select(".confetti")) for page in (won, second, neither)] == [1, 0, 0]
    assert not neither.select("#own-news")
    assert neither.text(".winning-owner") == "TABLE 1"
    room.post("next")
    assert guest.get(f"{room.path}/tickets").text("#race-1 .own-news") == cheer


def test_an_auctions_buyer_is_told_their_share_as_real_money(rig, room, guest):
    room.set_race(1, prize="", auction=Auction(has_begun=True))
    room.open()
    room.run(rig, WORD)
    prize = "Your prize: $43.21 of the auction's pot, in real money"
    assert guest.get(room.path).text("#own-news").endswith(prize)


def test_the_phone_follows_the_slides(rig, room, guest):
    room.open()
    room.run(rig, WORD)
    page = guest.get(room.path)
    assert page.text("#next-race h2") == "Next: race 2 The Vase"
    assert page.select(".frame")
    for slide, status in ("interval", "The interval"), ("parade", "The parade"):
        room.post("show", slide=slide)
        page = guest.get(room.path)
        assert page.text(".status") == status
        assert page.all("#next-race dd") == ["The Garage", "A car wash"]
        assert "5 Nutmeg Your horse" in page.all("#next-race li")
        assert not page.select(".frame, #tickets, #own-news")
        assert page.attribute("href", ".look-back") == f"{room.path}/tickets"


def test_a_field_of_winners_is_not_named_before_it_is_known(room, guest):
    room.set_race(2, auction=Auction(of_winners=True))
    page = guest.get(room.path)
    assert "the evening's winners" in page.text("#to-come-2")
    assert "Nutmeg" not in page.html


def test_no_stage_shows_what_anybody_paid_or_the_total_unasked(rig, room, guest):
    def check():
        for path in room.path, f"{room.path}/tickets":
            page = guest.get(path)
            assert page.status == 200
            assert "43.21" not in page.text()
            assert "77.77" not in page.text()

    check()
    for step in room.open, lambda: room.run(rig, WORD), lambda: room.post("end"):
        step()
        check()
    room.set_terms(shows_total=True)
    said = "Raised, in real money $43.21 The target was $2,000."
    assert guest.get(room.path).text("#raised") == said


def test_an_empty_purse_is_sent_to_the_desk_and_bought_chips_are_no_gift(room):
    room.set_terms(purse_cents=0, chip_rate=20)
    guest = room.join("Table 3")
    room.open()
    advice = "at the desk: each $1 that you pay gives 20 chips"
    assert advice in guest.get(room.path).text("#buy-chips")
    sell_chips(room, "Table 3", 5000)
    page = guest.get(room.path)
    assert (page.text("#gifts"), page.select("#buy-chips")) == ("50 chips added in all.", [])
    assert "given" not in guest.get(f"{room.path}/tickets").text()


def test_a_guest_sees_their_table_and_how_it_stands(rig, room, guest):
    room.set_terms(tables=("Front", "Back"))
    assert guest.get(room.path).attribute("href", "#your-table a") == f"{room.path}/table"
    room.post("table", guest, table=2)
    assert guest.get(room.path).text("#your-table b") == "Back"
    room.open()
    room.bet(guest)
    room.run(rig, WORD)
    assert guest.get(room.path).text("#tables [aria-current]") == "1 Back 100.00"


def test_the_sheets_gain_a_fundraisers_facts_at_the_end(rig, room, guest):
    room.set_terms(tables=("=Front",))
    room.post("table", guest, table=1)
    sell_chips(room, "Table 1", 5000)
    room.host.press(room.page_of("Table 1"), "chips", amount=7)
    room.open()
    room.bet(guest)
    room.run(rig, WORD)
    room.post("next")
    room.post("end")
    header, run, called_off = room.host.download(f"{room.path}/results.csv")
    assert header[11:] == ["note", "winning owner", "sponsor", "prize"]
    assert run[11:] == ["refunded", "TABLE  1", "The Bakery", "A hamper"]
    assert called_off[11:] == ["called off and refunded", "", "The Garage", "A car wash"]
    assert room.host.download(f"{room.path}/standings.csv") == [
        ["rank", "name", "score", "purse", "chips given", "table", "chips bought"],
        ["1", "Table 1", "100.00", "157.00", "7.00", "'=Front", "50.00"],
    ]


def test_a_party_has_none_of_it(app, rig):
    room = Room(app)
    guest = room.join("Table 1")
    pages = [room.bet(guest, stake=100)]
    room.run(rig)
    pages += [guest.get(room.path), guest.get(f"{room.path}/tickets")]
    clutter = ".billed, .backers, #cause, #buy-chips, #your-table, .picks .silks, .owner"
    assert [page.select(clutter) for page in pages] == [[], [], []]
    assert len(room.host.download(f"{room.path}/results.csv")[0]) == 12
    assert len(room.host.download(f"{room.path}/standings.csv")[0]) == 5


def test_the_currency_sign_is_never_put_on_chips(rig, app):
    room = Fundraiser(app, races=2, horses=5, sign="£", british="on", purse=50)
    room.set_terms(tables=("Top",))
    guest = room.join("Ann")
    guest.press(f"{room.path}/table", "sit", table=1)
    room.open()
    pages = [room.bet(guest, "eachway", [1], "£5"), room.bet(guest, stake=500), room.screen()]
    room.run(rig)
    race = guest.get(room.path).race
    pages += map(guest.get, (room.path, f"{room.path}/tickets", "/history", f"/races/{race}"))
    pages += [room.screen(), room.host.get(f"{room.path}/host")]
    room.post("end")
    assert pages[0].balance == 4000
    assert [page.text() for page in (*pages, room.screen()) if set("£$") & set(page.text())] == []
