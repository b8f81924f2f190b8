import io
import struct
from datetime import date

import pytest

from horses.server.incoming import has_body_to_read
from horses.web.security import LARGEST_SHEET_BYTES
from tests.sheets import HEADINGS, ROWS, Importer, ods, ods_cell, rewritten, tabbed, xlsx, zipped

BOOK = xlsx(Sales=[HEADINGS, *ROWS])
CELLS, STRINGS = "xl/worksheets/sheet1.xml", "xl/sharedStrings.xml"
FAR_CELL = '<row r="1048576"><c r="XFD1048576"><v>1</v></c></row>'


def with_rows(rows):
    return rewritten(BOOK, CELLS, lambda xml: xml.replace("</sheetData>", f"{rows}</sheetData>"))


def repeating(cell, rows=1):
    row = f'<table:table-row table:number-rows-repeated="{rows}">{cell}</table:table-row>'
    return ods([HEADINGS], row)


def understated():
    data = bytearray(zipped({"content.xml": " " * 20_000_000}))
    struct.pack_into("<I", data, data.rindex(b"PK\x01\x02") + 24, 100)
    return bytes(data)


TOO_LARGE = {
    "bytes": lambda: b"x" * (LARGEST_SHEET_BYTES + 1),
    "pasted": lambda: "Horse\n" + "x" * LARGEST_SHEET_BYTES,
    "rows": lambda: b"Horse\n" + b"x\n" * 1_000_000,
    "columns": lambda: b"Race,Horse" + b"," * 2_000_000 + b"x",
    "unpacked": lambda: rewritten(BOOK, "padding.xml", lambda _: " " * 11_000_000),
    "far cell": lambda: with_rows(FAR_CELL),
    "far row": lambda: with_rows('<row r="1048576"><c><v>1</v></c></row>'),
    "far row, near cell": lambda: with_rows('<row r="1048576"><c r="A1"/><c><v>1</v></c></row>'),
    "empty cells": lambda: with_rows(f"<row>{'<c/>' * 600_000}</row>"),
    "sheets": lambda: xlsx(**{f"S{n}": [HEADINGS] for n in range(41)}),
    "claimed strings": lambda: rewritten(
        BOOK, STRINGS, lambda _: '<sst uniqueCount="9999999999"/>'
    ),
    "repeated rows": lambda: repeating(ods_cell(1), 10**9),
    "repeated columns": lambda: repeating(ods_cell(1, 'table:number-columns-repeated="999999999"')),
    "repeated text": lambda: repeating(ods_cell("x" * 1_000_000), 1500),
    "repeated spaces": lambda: repeating(
        ods_cell("@").replace("@", '<text:s text:c="2000000000"/>')
    ),
}
UNREADABLE = {
    "picture": lambda: b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + bytes(range(256)),
    "cut short": lambda: BOOK[:2000],
    "other archive": lambda: zipped({"word/document.xml": "<a/>"}),
    "understated": understated,
    "impossible date": lambda: rewritten(
        xlsx(S=[[date(2026, 1, 1)]]), CELLS, lambda xml: xml.replace("46023", "-1e300")
    ),
    "broken XML": lambda: with_rows(f"<a b>{FAR_CELL}"),
    "cell in a cell": lambda: with_rows('<row><c r="XFD1048576"><c r="A1"/><v>1</v></c></row>'),
    "entities": lambda: rewritten(BOOK, CELLS, lambda xml: '<!DOCTYPE a [<!ENTITY b "c">]>' + xml),
}


@pytest.fixture
def night(app):
    return Importer(app)


@pytest.mark.parametrize("kind", TOO_LARGE)
def test_a_sheet_past_a_limit_is_refused(night, kind):
    refusal = night.preview(TOO_LARGE[kind]()).refusal
    assert "too large" in refusal
    assert "at most" in refusal


@pytest.mark.parametrize("kind", UNREADABLE)
def test_what_is_no_sheet_is_refused(night, kind):
    assert "can't be read as a sheet" in night.preview(UNREADABLE[kind]()).refusal


def test_formatting_far_from_the_card_is_no_matter(night):
    page = night.preview(with_rows('<row r="1048576"><c r="XFD1048576" s="0"/></row>'))
    assert page.text("#paid") == "$27.50"


def test_only_this_route_takes_a_large_request(night):
    padded = tabbed([[*row, "x" * 250_000] for row in ROWS])
    assert night.preview(padded).status == night.preview(padded.encode()).status == 200
    assert night.post("card/confirm", pasted=padded).status == 413
    page = night.post("card", file=(io.BytesIO(b"x" * 3_000_000), "large.csv"))
    assert (page.status, "2 MB at most" in page.text()) == (413, True)


@pytest.mark.parametrize(("path", "is_read"), [("card", True), ("card/confirm", False)])
def test_the_server_waits_for_a_large_body_only_there(path, is_read):
    sent = {"PATH_INFO": f"/nights/CDFHJK/{path}", "CONTENT_LENGTH": str(LARGEST_SHEET_BYTES)}
    assert has_body_to_read(sent) == is_read


def test_the_largest_card_goes_out_and_comes_back(night):
    def name(*marks):
        return "".join(chr(0x4E00 + hash((*marks, n)) % 20_000) for n in range(40))

    rows = [
        [race, name(race), n, *(name(race, n, part) for part in range(3)), 1_000_000, "yes"]
        for race in range(1, 31)
        for n in range(1, 13)
    ]
    night.bring_in(tabbed(rows))
    card = night.card
    night.bring_in(night.exported())
    assert (night.card, len(night.takings)) == (card, 360)
