"""Nine races, from a messy sheet to the printed statement, against sums worked out apart."""

from itertools import cycle

import pypdfium2
import pytest
from playwright.sync_api import expect

from horses.play.audit import audit
from horses.web import create_app
from tests.browser.support.guest import choose_kind, confirm
from tests.browser.support.harness import PHONE
from tests.browser.support.steps import expect_balance, press

pytestmark = pytest.mark.reduced_motion

# Of each race's five sold horses, £22.50 is paid and £10 is owed. Its sixth is unsold.
SALES = [("£5", "Y"), ("5.00", "yes"), (" £7.50 ", "PAID"), ("10", ""), ("5", "x")]
BIDS = {8: "12.50 £20 8 15.01 30 9", 9: "25 40 17.25 22 5 5 5 5"}
STATEMENT = {
    "Admission": "£360.00",
    "Sponsor": "£50.00",
    "Horse": "£167.50",  # 7 × 22.50, and 10 paid at the desk
    "Auction": "£209.76",  # 94.51 less 9 owed, and 124.25
    "Chips": "£25.00",
    "Raffle": "£123.45",
    "Total in": "£935.71",
    "Prize": "−£88.25",  # 50% of 94.51 and 33% of 124.25, each rounded down
    "Cost": "−£80.00",
    "Total out": "−£168.25",
    "Total raised": "£767.46",
    "Short of the target": "£232.54",
}
OWED = "£94.00"  # 6 × 10, a sponsor's 25 and a bid of 9


def messy_sheet():
    lines = ["RACE NIGHT;;;;;;", "", "Paid?;Owner ;E-mail;HORSE NAME;Race No.;Amount;Sponsored by"]
    tables = cycle(range(1, 11))
    for race in range(1, 8):
        for number, (price, paid) in enumerate(SALES, 1):
            label, sponsor = (f"Race {race}", f"Café {race}") if number == 1 else ("", "")
            horse = f"Crème {race}{'ABCDE'[number - 1]}"
            owner = f"Table {next(tables)}"
            lines.append(";".join([paid, owner, "a@example.org", horse, label, price, sponsor]))
        lines += [f";;;Spare {race};;;", ";;;;;;"]
    return "\r\n".join([*lines, ";;;TOTAL;;£227.50;"]).encode("cp1252")


def go(page, tab):
    page.get_by_role("navigation").get_by_role("link", name=tab, exact=True).click()
    expect(page.locator(".tabs [aria-current]")).to_have_text(tab)


def fill(page, **labelled):
    for label, typed in labelled.items():
        page.get_by_label(label).first.fill(typed)


def plan(host):
    host.goto("/nights")
    host.get_by_role("link", name="fundraiser").click()
    fill(host, Cause="The roof", Target="£1,000", Horses="6", Starting="0")
    host.get_by_label("British wording").check()
    press(host, "Start planning")
    go(host, "Card")
    host.locator("#sheet summary").click()
    file = {"name": "sales.csv", "mimeType": "text/csv", "buffer": messy_sheet()}
    host.get_by_label("Or choose its file").set_input_files(file)
    press(host, "Preview the card")
    expect(host.locator("#totals dd")).to_have_text(["7", "42", "7", "£157.50", "£70.00"])
    expect(host.locator("#left-out")).to_contain_text("E-mail")
    press(host, "Confirm this card")
    host.get_by_label("Sponsorship, £ of race 1").fill("50")
    host.get_by_label("Paid: Sponsorship of race 1").check()
    host.get_by_label("Sponsorship, £ of race 2").fill("25")
    host.get_by_label("Prize of race 1").fill("A hamper")
    for race, kind in (8, "auction"), (9, "winners"):
        press(host, "Add a race")
        host.get_by_label(f"Kind of race {race}").select_option(kind)
    host.get_by_label("Winner's % of race 9").fill("33")
    press(host, "Save")
    expect(host.locator(".save-bar")).to_contain_text("£207.50 paid")
    go(host, "Tables")
    host.get_by_label("How many tables?").fill("10")
    press(host, "Set")
    expect(host.locator(".table-list li")).to_have_count(10)
    go(host, "Desk")
    press(host, "Make a desk link")
    desk_link = host.locator("#desk-link").text_content()
    go(host, "The night")
    return desk_link


def sell_chips(desk, amount, purse_cents):
    desk.get_by_label("Or another sum").fill(amount)
    press(desk, "Sell")
    expect_balance(desk, purse_cents)


def open_the_doors(night, desk, phones):
    """A guest at each table. Returns the desk's pages for those with no phone."""
    for table, phone in enumerate(phones, 1):
        phone.goto(f"/join?code={night[-6:]}")
        phone.get_by_label("Your name").fill(f"Guest {table}")
        press(phone, "Join")
        phone.get_by_label(f"Table {table}", exact=True).check()
        press(phone, "Sit here")
        expect_balance(phone, 0)
        desk.goto(f"{night}/desk")
        desk.get_by_role("link", name=f"Guest {table}").click()
        sell_chips(desk, "250", 250_000)
        desk.locator("#sales summary").click()
        press(desk, "Put the sale right")
        expect_balance(desk, 0)
        sell_chips(desk, "2.50", 2500)
    pages = []
    for table in range(len(phones) + 1, 11):
        desk.get_by_role("link", name="Next guest").click()
        desk.get_by_text("Add a guest who has no phone").click()
        desk.get_by_label("Name", exact=True).fill(f"Guest {table}")
        desk.get_by_label("Table", exact=True).select_option(str(table))
        press(desk, "Add the guest")
        sell_chips(desk, "£2.50", 2500)
        pages.append(desk.url)
    return pages


def keep_the_books(night, desk):
    desk.goto(f"{night}/desk/payments")
    desk.get_by_role("button", name="Mark paid : Crème 1D").click()
    expect(desk.locator("#owed")).to_contain_text("£94.00")
    go(desk, "Takings")
    for kind, amount in ("admission", "360"), ("raffle", "123.45"), ("cost", "£80"):
        desk.get_by_label("Kind").select_option(kind)
        desk.get_by_label("Amount").fill(amount)
        press(desk, "Add to the takings")
        expect(desk.locator("#latest")).to_contain_text(kind)


def auction(host, race):
    press(host, f"Show the auction for race {race}")
    for lot, bid in enumerate(BIDS[race].split(), 1):
        expect(host.locator(".sale h3")).to_contain_text(f"Lot {lot}:")
        fill(host, Buyer=f"Table {lot}", Price=bid)
        host.get_by_label("They have paid").set_checked(bid != "9")
        press(host, "Sold")
    expect(host.locator(".sale")).to_have_count(0)


def bet(page, horse):
    page.locator(".runner-choice").nth(horse).click()
    page.locator("#bet-stake").fill("1")
    confirm(page)
    expect(page.get_by_text("Bet placed")).to_be_visible()


def run_the_night(new_page, wait, restart):
    host, screen, desk, phones = new_page(), new_page(), new_page(PHONE), [new_page(PHONE)]
    desk.goto(plan(host))
    night, prizes = host.url.removesuffix("/host"), []
    without_phones = open_the_doors(night, desk, phones)
    screen.goto(f"{night}/screen")
    for race in range(1, 10):
        if race in BIDS:
            auction(host, race)
        press(host, f"Show the runners for race {race}")
        press(host, f"Open betting on race {race}")
        expect(host.get_by_text("When the bets are in")).to_be_visible()
        wait(1)
        for phone in phones:
            choose_kind(phone, "Each way")
            bet(phone, race % 6)
        for number, page in enumerate(without_phones if race == 1 else []):
            desk.goto(page)
            bet(desk, number % 6)
        if race == 5:
            restart()
        press(host, "Close betting")
        press(host, "Start the race")
        expect(host.get_by_text("The race is on")).to_be_visible()
        wait(50)
        expect(host.get_by_text("Weighed in, and paid")).to_be_visible()
        if (notify_room := host.get_by_role("button", name="Show the winning owner")).count():
            notify_room.click()
            owner = host.get_by_text("Call up").text_content().removeprefix("Call up ")
            wait(1)
            expect(screen.locator(".award")).to_contain_text(owner)
            prizes.append(owner)
        elif race == 1:
            press(host, "Show the prize")
    keep_the_books(night, desk)
    press(host, "Show the podium")
    press(host, "Show the total raised and thanks")
    host.get_by_role("link", name="Open the statement").click()
    wait(1)
    expect(screen.locator("main")).to_contain_text(STATEMENT["Total raised"])

    expect(host.locator("#raised")).to_have_text(STATEMENT["Total raised"])
    assert host.locator("#prizes td b").all_text_contents() == prizes
    sheets = pypdfium2.PdfDocument(host.pdf(format="A4"))
    printed = " ".join(w for sheet in sheets for w in sheet.get_textpage().get_text_range().split())
    sheets.close()
    assert [line for line in STATEMENT.items() if " ".join(line) not in printed] == []
    assert OWED in printed
    host.goto(f"{night}/tables")
    expect(host.locator(".table-leaders li")).to_have_count(10)


def test_the_printed_statement_agrees_with_the_sums(rig, site, new_page):
    def restart():
        rig.restart()
        site.app = create_app(rig.services)

    run_the_night(new_page, rig.wait, restart)
    assert audit(rig.services).faults == []
