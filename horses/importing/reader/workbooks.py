"""Reads xlsx and ods files."""

import io
from itertools import islice

from python_calamine import (
    CalamineError,
    CalamineWorkbook,
    SheetTypeEnum,
    SheetVisibleEnum,
)

from horses.engine.refusal import Refusal
from horses.importing.reader import NOT_A_SHEET
from horses.importing.sheets.table import (
    HEADINGS_WITHIN_ROWS,
    MOST_COLUMNS,
    MOST_ROWS,
    MOST_SHEETS,
    Sheet,
    too_large,
)

_DAMAGE = (CalamineError, OSError, OverflowError, RuntimeError, ValueError)


def _text(value: object) -> str:
    if isinstance(value, bool):
        return str(value).upper()
    return f"{value:.12g}" if isinstance(value, float) else str(value)


def _is_over_calamines_limit(error: BaseException) -> bool:
    """That is a hundred million cells."""
    return str(error).startswith("Cell limit exceeded")


def _read(book: CalamineWorkbook, name: str) -> Sheet:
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
    return Sheet(name, cells, is_too_large)


def read_workbook(data: bytes) -> list[Sheet]:
    """Its visible sheets."""
    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        if len(book.sheet_names) > MOST_SHEETS:
            raise Refusal(
                f"That workbook is too large: {MOST_SHEETS} sheets at most. "
                "Copy the card to a file of its own."
            )
        return [
            _read(book, about.name)
            for about in book.sheets_metadata
            if (about.typ, about.visible) == (SheetTypeEnum.WorkSheet, SheetVisibleEnum.Visible)
        ]
    except BaseException as error:
        if _is_over_calamines_limit(error):  # an ods is read all at once
            raise too_large() from None
        # A panic is Rust's way to fail, as on a date out of range. Its class can't be imported.
        if isinstance(error, _DAMAGE) or type(error).__name__ == "PanicException":
            raise Refusal(NOT_A_SHEET) from None
        raise
