"""Takes a file on standard input, and prints its sheets, or else a refusal's words, as JSON.

The arguments are `file` or `pasted`, and then the name of a `Purpose`.
"""

import os
import sys
import threading
import time
from contextlib import suppress

import msgspec
import psutil

from horses.engine.refusal import Refusal
from horses.importing.headings import PURPOSES
from horses.importing.reader import MOST_MEMORY_BYTES, MOST_WORK_S
from horses.importing.reader.files import sheets_in_file
from horses.importing.sheet import sheet_in, worth_reading

OVER_THE_CAP = 3
_WATCH_EVERY_S = 0.002


def _watch() -> None:
    """From within, so that the cap outlives the server. Calamine lets go of the GIL as it reads."""
    process = psutil.Process()
    while process.memory_info().rss < MOST_MEMORY_BYTES and time.process_time() < MOST_WORK_S:
        time.sleep(_WATCH_EVERY_S)
    os._exit(OVER_THE_CAP)


def _cap() -> None:
    threading.Thread(target=_watch, daemon=True).start()
    if sys.platform == "linux":
        import resource

        # The kernel backs the watch up. Much of an address space is never used, so it allows more.
        with suppress(ValueError):  # the limit is lower already
            resource.setrlimit(resource.RLIMIT_AS, (3 * MOST_MEMORY_BYTES,) * 2)
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))


def main(kind: str, name: str) -> None:
    _cap()
    data, purpose = sys.stdin.buffer.read(), PURPOSES[name]
    try:
        is_file = kind == "file"
        sheets = sheets_in_file(data, purpose) if is_file else [sheet_in(data.decode(), purpose)]
        answer = msgspec.json.encode(worth_reading(sheets, purpose))
    except Refusal as refusal:
        answer = msgspec.json.encode(str(refusal))
    except MemoryError:
        os._exit(OVER_THE_CAP)
    sys.stdout.buffer.write(answer)


if __name__ == "__main__":
    main(*sys.argv[1:])
