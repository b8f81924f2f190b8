"""Serves the app on Granian."""

import multiprocessing
import os
import socket
import sys
import threading
import webbrowser
from multiprocessing.process import BaseProcess

from flask import Flask
from granian import Granian
from granian.constants import Interfaces
from granian.log import LogLevels

from horses.settings import SettingError
from horses.web import create_app

# Granian's default is far more threads than the GIL can feed, and it collapses under load.
# Twelve share more commits and so take bets faster, but a full room waits longer.
THREADS = 4
# This caps open connections, idle ones too, and a browser keeps up to six.
CONNECTIONS = 16_384
# A desktop's shell allows 256 or 1,024, which a room outgrows. macOS refuses more than this.
OPEN_FILES = 10_240


def check_port(host: str, port: int) -> None:
    """Granian would silently share a port with another instance of itself."""
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        socket.create_server((host, port), family=family).close()
    except OSError as error:
        cause = os.strerror(error.errno) if error.errno and error.errno > 0 else "unknown address"
        raise SettingError(
            f"Can't listen on {host} port {port}: {cause}. Choose another with --host or --port."
        ) from None


def allow_a_crowd() -> None:
    """Each connection is an open file."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, min(hard, OPEN_FILES)), hard))


def load_app() -> Flask:
    """Runs in each worker, which must not outlive a main process that was killed."""

    def follow(parent: BaseProcess) -> None:
        parent.join()
        os._exit(1)

    if parent := multiprocessing.parent_process():
        threading.Thread(target=follow, args=[parent], daemon=True).start()
    return create_app()


def serve(
    host: str, port: int, workers: int, open_at: str | None, factory: str = "horses.server:load_app"
) -> None:
    allow_a_crowd()
    server = Granian(
        factory,
        factory=True,
        interface=Interfaces.WSGI,
        address=host,
        port=port,
        workers=workers,
        blocking_threads=THREADS,
        backpressure=CONNECTIONS,
        log_level=LogLevels.warning,
        workers_kill_timeout=3,
        respawn_failed_workers=True,
    )
    if open_at:
        # A thread, because a text browser would hold up the server until it was closed.
        opener = threading.Timer(1.5, webbrowser.open, [open_at])
        opener.daemon = True
        server.on_startup(opener.start)
    server.serve()
