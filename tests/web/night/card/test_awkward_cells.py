"""Cells of a card's sheet that don't say what they mean: ditto, merged, hidden or in error."""

import io

import openpyxl
import pytest

from tests.support.sheets import (
    FOUR,
    HEADINGS,
    ROWS,
    Importer,
    asked,
    merged,
    ods,
    ods_cell,
    rewritten,
    tabbed,
    tick,
    xlsx,
)


@pytest.fixture
def night(app):
    return Importer(app)


def owned(*owners, headings="Owner", separator="\t", paid=("5",) * 4):
    rows = (
        f"1|{horse}|{owner}|5|{sum_}" for horse, owner, sum_ in zip(FOUR, owners, paid, strict=True)
    )
    return "\n".join([f"Race|Horse|{headings}|Price|Paid", *rows]).replace("|", separator)


@pytest.mark.parametrize("separator", "\t,;")
@pytest.mark.parametrize("mark", ['"', '""', "”", "''", "〃", "ditto", "do."])
def test_a_ditto_mark_is_the_cell_above(night, mark, separator):
    page = night.bring_in(owned("Ann", mark, "Cy", mark, separator=separator))
    assert night.column("owner") == [["Ann", "Ann", "Cy", "Cy"]]
    assert page.all("#left-out li") == ["Rows 3 and 5 Owner is as in the row above."]


@pytest.mark.parametrize(
    ("headings", "answers"),
    [
        ("First name|Surname", ()),
        ("Owner first name|Owner last name", ()),
        ("owner|family_name", ()),
        ("Owner (first name)|Owner (surname)", ()),
        ("Owner||Price|Paid\n||First|Last||\nx", ()),
        ("Owner|", ("Surname",)),
    ],
)
def test_an_owner_may_be_in_two_columns(night, headings, answers):
    sheet = owned("Ann|Oak", "Ann|Elm", "Bo|Ash", "Cy|", headings=headings)
    night.bring_in(sheet.replace("\nx\tPrice\tPaid", ""), *answers)
    assert night.column("owner") == [["Ann Oak", "Ann Elm", "Bo Ash", "Cy"]]


@pytest.mark.parametrize(
    ("heading", "paid"),
    [
        ("Paid", "5155"),
        ("Amount paid", "0100"),
        ("Paid (£)", "0100"),
        ("Paid", "y1yn"),
        ("Paid", ["", "part", "", ""]),
    ],
)
def test_a_part_payment_is_asked_about(night, heading, paid):
    page = night.preview(owned(*"ABCD", paid=paid).replace("Paid", heading))
    assert [each[:15] for each in asked(page)] == ["Row 3: Paid has"]


def test_ones_and_noughts_are_yes_and_no(night):
    night.bring_in(owned(*"ABCD", paid="1001"))
    assert night.column("is_paid") == [[True, False, False, True]]


def book_with(owner, hidden=False):
    book = openpyxl.load_workbook(io.BytesIO(xlsx(S=[HEADINGS, *ROWS, [2, "", 5, "Late Bus"]])))
    book.active["E3"], book.active.row_dimensions[10].hidden = owner, hidden
    book.save(file := io.BytesIO())
    return file.getvalue()


def ods_with(owner, more=""):
    cells = "".join(map(ods_cell, [2, "", 5, "Late Bus"]))
    row = f"<table:table-row {more}>{cells}</table:table-row>"
    spaces = '<office:document-content xmlns:calcext="urn:calcext"'
    return rewritten(
        ods([HEADINGS, *ROWS], row),
        "content.xml",
        lambda xml: xml.replace(ods_cell("Tea, Cake & Co"), owner).replace(
            "<office:document-content", spaces
        ),
    )


ODS_ERROR = (
    '<table:table-cell table:formula="of:=NA()" office:value-type="string" office:string-value="" '
    'calcext:value-type="error"><text:p>#N/A</text:p></table:table-cell>'
)


@pytest.mark.parametrize(
    "sheet",
    [
        lambda: tabbed(ROWS).replace("Tea, Cake & Co", "#REF!"),
        lambda: book_with("#N/A"),
        lambda: book_with("=VLOOKUP(D3,X:Y,2)"),
        lambda: ods_with(ODS_ERROR),
        lambda: ods_with('<table:table-cell table:formula="of:=[.A1]"/>'),
    ],
    ids=["pasted", "xlsx", "xlsx unsaved", "ods", "ods unsaved"],
)
def test_what_a_formula_failed_to_give_is_asked_for(night, sheet):
    page = night.preview(sheet())
    assert [each[:13] for each in asked(page)] == ["Row 3, Owner:"]
    assert page.attribute("aria-label", ".to-check input") == "Owner, row 3"
    page = night.host.send(page.form("answers"))
    assert asked(page), "it was left as it was"
    night.confirm(night.answer(page, "Bo Ash"))
    assert night.column("owner")[0][1] == "Bo Ash"


@pytest.mark.parametrize(("answer", "horses"), [("Leave out", 4), ("Read too", 5)])
@pytest.mark.parametrize(
    "sheet",
    [
        lambda: book_with("Bo", hidden=True),
        lambda: ods_with(ods_cell("Bo"), 'table:visibility="filter"'),
    ],
    ids=["xlsx", "ods"],
)
def test_a_hidden_row_is_asked_about(night, sheet, answer, horses):
    assert asked(night.preview(sheet())) == ["Row 10, hidden in the sheet: 2 5 Late Bus"]
    night.bring_in(sheet(), answer)
    assert len(night.column("name")[1]) == horses


def test_a_cards_accents_are_pointed_at_only_if_its_file_is_not_unicode(night):
    for encoding, marked in ("cp1252", ["Crème Brûlée"]), ("utf-8", []):
        page = night.preview(tabbed(ROWS).encode(encoding))
        assert page.attributes("value", ".to-check input") == marked
        assert ("Check the accents" in page.text()) == bool(marked)


@pytest.mark.parametrize(("answer", "prices"), [("Each", [500] * 4), ("them all", [500, 0, 0, 0])])
def test_merged_cells_hold_for_each_of_their_rows(night, answer, prices):
    rows = [[FOUR[0], "Ann", 5, "yes"], *zip(FOUR[1:3]), [FOUR[3], "Bo", "", "no"]]
    night.bring_in(
        merged([["Horse", "Owner", "Price", "Paid"], *rows], "B2:B4", "C2:C5", "D2:D4"), answer
    )
    assert night.column("owner") == [["Ann", "Ann", "Ann", "Bo"]]
    assert (night.column("price_cents")[0], night.column("is_paid")[0][::3]) == (
        prices,
        [True, False],
    )


def test_a_merged_owner_in_an_ods_does_too(night):
    spanning = ods_cell("Year 3", 'table:number-rows-spanned="2"')
    sheet = rewritten(
        ods_with("<table:covered-table-cell/>"),
        "content.xml",
        lambda xml: xml.replace(ods_cell("Year 3"), spanning),
    )
    night.bring_in(sheet)
    assert night.column("owner")[0][:3] == ["Year 3", "Year 3", ""]


@pytest.mark.parametrize("mark", ["", '"'], ids=["merged", "ditto"])
def test_a_row_that_is_left_out_still_says_what_those_under_it_share(night, mark):
    owners = ["Al", "Bo", mark, mark, "Cy"]
    rows = [["Horse", "Owner"], *zip([*FOUR, "Late Bus"], owners, strict=True)]
    book = merged(rows, "B3:B3" if mark else "B3:B5")
    page = night.preview(book)
    night.confirm(night.confirm(page, **{tick(page, "Mossy Gate"): "off"}))
    assert night.column("owner") == [["Al", "Bo", "Bo", "Cy"]]


def test_a_horse_that_is_left_out_takes_neither_its_race_nor_a_shared_price_with_it(night):
    rows = [[1, FOUR[0], "Al"], *(["", name, "Al"] for name in FOUR[1:])]
    rows += [[2, "Late Bus", "Bo", 5, "The Bar", 50], *(["", name, "Bo"] for name in "ABCD")]
    headings = ["Race", "Horse", "Owner", "Price", "Sponsor", "Sponsorship"]
    book = merged([headings, *rows], "D6:D8")
    page = night.preview(book)
    page = night.host.send(page.form("answers", **{tick(page, "Late Bus"): "off"}))
    night.confirm(night.answer(page, "them all"))
    second = night.card.races[1]
    assert (night.column("name"), night.column("price_cents")[1]) == (
        [FOUR, list("ABCD")],
        [500, 0, 0, 0],
    )
    assert (second.sponsor, second.price_cents) == ("The Bar", 5000)


def test_what_stands_below_a_total_is_asked_about(night):
    page = night.preview(
        "Horse\tPrice\n"
        + "".join(f"{name}\t5\n" for name in FOUR)
        + "Total to date\t20\nProfit\t12"
    )
    assert asked(page) == ["Row 7: Profit 12. Is that part of the list?"]
    night.confirm(night.answer(page, "No"))
    assert night.column("name") == [FOUR]


@pytest.mark.parametrize(
    ("headings", "cells", "owner"),
    [
        ("Owner|Surname", "Ann Oak|Oak", "Ann Oak"),
        ("Owner|First name|Surname", "The Pub|Ann|Oak", "The Pub"),
    ],
)
def test_a_surname_is_not_added_to_a_whole_name(night, headings, cells, owner):
    night.bring_in(owned(*[cells] * 4, headings=headings))
    assert night.column("owner") == [[owner] * 4]
