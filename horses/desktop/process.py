"""The server as a process of its own, so that however it ends, the icon is left to say so."""

import logging
import subprocess
import sys
import threading
from enum import IntEnum
from pathlib import Path
from typing import NamedTuple

from horses.settings import SettingError, Settings


class Fault(IntEnum):
    """An exit status. Any other but 0 is a crash."""

    EXPLAINED = 70
    DAMAGED = 71
    KEY_LOST = 72
    SILENT = 73  # as when each new worker dies, but too slowly for Granian to give up


class Ending(NamedTuple):
    status: int
    last_words: str


class Server:
    def __init__(self, port: int, is_new_key: bool) -> None:
        python, flags = Path(sys.executable), 0
        if sys.platform == "win32":
            # Under pythonw, workers would have nowhere to print. These share a hidden console.
            python, flags = python.with_name("python.exe"), subprocess.CREATE_NO_WINDOW
        self._process = subprocess.Popen(
            [python, "-P", "-Xutf8", "-m", __name__, str(port), *["--new-key"] * is_new_key],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            creationflags=flags,
            encoding="utf-8",
            errors="replace",
        )
        self._last_words = ""
        self._listener = threading.Thread(target=self._listen, daemon=True)
        self._listener.start()

    def _listen(self) -> None:
        assert self._process.stdout
        with self._process.stdout as lines:
            for line in filter(None, map(str.rstrip, lines)):
                logging.warning(line)
                self._last_words = line

    def has_ended(self) -> bool:
        return self._process.poll() is not None

    def wait(self) -> Ending | None:
        """None if it was stopped on purpose."""
        status = self._process.wait()
        self._listener.join(5)  # a worker may outlive it
        return Ending(status, self._last_words) if status else None

    def close(self) -> None:
        """Its workers follow it."""
        self._process.kill()
        self._process.wait()


def serve(port: int, is_new_key: bool) -> None:
    from horses.play.secret_key import KeyLost
    from horses.server import supervisor
    from horses.store.faults import DatabaseDamaged, DatabaseUnusable

    start = supervisor.Start(port=port, is_new_key=is_new_key)
    try:
        # Unlike print, logging carries on if the icon's process has gone.
        supervisor.run(Settings.from_environment(), start, say=logging.getLogger("horses").warning)
    except (SettingError, DatabaseUnusable) as error:
        print(error, file=sys.stderr)
        faults = {DatabaseDamaged: Fault.DAMAGED, KeyLost: Fault.KEY_LOST}
        sys.exit(faults.get(type(error), Fault.EXPLAINED))


if __name__ == "__main__":
    serve(int(sys.argv[1]), "--new-key" in sys.argv)
