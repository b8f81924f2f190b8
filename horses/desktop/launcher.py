"""Opens the operator's page, and first starts Horses if it isn't running."""

import logging
import socket
import sys
import time
import webbrowser
from collections.abc import Callable
from contextlib import closing, suppress
from logging.handlers import RotatingFileHandler
from pathlib import Path

from filelock import FileLock, Timeout

from horses import installation
from horses.desktop import dialogs
from horses.desktop.process import Ending, Fault, Server
from horses.settings import Settings

# An old laptop's virus scanner reads every file at the first start.
PATIENCE_S = 90
LARGEST_LOG_BYTES = 500_000
_OTHER_PORTS = range(8000, 9000)


def launch() -> None:
    settings = Settings.from_environment()
    try:
        _keep_a_log(settings)
    except OSError as error:
        dialogs.tell(
            f"Horses can't save anything in its folder, {settings.data_dir} ({error.strerror}).\n\n"
            "If the disk is full, make some room. Otherwise, ask whoever looks after this computer "
            "to let you change that folder."
        )
        return
    is_new_key = False
    while ending := _open_or_serve(settings, is_new_key):
        from horses.desktop import remedies  # slow to import, and most starts need none

        if not (remedy := remedies.offer(settings, ending, _log_of(settings))):
            return
        is_new_key = remedy is remedies.NEW_KEY


def _log_of(settings: Settings) -> Path:
    return settings.data_dir / "horses.log"


def _keep_a_log(settings: Settings) -> None:
    settings.data_dir.mkdir(mode=0o700, parents=True, exist_ok=True)
    log = RotatingFileHandler(_log_of(settings), "a", LARGEST_LOG_BYTES, 1, "utf-8")
    logging.basicConfig(handlers=[log], format="%(asctime)s %(message)s")


def _open_or_serve(settings: Settings, is_new_key: bool) -> Ending | None:
    """Lasts as long as any server that it starts. None means that nothing went wrong."""
    # A server takes seconds to be findable, and a second click may come sooner.
    turn = FileLock(settings.data_dir / "icon.lock", timeout=0, mode=0o600)

    def is_for_this_click_to_start() -> bool:
        with suppress(Timeout):
            return not installation.serving_at(settings) and bool(turn.acquire())
        return False

    try:
        if _open_once_served(settings, unless=is_for_this_click_to_start):
            return None
        with closing(Server(_keep_a_port(settings), is_new_key)) as server:
            _open_once_served(settings, unless=server.has_ended)
            return server.wait()
    except TimeoutError:
        return Ending(Fault.SILENT, "")
    finally:
        turn.release()


def _open_once_served(settings: Settings, unless: Callable[[], bool]) -> bool:
    """Gives False if `unless` comes true first, and raises TimeoutError if neither happens."""
    deadline = time.monotonic() + PATIENCE_S
    while not unless():
        if (site := installation.serving_at(settings)) and installation.answers(site):
            if not webbrowser.open(link := installation.manage_link(settings, site)):
                dialogs.tell(
                    "Horses is running, but it couldn't open a web browser. Open one yourself, and "
                    f"go to this address:\n\n{link}"
                )
            return True
        if time.monotonic() > deadline:
            raise TimeoutError
        time.sleep(0.1)
    return False


def _keep_a_port(settings: Settings) -> int:
    """The same as last time if it can be, since printed QR codes have the port in them."""
    last = installation.preferences(settings).icon_port
    port = next(filter(_is_free, [last, *_OTHER_PORTS]), last)
    if port != last:
        logging.warning("Port %s is taken, so Horses will use %s from now on.", last, port)
        installation.prefer(settings, icon_port=port)
    return port


def _is_free(port: int) -> bool:
    """For phones too. It doesn't listen, which would make a firewall ask before they are wanted."""
    try:
        for host in "127.0.0.1", "0.0.0.0":
            with socket.socket() as probe:
                # To disregard connections that have just closed. Windows would share the port.
                probe.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, sys.platform != "win32")
                probe.bind((host, port))
    except OSError:
        return False
    return True
