"""CSV downloads that open cleanly in a spreadsheet."""

import csv
import io
import itertools
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from decimal import Decimal

from werkzeug import Response

_ROWS_AT_A_TIME = 500


def amount(cents: int) -> Decimal:
    return Decimal(cents).scaleb(-2)


def text(typed: str) -> str:
    """Marks users' text that a spreadsheet would otherwise run, or read as a number or a date."""
    start = unicodedata.normalize("NFKC", typed).lstrip()[:1]
    is_risky = start and (start in "=+-@" or start.isdigit() or not any(map(str.isalpha, typed)))
    return f"'{typed}" if is_risky or typed.upper() in ("TRUE", "FALSE") else typed


def _chunks(rows: Iterator[Sequence[object]]) -> Iterator[str]:
    yield "\N{ZERO WIDTH NO-BREAK SPACE}"  # without a byte order mark, Excel doesn't read UTF-8
    while some := list(itertools.islice(rows, _ROWS_AT_A_TIME)):
        chunk = io.StringIO()
        csv.writer(chunk).writerows(some)
        yield chunk.getvalue()


def download(filename: str, header: Sequence[str], rows: Iterable[Sequence[object]]) -> Response:
    response = Response(_chunks(itertools.chain([header], rows)), mimetype="text/csv")
    response.headers.set("Content-Disposition", "attachment", filename=filename)
    return response
