"""CSV downloads that open cleanly in a spreadsheet."""

import csv
import io
import itertools
from collections.abc import Iterable, Iterator, Sequence
from decimal import Decimal
from typing import Literal

from werkzeug import Response

from horses.importing.apostrophes import text

__all__ = ["amount", "download", "text"]

_ROWS_AT_A_TIME = 500


def amount(cents: int) -> Decimal:
    return Decimal(cents).scaleb(-2)


def _written(rows: Sequence[Sequence[object]], quoting: Literal[0, 2]) -> str:
    chunk = io.StringIO()
    csv.writer(chunk, quoting=quoting).writerows(rows)
    return chunk.getvalue()


def _chunks(rows: Iterator[Sequence[object]]) -> Iterator[str]:
    yield "\N{ZERO WIDTH NO-BREAK SPACE}"  # without a byte order mark, Excel doesn't read UTF-8
    while some := list(itertools.islice(rows, _ROWS_AT_A_TIME)):
        chunk = _written(some, csv.QUOTE_MINIMAL)
        # A reader that splits at semicolons as well as commas leaves a quoted one alone.
        yield _written(some, csv.QUOTE_NONNUMERIC) if ";" in chunk else chunk


def download(filename: str, header: Sequence[str], rows: Iterable[Sequence[object]]) -> Response:
    response = Response(_chunks(itertools.chain([header], rows)), mimetype="text/csv")
    response.headers.set("Content-Disposition", "attachment", filename=filename)
    return response
