"""From a pasted table or an uploaded file to tables, by way of a process that does the reading."""

import os
import subprocess
import sys
import threading
from collections.abc import Set

import msgspec

from horses.engine.refusal import Refusal
from horses.importing import reader as sheet_reader
from horses.importing.sheets.headings import Role
from horses.importing.sheets.table import MOST_COLUMNS, MOST_ROWS, Table
from horses.web.common.needs import LARGEST_SHEET_BYTES
from horses.web.common.security import size_in_words

MORE_THAN_A_CARD = "That has far more in it than a card. Copy the card to a file of its own."

# For a reader that is stuck or starved. It stops itself long before this if it is working.
_PATIENCE_S = 20
# What comes back is worked on in this process, which has bets to take.
_LARGEST_ANSWER_BYTES = 2**20
_OVER_THE_CAP = (
    f"That sheet is too large to read in {sheet_reader.MOST_WORK_S} seconds and "
    f"{size_in_words(sheet_reader.MOST_MEMORY_BYTES)} of memory. It may have {MOST_ROWS:,} rows "
    f"and {MOST_COLUMNS} columns at most. Copy the card to a file of its own, or paste its cells."
)
_UNCAUGHT_EXCEPTION = 1
# The cap is on each reader, and another WSGI server has no queue for them.
_one_at_a_time = threading.Lock()


def read(sheet: str | bytes, wanted: Set[Role]) -> list[Table]:
    """`sheet` is what was pasted, or a file's contents."""
    if len(sheet) > LARGEST_SHEET_BYTES:
        raise Refusal(f"That sheet is too large: {size_in_words(LARGEST_SHEET_BYTES)} at most.")
    kind, data = ("pasted", sheet.encode()) if isinstance(sheet, str) else ("file", sheet)
    answer = _run_reader([kind, *wanted], data)
    if len(answer) > _LARGEST_ANSWER_BYTES:
        raise Refusal(MORE_THAN_A_CARD)
    tables: list[Table] | str = msgspec.json.decode(answer, type=list[Table] | str)
    if isinstance(tables, str):
        raise Refusal(tables)
    return tables


def _run_reader(arguments: list[str], data: bytes) -> bytes:
    try:
        with _one_at_a_time:
            reader = subprocess.run(
                # It imports from where this process does, and not from the working directory.
                [sys.executable, "-P", "-m", sheet_reader.__name__, *arguments],
                env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)},
                input=data,
                capture_output=True,
                timeout=_PATIENCE_S,
            )
    except subprocess.TimeoutExpired:
        raise Refusal(_OVER_THE_CAP) from None
    if reader.returncode == _UNCAUGHT_EXCEPTION:
        raise RuntimeError(f"The sheet reader failed:\n{reader.stderr.decode(errors='replace')}")
    # It stopped itself, or calamine was refused memory and aborted.
    if reader.returncode:
        raise Refusal(_OVER_THE_CAP)
    return reader.stdout
