"""What calamine doesn't tell of a workbook: hidden rows, merged cells, and failed formulas."""

import posixpath
from collections.abc import Iterator, Mapping
from xml.etree.ElementTree import Element, fromstring, iterparse
from zipfile import ZipFile

from horses.importing.cells import NO_VALUE
from horses.importing.sheet import MOST_COLUMNS, MOST_ROWS, Sheet


def add_unseen(archive: ZipFile, sheets: Mapping[str, Sheet]) -> None:
    if "content.xml" in archive.namelist():
        _from_ods(archive, sheets)
    elif "xl/workbook.xml" in archive.namelist():
        links = fromstring(archive.read("xl/_rels/workbook.xml.rels"))
        paths = {link.get("Id"): posixpath.join("/xl", link.get("Target", "")) for link in links}
        for each in map(
            _facts, fromstring(archive.read("xl/workbook.xml")).iterfind(".//{*}sheet")
        ):
            if sheet := sheets.get(each["name"]):
                _from_xlsx(archive, paths[each["id"]][1:], sheet)


def _facts(element: Element) -> dict[str, str]:
    return {name.rpartition("}")[2]: value for name, value in element.items()}


def _streamed(
    archive: ZipFile, path: str, *events: tuple[str, str]
) -> Iterator[tuple[str, Element]]:
    """The elements that have these tags, at their `start` or their `end`."""
    for event, element in iterparse(archive.open(path), ["start", "end"]):
        if (event, tag := element.tag.rpartition("}")[2]) in events:
            yield tag, element
            if event == "end":
                element.clear()


def _put(sheet: Sheet, row: int, column: int, text: str) -> None:
    if 0 <= row < MOST_ROWS and 0 <= column < MOST_COLUMNS:
        sheet.rows += [[] for _ in range(len(sheet.rows), row + 1)]
        sheet.rows[row] += [""] * (column + 1 - len(sheet.rows[row]))
        sheet.rows[row][column] = text


def _merge(sheet: Sheet, row: int, column: int, last: int) -> None:
    """Its text is then in each of its rows that has anything else."""
    for below in range(row + 1, min(last + 1, len(sheet.rows))):
        if 0 <= column < len(sheet.rows[row]) and any(sheet.rows[below]):
            _put(sheet, below, column, sheet.rows[row][column])
            sheet.merged.setdefault(below, []).append(column)


def _place(reference: str) -> tuple[int, int]:
    """`B3` is in row 2 and column 1. Either is -1 if it isn't given."""
    letters = reference.rstrip("0123456789")
    column = sum((ord(letter) - ord("@")) * 26**n for n, letter in enumerate(letters[::-1]))
    return int(reference[len(letters) :] or 0) - 1, column - 1


def _from_xlsx(archive: ZipFile, path: str, sheet: Sheet) -> None:
    at = -1
    for tag, element in _streamed(archive, path, ("end", "row"), ("end", "mergeCell")):
        if tag == "mergeCell":
            first, _, last = element.get("ref", "").partition(":")
            _merge(sheet, *_place(first), _place(last)[0])
        elif (at := int(element.get("r", at + 2)) - 1) > 10 * MOST_ROWS:
            return  # it is formatted to its foot, which would take too long
        elif at < MOST_ROWS:
            sheet.hidden += [at] if element.get("hidden") in ("1", "true") else []
            for count, cell in enumerate(element):
                value, kind = cell.findtext("{*}v"), cell.get("t")
                # A formula that gives "" has the type of a string.
                if kind == "e" or (cell.find("{*}f") is not None and not value and kind != "str"):
                    _put(sheet, at, max(count, _place(cell.get("r", ""))[1]), value or NO_VALUE)


def _from_ods(archive: ZipFile, sheets: Mapping[str, Sheet]) -> None:
    sheet, at = None, 0
    for tag, row in _streamed(archive, "content.xml", ("start", "table"), ("end", "table-row")):
        facts = _facts(row)
        if tag == "table":
            sheet, at = sheets.get(facts.get("name", "")), 0
        elif sheet:
            rows = range(at, at := min(MOST_ROWS, at + int(facts.get("number-rows-repeated", 1))))
            sheet.hidden += rows if facts.get("visibility") in ("collapse", "filter") else []
            column = 0
            for cell in row:
                facts, text = _facts(cell), "".join(cell.itertext()).strip()
                if facts.get("value-type") == "error" or (
                    "formula" in facts and not (len(cell) or "value-type" in facts)
                ):
                    _put(sheet, rows.start, column, text or NO_VALUE)
                _merge(
                    sheet,
                    rows.start,
                    column,
                    rows.start + int(facts.get("number-rows-spanned", 1)) - 1,
                )
                column += int(facts.get("number-columns-repeated", 1))
