"""One phone never stops the room."""

import asyncio
import select
import sys
import time
from contextlib import closing, suppress

import pytest

from horses.web import create_app
from tests.server.served import LARGE_BYTES, reply_on, serving
from tools.browser import Browser
from tools.live import HORSES, free_port, running

pytestmark = pytest.mark.slow

POST = b"POST /join HTTP/1.1\r\nHost: horses\r\n"
STALLS = {
    "silent": b"",
    "headers": POST,
    "body": POST + b"Content-Length: 200\r\n\r\n",
    "chunks": POST + b"Transfer-Encoding: chunked\r\n\r\n5\r\nname=\r\n",
}
DOWNLOAD = b"GET /large.csv HTTP/1.1\r\nHost: horses\r\nCookie: stalled=1\r\n\r\n"


@pytest.fixture(scope="module")
def impatient(tmp_path_factory):
    with serving(tmp_path_factory.mktemp("impatient"), stall_s=0.5) as port:
        yield port


def play(port):
    async def bet_watch_and_download():
        with closing(Browser(port)) as browser:
            await browser.press("/cut", "bet", stake=1, odds=1)
            race = (await browser.get("/cut")).find(r'data-race="(\w+)"')
            paths = "/healthz", *[f"/races/{race}/frame"] * 3, "/history.csv"
            replies = [await browser.get(path) for path in paths]
        assert {reply.status for reply in replies} == {200}
        assert race in replies[-1].text

    asyncio.run(asyncio.wait_for(bet_watch_and_download(), 30))


@pytest.mark.parametrize("stall", STALLS)
def test_everybody_else_is_served_beside_500_stalled_requests(port, client, stall):
    for _ in range(500):
        client(port, STALLS[stall])
    play(port)


def test_everybody_else_is_served_beside_downloads_that_nobody_reads(port, client):
    unread = [reply_on(client(port, DOWNLOAD)) for _ in range(8)]
    play(port)
    late = unread[0].read()
    assert (len(late), late[:: LARGE_BYTES // 128]) == (LARGE_BYTES, bytes(range(128)))


def test_everybody_else_is_served_beside_500_long_downloads(port, client):
    for _ in range(500):
        client(port, DOWNLOAD.replace(b"large", b"slow"))
    try:
        play(port)
    finally:
        reply_on(client(port, b"GET /release HTTP/1.0\r\n\r\n"))


def test_the_stalled_are_dropped(impatient, client):
    lines = {stall: client(impatient, sent) for stall, sent in STALLS.items()}
    answers = {stall: line.makefile("rb").read()[9:12] for stall, line in lines.items()}
    assert answers == {"silent": b"", "headers": b"", "body": b"408", "chunks": b"408"}


def test_a_download_that_never_gets_its_turn_is_refused(impatient, client):
    lines = [client(impatient, b"GET /slow.csv HTTP/1.0\r\n\r\n") for _ in range(2)]
    (refused,), _, _ = select.select(lines, [], [], 30)
    assert reply_on(refused).status == 429


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere it is left to the system")
def test_a_download_that_nobody_reads_is_dropped(impatient, client):
    def is_dropped():
        """The server's end goes in silence, so only a write can tell."""
        time.sleep(0.1)
        with suppress(ConnectionError):
            return not line.send(b"\n")
        return True

    line = client(impatient, DOWNLOAD)
    reply_on(line)
    assert any(is_dropped() for _ in range(200))


def test_a_poll_that_is_answered_without_a_thread_never_reads_the_database(rig, player):
    path = f"/races/{player.bet(odds=1).race}/frame"
    app = create_app(rig.services)
    polls = app.extensions["polls"]
    for _ in range(2):
        assert polls.find(path, "") is None
        frame = app.test_client().get(path).text
        assert polls.find(path, "").html == frame
        rig.wait(1)


def test_connections_leave_the_server_files_to_work_with(tmp_path, client):
    port, command = free_port(), ["sh", "-c", 'ulimit -n 256; exec "$@"', "sh", *HORSES]
    with running(tmp_path, port, command):
        early = client(port, b"")
        for _ in range(30):
            for _ in range(10):
                client(port, b"")
            early.sendall(b"GET /healthz HTTP/1.1\r\n\r\n")
            reply_on(early).read()
        # This page's templates have yet to be opened.
        early.sendall(b"GET /cut HTTP/1.1\r\n\r\n")
        assert reply_on(early).status == 200
