"""What calamine doesn't tell of a workbook: its hidden rows, and formulas that gave no value."""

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


def _streamed(archive: ZipFile, path: str, row: str) -> Iterator[tuple[str, Element]]:
    """Each table as it starts, and each row once it is whole."""
    for event, element in iterparse(archive.open(path), ["start", "end"]):
        tag = element.tag.rpartition("}")[2]
        if (event, tag) in (("start", "table"), ("end", row)):
            yield tag, element
        if (event, tag) == ("end", row):
            element.clear()


def _put(sheet: Sheet, row: int, column: int, text: str) -> None:
    if 0 <= row < MOST_ROWS and 0 <= column < MOST_COLUMNS:
        sheet.rows += [[] for _ in range(len(sheet.rows), row + 1)]
        sheet.rows[row] += [""] * (column + 1 - len(sheet.rows[row]))
        sheet.rows[row][column] = text


def _from_xlsx(archive: ZipFile, path: str, sheet: Sheet) -> None:
    at = 0
    for _, row in _streamed(archive, path, "row"):
        if (at := int(row.get("r", at + 1))) > MOST_ROWS:
            return
        sheet.hidden += [at - 1] if row.get("hidden") in ("1", "true") else []
        column = 0
        for cell in row:
            letters = cell.get("r", "").rstrip("0123456789")[::-1]
            column = sum((ord(c) - ord("@")) * 26**n for n, c in enumerate(letters)) or column + 1
            value, kind = cell.findtext("{*}v"), cell.get("t")
            # A formula that gives "" has the type of a string.
            is_unsaved = cell.find("{*}f") is not None and not value and kind != "str"
            if kind == "e" or is_unsaved:
                _put(sheet, at - 1, column - 1, value or NO_VALUE)


def _from_ods(archive: ZipFile, sheets: Mapping[str, Sheet]) -> None:
    sheet, at = None, 0
    for tag, row in _streamed(archive, "content.xml", "table-row"):
        facts = _facts(row)
        if tag == "table":
            sheet, at = sheets.get(facts.get("name", "")), 0
        elif sheet:
            rows = range(at, at := min(MOST_ROWS, at + int(facts.get("number-rows-repeated", 1))))
            sheet.hidden += rows if facts.get("visibility") in ("collapse", "filter") else []
            column = 0
            for cell in row:
                facts, text = _facts(cell), "".join(cell.itertext()).strip()
                if "formula" in facts and not facts.keys() & {"value-type"} and not len(cell):
                    _put(sheet, rows.start, column, NO_VALUE)
                elif facts.get("value-type") == "error":
                    _put(sheet, rows.start, column, text)
                column += int(facts.get("number-columns-repeated", 1))
