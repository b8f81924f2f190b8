"""Reads xlsx and ods files, having first measured them.

Calamine sets aside memory for whatever a file claims to hold, and ends the process if it can't. A
few hundred bytes can claim a billion cells, so it is given only the parts that were measured.
"""

import io
import re
import zlib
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

_MOST_PARTS = 500
_MOST_CELLS = MOST_ROWS * MOST_COLUMNS
_MOST_CHARACTERS = 30_000_000
_TOO_LARGE = (
    f"That workbook is too large: {size_in_words(LARGEST_UNPACKED_BYTES)} unpacked, "
    f"{MOST_SHEETS} sheets and {_MOST_CELLS:,} cells at most. Copy the card to a file of its own."
)
_DAMAGE = (BadZipFile, zlib.error, EOFError, NotImplementedError, RuntimeError, ValueError)


class _Gauge:
    """Follows the XML of either kind of workbook, and refuses as soon as it holds too much."""

    def __init__(self) -> None:
        self._cells = self._filled = self._longest = self._length = 0
        self._start_sheet()

    def measure(self, part: bytes) -> bool:
        """False if it isn't XML, as a picture isn't."""
        parser = expat.ParserCreate()
        parser.StartElementHandler = self._element
        parser.CharacterDataHandler = lambda text: self._lengthen(len(text))
        parser.EntityDeclHandler = parser.AttlistDeclHandler = self._declaration
        self._start_sheet()
        try:
            parser.Parse(part, True)
        except (expat.ExpatError, LookupError):
            return False
        return True

    def _start_sheet(self) -> None:
        self._row = self._column = self._height = self._width = 0
        self._rows = self._columns = 1

    def _declaration(self, *_: object) -> None:
        raise Refusal(NOT_A_SHEET)

    def _element(self, tag: str, given: dict[str, str]) -> None:
        attributes = {name.rpartition(":")[2]: value for name, value in given.items()}
        if tag in ("table:table-cell", "table:covered-table-cell"):
            self._columns = _count(given.get("table:number-columns-repeated", "1"))
            self._column += self._columns
            self._length = 0
            if any("value" in name or "formula" in name for name in given):
                self._fill()
                self._lengthen(sum(map(len, given.values())))
        elif tag == "table:table-row":
            self._rows = _count(given.get("table:number-rows-repeated", "1"))
            self._row, self._column = self._row + self._rows, 0
        elif tag == "table:table":
            self._start_sheet()
        elif tag == "text:s":
            self._lengthen(_count(given.get("text:c", "1")))
        else:
            self._excel_element(tag.rpartition(":")[2], attributes)

    def _excel_element(self, tag: str, attributes: dict[str, str]) -> None:
        if tag == "row":
            self._row = _count(attributes["r"]) if "r" in attributes else self._row + 1
            self._column = 0
        elif tag == "c":
            self._column += 1
            self._length = 0
            if "r" in attributes:
                self._row, self._column = _position(attributes["r"])
        elif tag in ("v", "is"):
            self._fill()
        elif tag == "si":
            self._length = 0
        elif tag == "sst" and _count(attributes.get("uniqueCount", "0")) > _MOST_CELLS:
            raise Refusal(_TOO_LARGE)

    def _fill(self) -> None:
        check_extent(self._row, self._column)
        area = self._height * self._width
        self._height, self._width = max(self._height, self._row), max(self._width, self._column)
        self._cells += self._height * self._width - area
        self._filled += self._rows * self._columns
        self._lengthen(0)

    def _lengthen(self, characters: int) -> None:
        """Any cell may be a copy of the longest text."""
        self._length += characters
        self._longest = max(self._longest, self._length)
        most_text = self._longest * max(self._filled, 1)
        if max(self._cells, self._filled) > _MOST_CELLS or most_text > _MOST_CHARACTERS:
            raise Refusal(_TOO_LARGE)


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
    gauge, copy = _Gauge(), io.BytesIO()
    with ZipFile(io.BytesIO(data)) as packed, ZipFile(copy, "w") as unpacked:
        parts = {part.filename: part for part in packed.infolist()}
        size = sum(part.file_size for part in parts.values())
        if len(parts) > _MOST_PARTS or size > LARGEST_UNPACKED_BYTES:
            raise Refusal(_TOO_LARGE)
        for name, part in parts.items():
            # The other methods unpack all that they are given, whatever size was stated.
            if not name or part.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
                raise Refusal(NOT_A_SHEET)
            with packed.open(part) as file:
                content = file.read(part.file_size)
            if gauge.measure(content) or (name == "mimetype" and b"<" not in content):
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
    except (CalamineError, OSError, OverflowError, *_DAMAGE):
        raise Refusal(NOT_A_SHEET) from None
    return sheets
