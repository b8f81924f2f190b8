"""From a pasted table or an uploaded file to rows of cells."""

from itertools import islice

from charset_normalizer import from_bytes

from horses.engine.lists import split_rows
from horses.engine.refusal import Refusal
from horses.engine.sheets.table import (
    HEADINGS_WITHIN_ROWS,
    MOST_COLUMNS,
    MOST_ROWS,
    Sheet,
    check_extent,
    most_headings,
)
from horses.web.security import LARGEST_SHEET_BYTES, size_in_words
from horses.web.spreadsheet import unmarked
from horses.web.workbooks import NOT_A_SHEET, read_workbook

_SEPARATORS = "\t;,|"
_OPENING_CHARACTERS = 20_000


def sheets_in_file(data: bytes) -> list[Sheet]:
    _check_size(len(data))
    if data.startswith(b"PK\x03\x04"):
        return [_unmarked(sheet) for sheet in read_workbook(data)]
    # Left to choose from every code page, it takes a short Western sheet for something else.
    text = from_bytes(data, cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=100).best()
    if text is None or "\0" in str(text):
        raise Refusal(NOT_A_SHEET)
    return sheets_in_text(str(text))


def sheets_in_text(text: str) -> list[Sheet]:
    _check_size(len(text))
    text = text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")

    def headings_parted_by(separator: str) -> int:
        opening = split_rows(text[:_OPENING_CHARACTERS], separator)
        return most_headings(list(islice(opening, HEADINGS_WITHIN_ROWS)))

    separator = max(_SEPARATORS, key=headings_parted_by)
    text = text.rstrip(f"{separator}\n ")
    if text.count(separator) > MOST_ROWS * MOST_COLUMNS:
        check_extent(MOST_ROWS, MOST_COLUMNS + 1)
    rows = list(islice(split_rows(text, separator), MOST_ROWS + 1))
    check_extent(len(rows), 0)
    return [_unmarked(Sheet("", rows))]


def _check_size(size: int) -> None:
    if size > LARGEST_SHEET_BYTES:
        raise Refusal(f"That sheet is too large: {size_in_words(LARGEST_SHEET_BYTES)} at most.")


def _unmarked(sheet: Sheet) -> Sheet:
    return sheet._replace(rows=[list(map(unmarked, row)) for row in sheet.rows])
