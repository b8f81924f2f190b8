import pytest

from horses.engine.broadcast.silks import Silks
from horses.engine.night.card import Auction
from tests.support.player import Player
from tests.support.sheets import HEADINGS, ROWS, Importer, tabbed

SHEET = tabbed(ROWS)
SILKS = Silks("pink", "black", "star")


@pytest.fixture
def night(app):
    night = Importer(app, sign="£")
    night.bring_in(SHEET)
    night.join("Year 3")
    guest_id = int(night.page_of("Year 3").rpartition("/")[2])
    night.set_horse(1, 1, silks=SILKS, guest_id=guest_id)
    night.set_race(1, title="The Cup", prize="A hamper", price_cents=5000, is_paid=True)
    night.set_race(2, auction=Auction(40))
    return night


def test_the_download_has_a_row_for_each_horse(night):
    header, *rows = night.host.download(f"{night.path}/card.csv")
    assert ",".join(header) == (
        "Race,Race name,Sponsor,Prize,Number,Horse,Owner,Jockey,Price,Paid,Sponsorship,Sponsor paid"
    )
    first = "1,The Cup,Green & Sons,A hamper,1,Crème Brûlée,Year 3,The Head,7.50,yes,50.00,yes"
    assert (len(rows), ",".join(rows[0]), rows[1][-3:]) == (8, first, ["no", "", ""])


@pytest.mark.parametrize(
    "name",
    ["=1+1", "'Arry", "'=x", "007", "1 May", "a;=b", "a;'=b", "TRUE", "TBC", "Total", "-", '"Q"'],
)
def test_the_download_reads_back_unchanged(app, night, name):
    night.set_horse(2, 1, name=name, owner=name, jockey=name)
    night.set_race(2, title=name, sponsor=name, prize=name)
    card, takings, sheet = night.card, night.takings, night.exported()
    assert not any(cell.startswith(("=", "-")) for cell in sheet.decode().split(","))
    assert "already just as" in night.bring_in(sheet).text("#outcome")
    assert (night.card, night.takings) == (card, takings)
    other = Importer(app)
    other.bring_in(sheet)
    assert other.exported() == sheet
    assert (other.card.races[0].price_cents, other.card.paid_cents) == (5000, card.paid_cents)


def test_an_apostrophe_of_the_organisers_own_is_kept(night):
    night.bring_in(SHEET.replace("Pony Tale", "'Arry"))
    assert night.column("name")[1][3] == "'Arry"


@pytest.mark.parametrize("columns", [8, 6, 5, 4])
def test_the_same_sheet_changes_nothing_whatever_columns_it_lacks(night, columns):
    card, takings = night.card, night.takings
    night.bring_in(tabbed([row[:columns] for row in ROWS], HEADINGS[:columns]))
    assert (night.card, night.takings) == (card, takings)


def test_races_and_horses_that_move_are_still_themselves(night):
    old, takings = night.card.races, night.takings
    night.bring_in(tabbed([[3 - row[0], row[1], 5 - row[2], *row[3:]] for row in ROWS]))
    second, first = night.card.races
    assert (first.id, first.is_paid, second.auction) == (old[0].id, True, Auction(40))
    assert (first.horses[3], second.horses[::-1]) == (old[0].horses[0], old[1].horses)
    assert night.takings == takings


def test_a_renamed_horse_keeps_its_silks_guest_and_payment(night):
    old, takings = night.card.races[0].horses[0], night.takings
    page = night.bring_in(SHEET.replace("Crème Brûlée", "Trifle"))
    new = night.card.races[0].horses[0]
    assert (new.name, new.id, new.silks, new.guest_id) == ("Trifle", old.id, SILKS, old.guest_id)
    assert "changes from Crème Brûlée to Trifle" in page.text("#losses")
    assert night.takings == takings


def test_the_preview_has_every_payment_that_is_then_reversed(night):
    before = len(night.takings)
    sheet = SHEET.replace("Year 3", "Year 2").replace("10\tTrue", "10\tFalse")
    page = night.preview(sheet.replace("Green & Sons", "The Pub"))
    page = night.answer(page, "somebody else", "somebody else", "Make them unpaid")
    page = night.answer(page, "Take them out")
    assert night.confirm(page).status == 200
    assert page.text("#reversals h3").startswith("£67.50 of payments")
    assert page.all("#reversals li") == [
        "£50.00 from Green & Sons for The Cup, race 1.",
        "£7.50 from Year 3 for Crème Brûlée, race 1. £7.50 from Year 2 is entered instead.",
        "£10.00 from Year 6 for Pony Tale, race 2.",
    ]
    assert sorted(e.amount_cents for e in night.takings[before:]) == [-5000, -1000, -750, 750]
    assert "no longer belongs to the guest" in page.text("#losses")
    assert night.column("guest_id")[0][0] is None


@pytest.mark.parametrize("name", ["", "Crème Brûlée", "Its old name"])
def test_a_claim_that_the_sheet_has_not_heard_of_is_asked_about(night, name):
    card, sheet = night.card, tabbed([[1, "Green & Sons", 1, name], *ROWS[1:]])
    night.bring_in(sheet, "Keep")
    assert night.card == card
    night.confirm(night.answer(night.answer(night.preview(sheet), "Make unsold"), "Take them out"))
    assert (night.column("owner")[0][0], night.takings[-1].amount_cents) == ("", -750)


def test_a_payment_that_the_sheet_has_not_heard_of_can_be_kept(night):
    night.set_horse(2, 2, is_paid=True)
    takings = night.takings
    assert "Year 5 for “Total Recall”" in night.preview(SHEET).text(".question")
    night.bring_in(SHEET.replace("Pony", "Tall"), "Keep them")
    assert (night.takings, night.column("name")[1][3]) == (takings, "Tall Tale")
    night.bring_in(SHEET.replace("Year 5", "All of Year 5"), "same person", "Keep them")
    assert night.column("is_paid")[1][1]


def test_sponsorships_come_in_with_their_payments(app):
    night = Importer(app, sign="£")
    rows = [[*row, *(["£50", "Y"] if row[2] == 1 else ["", ""])] for row in ROWS]
    page = night.bring_in(tabbed(rows, [*HEADINGS, "Sponsorship (£)", "Sponsor paid?"]))
    assert [(race.price_cents, race.is_paid) for race in night.card.races] == [
        (5000, True),
        (0, False),
    ]
    assert "Row 6 The sponsorship is left out, as no sponsor is named." in page.all("#left-out li")
    assert (page.text("#paid"), night.takings[0].kind) == ("£77.50", "sponsor")


def test_an_online_forms_questions_are_taken_for_headings(app):
    night = Importer(app)
    headings = ["Timestamp", "Your name", "What would you like to call your horse?"]
    page = night.preview(tabbed([["1/2/27", f"Owner {n}", f"Nag {n}"] for n in range(4)], headings))
    night.confirm(night.answer(night.answer(page, "Owner"), "Horse"))
    assert (night.column("owner")[0][3], night.column("name")[0][3]) == ("Owner 3", "Nag 3")


def test_later_races_are_taken_off_unless_they_are_kept(night):
    card = night.card
    page = night.preview(tabbed(ROWS[:4]))
    assert "no place for these payments: Year 4 for “Hoof Hearted”" in page.text(".question.open")
    page = night.answer(page, "Take them out")
    assert "The whole race, an auction race, is taken off" in page.text("#losses")
    keep = {page.attribute("name", '[value^="Keep"]'): "Keep on the card"}
    assert night.confirm(night.confirm(page, **keep)).status == 200
    assert night.card == card
    night.bring_in(tabbed(ROWS[:4]), "Take them out")
    assert night.card.races == card.races[:1]


def test_a_race_before_the_sheets_first_is_left_alone(night):
    card = night.card
    assert night.bring_in(tabbed(ROWS[4:])).all(".standing") == ["This race is not in the sheet."]
    assert night.card == card


def test_a_race_that_has_opened_takes_only_payments(night):
    night.open()
    names = night.column("name")[0]
    sheet = SHEET.replace("False", "yes").replace("4 - Leaf", "Clover").replace("Pony", "Tall")
    page = night.bring_in(sheet)
    assert "left alone, apart from Paid" in page.text(".standing")
    assert (night.column("name")[0], night.column("name")[1][3]) == (names, "Tall Tale")
    assert night.column("is_paid")[0] == [True, True, False, True]


def test_a_race_that_has_opened_takes_its_sponsors_payment(night):
    night.set_race(1, is_paid=False)
    night.open()
    night.bring_in(night.exported().replace(b"50.00,no", b"50.00,yes"))
    assert (night.card.races[0].is_paid, night.takings[-1].amount_cents) == (True, 5000)


def test_a_night_that_has_ended_takes_only_payments(night):
    night.open()
    night.post(
        "call-off", commitment=night.host.get(f"{night.path}/host").form("close")[1]["commitment"]
    )
    night.post("end")
    more = [[3, "", n, f"H{n}"] for n in range(1, 5)]
    page = night.bring_in(tabbed(ROWS + more).replace("False", "yes"))
    assert "Rows 10–13 The night has ended" in page.text("#left-out")
    assert (len(night.card.races), night.card.owed()) == (2, [])


@pytest.mark.parametrize("meanwhile", [lambda n: n.set_horse(2, 2, jockey="Al"), Importer.open])
def test_a_card_that_changed_meanwhile_gets_a_fresh_preview(night, meanwhile):
    page = night.preview(SHEET.replace("Pony", "Tall"))
    meanwhile(night)
    card = night.card
    page = night.confirm(page)
    assert (page.status, night.card) == (409, card)
    assert "has changed since that preview" in page.refusal
    night.confirm(page)
    assert night.column("name")[1][3] == "Tall Tale"


def test_a_confirmation_acts_once(night):
    page = night.preview(SHEET.replace("Pony", "Tall"))
    night.confirm(page)
    night.set_horse(2, 4, name="Edited")
    assert night.confirm(page).status == 200
    assert night.column("name")[1][3] == "Edited"


@pytest.mark.parametrize("sheet", ["[]", "abc.def"])
def test_a_damaged_preview_is_refused(night, sheet):
    assert "can't be used" in night.confirm(night.preview(SHEET), sheet=sheet).refusal


def test_only_a_host_may_read_or_write_the_sheet(app, night, monkeypatch):
    _, fields = night.preview(SHEET).form("confirm")
    monkeypatch.delattr("horses.web.common.uploads.read")
    for browser in night.join("Guest"), Player(app):
        own = {name: fields[name] for name in ("sheet", "basis", "shown")}
        assert browser.get(f"{night.path}/card.csv").status == 403
        assert night.post("card", browser, pasted=SHEET).status == 403
        assert night.post("card/confirm", browser, **own).status == 403
