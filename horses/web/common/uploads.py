"""From a pasted table or an uploaded file to sheets, by way of a process that does the reading."""

import os
import subprocess
import sys
import threading

import msgspec

from horses.engine.refusal import Refusal
from horses.importing import reader as sheet_reader
from horses.importing.headings import Purpose
from horses.importing.sheet import EXTENT, Sheet
from horses.web.common.needs import LARGEST_SHEET_BYTES
from horses.web.common.security import size_in_words

# For a reader that is stuck or starved. It stops itself long before this if it is working.
_PATIENCE_S = 20
# What comes back is worked on in this process, which has bets to take.
_LARGEST_ANSWER_BYTES = 3 * 2**19
_ADVICE = "Copy what is needed to a file of its own, or paste just those cells."
_OVER_THE_CAP = (
    f"That sheet is too large to read in {sheet_reader.MOST_WORK_S} seconds and "
    f"{size_in_words(sheet_reader.MOST_MEMORY_BYTES)} of memory. It may have {EXTENT}. {_ADVICE}"
)
_UNCAUGHT_EXCEPTION = 1
# The cap is on each reader, and another WSGI server has no queue for them.
_one_at_a_time = threading.Lock()


def read(sheet: str | bytes, purpose: Purpose) -> list[Sheet]:
    """`sheet` is what was pasted, or a file's contents."""
    if len(sheet) > LARGEST_SHEET_BYTES:
        raise Refusal(f"That sheet is too large: {size_in_words(LARGEST_SHEET_BYTES)} at most.")
    kind, data = ("pasted", sheet.encode()) if isinstance(sheet, str) else ("file", sheet)
    answer = _run_reader([kind, purpose.name], data)
    if len(answer) > _LARGEST_ANSWER_BYTES:
        raise Refusal(f"That has far more in it than a card. {_ADVICE}")
    sheets: list[Sheet] | str = msgspec.json.decode(answer, type=list[Sheet] | str)
    if isinstance(sheets, str):
        raise Refusal(sheets)
    return sheets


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
