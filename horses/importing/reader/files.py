"""From a text, xlsx or ods file to its visible sheets."""

import io
import zlib
from itertools import islice
from xml.etree.ElementTree import ParseError
from zipfile import BadZipFile, ZipFile

from charset_normalizer import from_bytes
from msgspec.structs import replace
from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from horses.engine.refusal import Refusal
from horses.importing.headings import HEADINGS_WITHIN_ROWS, Purpose
from horses.importing.reader import NOT_A_SHEET
from horses.importing.reader.unseen import add_unseen
from horses.importing.sheet import MOST_COLUMNS, MOST_ROWS, MOST_SHEETS, Sheet, sheet_in, too_large

# The last has a letter for every byte.
_ENCODINGS = ["utf_8", "utf_16", "cp1252", "mac_roman"]
_DAMAGE = (
    *(CalamineError, BadZipFile, ParseError, zlib.error),
    *(EOFError, LookupError, OSError, OverflowError, RuntimeError, ValueError),
)


def sheets_in_file(data: bytes, purpose: Purpose) -> list[Sheet]:
    if data.startswith(b"PK\x03\x04"):
        return _workbook(data)
    # Left to choose, it takes a short sheet for whichever code page looks the least odd.
    readings = from_bytes(data, cp_isolation=_ENCODINGS, threshold=100)
    text = min(readings, key=lambda each: _ENCODINGS.index(each.encoding), default=None)
    if text is None or "\0" in str(text):
        raise Refusal(NOT_A_SHEET)
    return [replace(sheet_in(str(text), purpose), is_unicode=text.encoding.startswith("utf"))]


def _text(value: object) -> str:
    if isinstance(value, bool):
        return str(value).upper()
    return f"{value:.12g}" if isinstance(value, float) else str(value)


def _is_over_calamines_limit(error: BaseException) -> bool:
    """That is a hundred million cells."""
    return str(error).startswith("Cell limit exceeded")


def _sheet(book: CalamineWorkbook, name: str) -> Sheet:
    try:
        sheet = book.get_sheet_by_name(name, load_merged_cells=False)
    except BaseException as error:
        if _is_over_calamines_limit(error):
            return Sheet(name, [], is_too_large=True)
        raise
    last_row, last_column = sheet.end or (0, 0)
    is_too_large = last_row >= MOST_ROWS or last_column >= MOST_COLUMNS
    # A row at a time, since no other thread can run meanwhile, and one is watching the memory.
    rows = islice(sheet.iter_rows(), HEADINGS_WITHIN_ROWS if is_too_large else None)
    margin = [""] * sheet.start[1] if sheet.start else []
    cells = [list(map(_text, (margin + row)[:MOST_COLUMNS])) for row in rows]
    return Sheet(name, cells, is_too_large=is_too_large)


def _workbook(data: bytes) -> list[Sheet]:
    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        shown = SheetTypeEnum.WorkSheet, SheetVisibleEnum.Visible
        names = [each.name for each in book.sheets_metadata if (each.typ, each.visible) == shown]
        if len(names) > MOST_SHEETS:
            raise Refusal(
                f"That workbook is too large: {MOST_SHEETS} sheets at most. "
                "Copy what is needed to a file of its own."
            )
        sheets = [_sheet(book, name) for name in names]
        add_unseen(ZipFile(io.BytesIO(data)), {s.name: s for s in sheets if not s.is_too_large})
        return sheets
    except BaseException as error:
        if _is_over_calamines_limit(error):  # an ods is read all at once
            raise too_large() from None
        # A panic is Rust's way to fail, as on a date out of range. Its class can't be imported.
        if isinstance(error, _DAMAGE) or type(error).__name__ == "PanicException":
            raise Refusal(NOT_A_SHEET) from None
        raise
