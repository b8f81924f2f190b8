"""From a pasted table or an uploaded file to rows of cells."""

from functools import partial
from itertools import islice

from charset_normalizer import from_bytes

from horses.engine.refusal import Refusal
from horses.importing.lists import split_rows
from horses.importing.reader import NOT_A_SHEET
from horses.importing.reader.workbooks import read_workbook
from horses.importing.sheets.marks import unmarked
from horses.importing.sheets.table import (
    HEADINGS_WITHIN_ROWS,
    MOST_COLUMNS,
    MOST_ROWS,
    Sheet,
    check_extent,
    most_headings,
)

_ENCODINGS = ["utf_8", "utf_16", "cp1252"]
_SEPARATORS = "\t;,|"
_OPENING_CHARACTERS = 20_000


def sheets_in_file(data: bytes) -> list[Sheet]:
    if data.startswith(b"PK\x03\x04"):
        return [_unmarked(sheet) for sheet in read_workbook(data)]
    # Left to choose, it takes a short sheet for whichever code page looks the least odd.
    readings = from_bytes(data, cp_isolation=_ENCODINGS, threshold=100)
    text = min(readings, key=lambda each: _ENCODINGS.index(each.encoding), default=None)
    if text is None or "\0" in str(text):
        raise Refusal(NOT_A_SHEET)
    return sheets_in_text(str(text))


def sheets_in_text(text: str) -> list[Sheet]:
    text = text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")

    separator = max(_SEPARATORS, key=partial(_fit, text[:_OPENING_CHARACTERS]))
    text = text.rstrip(f"{separator}\n ")
    if text.count(separator) > MOST_ROWS * MOST_COLUMNS:
        check_extent(MOST_ROWS, MOST_COLUMNS + 1)
    rows = list(islice(split_rows(text, separator), MOST_ROWS + 1))
    check_extent(len(rows), 0)
    return [_unmarked(Sheet("", rows))]


def _fit(opening: str, separator: str) -> tuple[int, bool]:
    """A name may hold a comma, so it takes headings, or else most rows, to show a separator."""
    rows = list(islice(split_rows(opening, separator), HEADINGS_WITHIN_ROWS))
    headings = most_headings(rows)
    return headings, not headings and sum(len(row) > 1 for row in rows) > sum(map(any, rows)) / 2


def _unmarked(sheet: Sheet) -> Sheet:
    return sheet._replace(rows=[list(map(unmarked, row)) for row in sheet.rows])
