"""The treasurer's statement, on paper and as a spreadsheet."""

from decimal import Decimal

import pytest

from horses.engine.night.card import Auction
from horses.engine.night.fundraiser.takings import Kind, Taking
from horses.store.database import Database
from horses.store.night import takings
from tests.support.desk import Helper
from tests.support.player import Player
from tests.support.room import Fundraiser


@pytest.fixture
def night(app):
    night = Fundraiser(app, races=4, horses=4, sign="£")
    night.set_terms(target_cents=50_000)
    night.set_race(1, sponsor="The Garage", prize="A ham", price_cents=5000, is_paid=True)
    night.set_race(2, sponsor="ann lee", prize="A hamper", price_cents=2500)
    night.set_horse(1, 1, name="Dobbin", owner="Ann Lee", price_cents=750)
    night.set_horse(1, 2, name="Neddy", owner="Bob", price_cents=500, is_paid=True)
    night.set_horse(1, 3, name="=Spare", price_cents=300)
    night.set_horse(2, 1, name="=Bess", owner="Al", price_cents=500)
    enter(night, Taking(Kind.RAFFLE, 12_345), Taking(Kind.COST, -4000, "The hall"))
    return night


def enter(night, *entries):
    with night.services.database.write(night.code) as connection:
        takings.add(connection, night.code, entries, 0)


def statement(night):
    return night.host.get(f"{night.path}/statement")


def figures(page):
    rows = ".side-by-side tr"
    return dict(zip(page.all(f"{rows} th"), page.all(f"{rows} td"), strict=True))


def section(night, name):
    return [row[1:] for row in night.host.download(f"{night.path}/statement.csv") if row[0] == name]


def act(night, action):
    commitment = night.host.get(f"{night.path}/host").attributes("value", "[name=commitment]")[0]
    assert night.post(action, commitment=commitment).status == 200


def run(rig, night):
    """Gives the winner, from the host's own sheet of results."""
    act(night, "close")
    act(night, "races")
    rig.wait(60)
    return night.host.download(f"{night.path}/results.csv")[-1][2]


def test_the_total_is_money_in_less_money_out_and_leaves_out_what_is_owed(night):
    page = statement(night)
    assert {words: sum_ for words, sum_ in figures(page).items() if sum_ != "£0.00"} == {
        "Sponsor": "£50.00",
        "Horse": "£5.00",
        "Raffle": "£123.45",
        "Total in": "£178.45",
        "Cost": "−£40.00",
        "Total out": "−£40.00",
        "Total raised": "£138.45",
        "Target": "£500.00",
        "Short of the target": "£361.55",
    }
    assert page.text("#raised") == "£138.45"
    assert "neither they nor the tote's take" in page.text()


def test_the_target_may_be_passed_or_missing(night):
    night.set_terms(target_cents=10_000)
    assert figures(statement(night))["Over the target"] == "£38.45"
    night.set_terms(target_cents=0)
    assert "target" not in statement(night).text().lower()


def test_the_spreadsheet_has_the_pages_figures(night):
    rows = [row for name in ("Money in", "Money out", "Totals") for row in section(night, name)]
    in_sheet = {item: Decimal(amount) for item, _, _, _, amount, _ in rows}
    plain = str.maketrans("−", "-", "£,")
    on_page = {k: Decimal(v.translate(plain)) for k, v in figures(statement(night)).items()}
    assert in_sheet == on_page | {"Still owed": Decimal("37.50")}


def test_a_price_with_no_buyer_is_owed_on_no_page(night):
    pages = {"card": "#save-bar", "desk": "main", "desk/payments": "#owed", "takings": "#owed"}
    for path, part in pages.items():
        assert "£37.50" in night.host.get(f"{night.path}/{path}").text(part)
    night.open()
    act(night, "call-off")
    assert "£5 is paid, and £7.50 is owed" in night.host.get(f"{night.path}/host").text("#proceeds")


def test_it_is_dated_in_the_readers_own_time_and_the_spreadsheet_in_utc(night):
    night.host.client.set_cookie("horses_zone", "America/Los_Angeles")
    assert "15 January 2027 at 00:00 PST" in statement(night).text("#standing")
    assert night.host.get(f"{night.path}/takings").all("time")[-1] == "15 Jan, 00:00 PST"
    assert night.host.download(f"{night.path}/takings.csv")[1][1] == "2027-01-15 08:00:00"


def test_what_is_owed_is_gathered_by_person(night):
    assert statement(night).all("#owed tbody tr") == [
        "Al Race 2: =Bess £5.00",
        "Ann Lee Race 1: Dobbin £7.50; Race 2: sponsorship £25.00 £32.50",
        "Still owed Not in the total raised. Once paid, that will be £175.95. £37.50",
    ]
    assert section(night, "Owed") == [
        ["Horse", "2", "'=Bess", "Al", "5.00", ""],
        ["Horse", "1", "Dobbin", "Ann Lee", "7.50", ""],
        ["Sponsor", "2", "", "Ann Lee", "25.00", ""],
    ]


def test_a_reversed_entry_counts_for_nothing(night):
    before = statement(night).text()
    enter(night, Taking(Kind.PRIZE, -2000, "Best hat", "Cy"))
    assert statement(night).all("#prizes tr")[-1] == "Other Best hat Cy £20.00"
    assert section(night, "Prizes")[-1] == ["Best hat", "", "", "Cy", "20.00", ""]
    enter(night, night.takings[-1].reversal())
    assert statement(night).text() == before


@pytest.mark.both_databases
def test_each_prize_has_its_winner_or_the_reason_for_none(rig, night):
    night.set_race(3, auction=Auction(35))
    for number in range(1, 5):
        night.set_horse(1, number, name=f"Runner {number}", owner=f"Owner {number}")
        lot = {"name": f"Lot {number}", "owner": f"Buyer {number}", "price_cents": 1001}
        night.set_horse(3, number, is_paid=True, **lot)
    night.open()
    assert statement(night).all("#prizes i") == ["Not yet run"] * 4
    first = run(rig, night)
    night.post("next")
    act(night, "call-off")
    night.post("next")
    third = run(rig, night)
    assert "has not ended" in statement(night).text("#standing")
    night.post("end")

    owner, buyer = first.replace("Runner", "Owner"), third.replace("Lot", "Buyer")
    owing = {"Owner 1": " owes £7.50", "Owner 3": " owes £3.00"}.get(owner, "")
    page = statement(night)
    assert page.all("#prizes tbody tr") == [
        f"1 A ham {owner}, with {first}" + owing,
        "2 A hamper Called off",
        f"3 Auction share (35%) {buyer}, with {third} £14.01",
        "4 – Not run",
    ]
    assert section(night, "Prizes") == [
        ["A ham", "1", first, owner, "", "won"],
        ["A hamper", "2", "", "", "", "called off"],
        ["Auction share (35%)", "3", third, buyer, "14.01", "won"],
        ["", "4", "", "", "", "not run"],
    ]
    assert (figures(page)["Auction"], figures(page)["Prize"]) == ("£40.04", "−£14.01")
    assert page.text("#standing b") == section(night, "Notes")[0][0] == "The night has ended."


def test_bets_change_no_figure(rig, night):
    guest, before = night.join("Di"), figures(statement(night))
    night.open()
    for horse in range(1, 5):
        assert night.bet(guest, picks=[horse], stake=20).status == 200
    run(rig, night)
    assert figures(statement(night)) == before


def test_a_helper_sees_the_same_statement_with_what_the_desk_took(night):
    helper = Helper(night)
    helper.add("Di")
    helper.sell("Di", "5")
    helper.enter("donation", "20")
    page = helper.get(f"{night.path}/statement")
    assert page.text() == statement(night).text()
    assert (figures(page)["Chips"], page.text("#raised")) == ("£5.00", "£163.45")
    assert ["Totals", "Total raised", "", "", "", "163.45", ""] in helper.download(
        f"{night.path}/statement.csv"
    )
    assert "£163.45" in helper.get(page.attributes("href", "nav a")[0]).text()
    assert helper.get(f"{night.path}/programme").status >= 400


@pytest.mark.parametrize("name", ["statement", "statement.csv"])
def test_it_is_private_and_comes_from_one_read(app, night, name, monkeypatch):
    for browser in Player(app), night.join("Di"):
        page = browser.get(f"{night.path}/{name}")
        assert page.status >= 400
        assert "Ann Lee" not in page.html
    reads, read = [], Database.read
    monkeypatch.setattr(Database, "read", lambda self: reads.append(1) or read(self))
    assert "Ann Lee" in night.host.get(f"{night.path}/{name}").html
    assert len(reads) == 1
