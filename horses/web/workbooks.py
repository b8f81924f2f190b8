"""Reads xlsx and ods files, having first measured them.

Calamine sets aside memory for whatever a file claims to hold, and ends the process if it can't. A
few hundred bytes can claim a billion cells, so it is given only the parts that were measured.
"""

import io
import re
import zlib
from typing import ClassVar
from xml.parsers import expat
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from horses.engine.refusal import Refusal
from horses.engine.sheets.table import MOST_COLUMNS, MOST_ROWS, MOST_SHEETS, Sheet, check_extent
from horses.web.security import size_in_words

LARGEST_UNPACKED_BYTES = 10 * 2**20
NOT_A_SHEET = (
    "That file can't be read as a sheet. Save it as CSV, xlsx or ods, with no password, "
    "or copy its cells and paste them."
)

_SHEET, _ROW, _CELL = 1, 2, 3
_ODS_PARTS = ("mimetype", "META-INF/manifest.xml", "content.xml")
_MOST_PARTS = 500
_MOST_CELLS = MOST_ROWS * MOST_COLUMNS
_MOST_ELEMENTS = 3 * _MOST_CELLS
_MOST_CHARACTERS = 30_000_000
_TOO_LARGE = (
    f"That workbook is too large: {size_in_words(LARGEST_UNPACKED_BYTES)} unpacked, "
    f"{MOST_SHEETS} sheets and {_MOST_CELLS:,} cells at most. Copy the card to a file of its own."
)
_DAMAGE = (EOFError, OSError, OverflowError, RuntimeError, ValueError)


class _Gauge:
    """Follows a workbook's XML, and refuses as soon as it holds too much."""

    # The elements that give a cell its place, each with how deep it lies.
    LEVELS: ClassVar[dict[str, int]]

    def __init__(self) -> None:
        self._elements = self._cells = self._filled = self._longest = self._length = 0
        self._start_sheet()

    def measure(self, part: bytes) -> bool:
        """False if it isn't XML, as a picture isn't."""
        parser = expat.ParserCreate()
        parser.buffer_text = True
        parser.StartElementHandler, parser.EndElementHandler = self._enter, self._leave
        parser.CharacterDataHandler = lambda text: self._lengthen(len(text))
        parser.EntityDeclHandler = parser.AttlistDeclHandler = self._declaration
        self._open: list[str] = [""]
        self._start_sheet()
        try:
            parser.Parse(part, True)
        except (expat.ExpatError, LookupError):
            return False
        return True

    def _start_sheet(self) -> None:
        self._row = self._column = self._height = self._width = 0

    def _declaration(self, *_: object) -> None:
        raise Refusal(NOT_A_SHEET)

    def _name(self, tag: str) -> str:
        return tag

    def _enter(self, tag: str, attributes: dict[str, str]) -> None:
        self._elements += 1
        if self._elements > _MOST_ELEMENTS:
            raise Refusal(_TOO_LARGE)
        name = self._name(tag)
        if level := self.LEVELS.get(name):
            # Two readers might differ over where a row within a row is.
            if level <= self.LEVELS.get(self._open[-1], 0):
                raise Refusal(NOT_A_SHEET)
            self._open.append(name)
            self._length = 0
        self._element(name, attributes)

    def _leave(self, tag: str) -> None:
        if self._name(tag) in self.LEVELS and self.LEVELS[self._open.pop()] == _ROW:
            self._column = 0

    def _element(self, name: str, attributes: dict[str, str]) -> None:
        raise NotImplementedError

    def _fill(self, copies: int = 1) -> None:
        check_extent(self._row, self._column)
        area = self._height * self._width
        self._height, self._width = max(self._height, self._row), max(self._width, self._column)
        self._cells += self._height * self._width - area
        self._filled += copies
        self._lengthen(0)

    def _lengthen(self, characters: int) -> None:
        """Any cell may be a copy of the longest text."""
        if self.LEVELS.get(self._open[-1]) == _CELL:
            self._length += characters
            self._longest = max(self._longest, self._length)
        most_text = self._longest * max(self._filled, 1)
        if max(self._cells, self._filled) > _MOST_CELLS or most_text > _MOST_CHARACTERS:
            raise Refusal(_TOO_LARGE)


class _XlsxGauge(_Gauge):
    LEVELS: ClassVar = {"row": _ROW, "c": _CELL, "si": _CELL}

    def _name(self, tag: str) -> str:
        return tag.rpartition(":")[2]

    def _element(self, name: str, attributes: dict[str, str]) -> None:
        if name in ("v", "is") and self._open[-1] == "c":
            self._fill()
        elif name == "row":
            self._row = max(self._row + 1, _count(attributes.get("r", "0")))
        elif name == "c" and "r" in attributes:
            row, self._column = _position(attributes["r"])
            self._row = max(self._row, row)
        elif name == "c":
            self._column += 1
        elif name == "sst" and _count(attributes.get("uniqueCount", "0")) > _MOST_CELLS:
            raise Refusal(_TOO_LARGE)


class _OdsGauge(_Gauge):
    LEVELS: ClassVar = {
        "table:table": _SHEET,
        "table:table-row": _ROW,
        "table:table-cell": _CELL,
        "table:covered-table-cell": _CELL,
    }
    _rows = 1

    def _element(self, name: str, attributes: dict[str, str]) -> None:
        if name == "table:table":
            self._start_sheet()
        elif name == "table:table-row":
            self._rows = _count(attributes.get("table:number-rows-repeated", "1")) or 1
            self._row += self._rows
        elif name in self.LEVELS:
            columns = _count(attributes.get("table:number-columns-repeated", "1")) or 1
            self._column += columns
            if any("value" in key or "formula" in key for key in attributes):
                self._fill(self._rows * columns)
                self._lengthen(sum(map(len, attributes.values())))
        elif name == "text:s":
            self._lengthen(_count(attributes.get("text:c", "1")))
        elif name == "text:p":
            self._lengthen(1)


def _count(text: str) -> int:
    if not re.fullmatch(r"[0-9]{1,18}", text):
        raise Refusal(NOT_A_SHEET)
    return int(text)


def _position(reference: str) -> tuple[int, int]:
    if not (found := re.fullmatch(r"([A-Z]{1,3})([1-9][0-9]{0,8})", reference)):
        raise Refusal(NOT_A_SHEET)
    letters = reversed(found[1])
    return int(found[2]), sum((ord(c) - ord("A") + 1) * 26**n for n, c in enumerate(letters))


def _measured(data: bytes) -> io.BytesIO:
    copy = io.BytesIO()
    with ZipFile(io.BytesIO(data)) as packed, ZipFile(copy, "w") as unpacked:
        parts = {part.filename: part for part in packed.infolist()}
        size = sum(part.file_size for part in parts.values())
        if len(parts) > _MOST_PARTS or size > LARGEST_UNPACKED_BYTES:
            raise Refusal(_TOO_LARGE)
        gauge = _OdsGauge() if "mimetype" in parts else _XlsxGauge()
        for name, part in parts.items():
            if "mimetype" in parts and name not in _ODS_PARTS:
                continue
            # The other methods unpack all that they are given, whatever size was stated.
            if not name or part.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
                raise Refusal(NOT_A_SHEET)
            with packed.open(part) as file:
                content = file.read(part.file_size)
            if gauge.measure(content) or name == "mimetype":
                unpacked.writestr(name, content)
    copy.seek(0)
    return copy


def _text(value: object) -> str:
    if isinstance(value, bool):
        return str(value).upper()
    return f"{value:.12g}" if isinstance(value, float) else str(value)


def read_workbook(data: bytes) -> list[Sheet]:
    """Its visible sheets."""
    try:
        book = CalamineWorkbook.from_filelike(_measured(data))
        if len(book.sheet_names) > MOST_SHEETS:
            raise Refusal(_TOO_LARGE)
        sheets, cells = [], 0
        for about in book.sheets_metadata:
            if (about.typ, about.visible) == (SheetTypeEnum.WorkSheet, SheetVisibleEnum.Visible):
                rows = book.get_sheet_by_name(about.name).to_python(skip_empty_area=False)
                sheets.append(Sheet(about.name, [list(map(_text, row)) for row in rows]))
                # Counted again, as one part may be listed as many sheets.
                cells += sum(1 + len(cell) // 100 for row in sheets[-1].rows for cell in row)
                if cells > 2 * _MOST_CELLS:
                    raise Refusal(_TOO_LARGE)
    except (CalamineError, BadZipFile, zlib.error, *_DAMAGE):
        raise Refusal(NOT_A_SHEET) from None
    except BaseException as error:
        # Rust's way to fail, as on a date that is out of range. The class can't be imported.
        if type(error).__name__ == "PanicException":
            raise Refusal(NOT_A_SHEET) from None
        raise
    return sheets
