"""Ends whatever else this Python is running. The installer runs it with the installed one."""

import sys
from contextlib import suppress
from pathlib import Path

import psutil


def main() -> None:
    folder = Path(sys.executable).parent
    running = [
        process
        for process in psutil.process_iter(["exe"])
        if Path(process.info["exe"] or "").parent == folder and process != psutil.Process()
    ]
    # The oldest first, so that none is left to report or to replace the one that it started.
    for process in sorted(running, key=psutil.Process.create_time):
        with suppress(psutil.NoSuchProcess):
            process.kill()
    psutil.wait_procs(running, timeout=10)


if __name__ == "__main__":
    main()
