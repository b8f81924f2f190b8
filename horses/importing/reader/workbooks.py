"""Reads xlsx and ods files."""

import io

from python_calamine import (
    CalamineError,
    CalamineSheet,
    CalamineWorkbook,
    SheetTypeEnum,
    SheetVisibleEnum,
)

from horses.engine.refusal import Refusal
from horses.importing.reader import NOT_A_SHEET
from horses.importing.sheets.table import MOST_ROWS, MOST_SHEETS, Sheet, check_extent

_DAMAGE = (CalamineError, OSError, OverflowError, RuntimeError, ValueError)


def _text(value: object) -> str:
    if isinstance(value, bool):
        return str(value).upper()
    return f"{value:.12g}" if isinstance(value, float) else str(value)


def _read(sheet: CalamineSheet) -> Sheet:
    last_row, last_column = sheet.end or (0, 0)
    check_extent(last_row + 1, last_column + 1)
    # A row at a time, since no other thread can run meanwhile, and one is watching the memory.
    margin = [""] * sheet.start[1] if sheet.start else []
    return Sheet(sheet.name, [margin + list(map(_text, row)) for row in sheet.iter_rows()])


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
            _read(book.get_sheet_by_name(about.name, load_merged_cells=False))
            for about in book.sheets_metadata
            if (about.typ, about.visible) == (SheetTypeEnum.WorkSheet, SheetVisibleEnum.Visible)
        ]
    except BaseException as error:
        if str(error).startswith("Cell limit exceeded"):  # calamine's own, of a hundred million
            check_extent(MOST_ROWS + 1, 0)
        # A panic is Rust's way to fail, as on a date out of range. Its class can't be imported.
        if isinstance(error, _DAMAGE) or type(error).__name__ == "PanicException":
            raise Refusal(NOT_A_SHEET) from None
        raise
