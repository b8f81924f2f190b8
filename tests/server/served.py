"""The real app on the real server, with a time-out of the test's choice and a few more routes."""

import socket
import sys
import threading
from contextlib import contextmanager
from http.client import HTTPResponse

from flask import Response, request

from horses import server
from horses.store.database import DatabaseUnusable
from horses.web.common.control import Control
from horses.web.common.needs import Needs, SlowWork
from tools.live import CHECKOUT, free_port, running

# More than the system's buffers will take on behalf of a client that isn't reading.
LARGE_BYTES = 2**23


def load_app():
    app = server.load_app()
    released = threading.Event()

    @app.get("/large.csv")
    @Needs(SlowWork.DOWNLOAD)
    def large():
        return Response(bytes([n]) * (LARGE_BYTES // 128) for n in range(128))

    @app.get("/slow.csv")
    @Needs(SlowWork.DOWNLOAD)
    def slow():
        return str(released.wait(60))

    @app.get("/release")
    def release():
        released.set()
        return ""

    @app.get("/broken.csv")
    @Needs(SlowWork.DOWNLOAD)
    def broken():
        def rows():
            yield "a first row"
            raise DatabaseUnusable("gone")

        return Response(rows())

    @app.route("/echo/<word>", methods=["GET", "POST"])
    @app.extensions["csrf"].exempt
    def echo(word):
        seen = {"address": request.remote_addr, "url": request.url, "word": word}
        return seen | {"cookies": request.cookies, "form": request.form}

    return app


@contextmanager
def serving(folder, stall_s, **settings):
    port, command = free_port(), [sys.executable, "-m", __name__, str(stall_s)]
    with running(folder, port, command, PYTHONPATH=str(CHECKOUT), **settings):
        yield port


def connect(port, sent):
    line = socket.create_connection(("127.0.0.1", port), 30)
    line.sendall(sent)
    return line


def reply_on(line, method="GET"):
    reply = HTTPResponse(line, method=method)
    reply.begin()
    return reply


if __name__ == "__main__":
    server.STALL_S = float(sys.argv[1])
    server.serve(Control("127.0.0.1", int(sys.argv[-1])), 1, None, "tests.server.served:load_app")
