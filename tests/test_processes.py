"""Real server processes: several at once, and killed."""

import asyncio
import shutil
import socket
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing

import pytest

from horses.play.audit import audit
from tests.support.rig import Rig
from tools.browser import Browser, open_night
from tools.live import HORSES, environment, free_port, running, wait_until_free

pytestmark = pytest.mark.slow


async def play_a_night(first, second):
    """Every page comes from one process, and its form goes to the other."""
    path, host, guests = await open_night(first, 4, races=2, horses=4, take_percent=0)

    async def press(browser, page, name, **typed):
        with closing(browser), closing(Browser(second, browser.cookie)) as elsewhere:
            return (await elsewhere.send((await browser.get(page)).form(name, **typed))).status

    for _ in range(2):
        bets = [press(g, path, "bet", picks=n, stake=10) for n, g in enumerate(guests, 1)]
        assert await asyncio.gather(*bets) == [303] * 4
        for step in "close", "start":
            assert await press(host, f"{path}/host", step) == 303
        # Both processes find the race due at the same moment.
        readers = [Browser(port, g.cookie) for g in guests for port in (first, second)]
        pages = await asyncio.gather(*(reader.get(path) for reader in readers))
        for reader in readers:
            reader.close()
        assert await press(host, f"{path}/host", "next") == 303
    return [int(page.find(r'data-balance="(\d+)"')) for page in pages]


@pytest.mark.both_databases
def test_one_night_is_played_across_two_processes_that_start_together(tmp_path, new_database):
    url = new_database() or f"sqlite:///{tmp_path}/shared.db"
    settings = {"HORSES_DATABASE_URL": url, "HORSES_SECRET_KEY": "s" * 32, "HORSES_PACE": "0"}
    ports = free_port(), free_port()
    with ExitStack() as servers, ThreadPoolExecutor() as pool:
        list(pool.map(servers.enter_context, [running(tmp_path, p, **settings) for p in ports]))
        balances = asyncio.run(play_a_night(*ports))
    assert balances[::2] == balances[1::2]
    assert sorted(balances[::2]) in ([8000, 8000, 12_000, 12_000], [8000, 8000, 8000, 16_000])
    with closing(Rig(tmp_path, database_url=url)) as rig:
        assert audit(rig.services).faults == []


# Forked once everything is imported, so that they really do arrive together.
FOUR_AT_ONCE = """
from multiprocessing import get_context
from horses.web import create_app

starts = [get_context("fork").Process(target=create_app) for _ in range(4)]
for start in starts:
    start.start()
print([start.join() or start.exitcode for start in starts])
"""


@pytest.mark.both_databases
def test_many_may_migrate_an_empty_database_at_once(tmp_path, new_database):
    env = environment(tmp_path / "new", HORSES_DATABASE_URL=new_database())
    exits = subprocess.check_output([sys.executable, "-c", FOUR_AT_ONCE], env=env, timeout=60)
    assert exits == b"[0, 0, 0, 0]\n"


def test_killing_the_main_process_leaves_no_worker_serving(tmp_path):
    port = free_port()
    with (
        running(tmp_path, port) as server,
        socket.create_connection(("127.0.0.1", port), 20) as line,
    ):
        line.sendall(b"GET /healthz HTTP/1.1\r\nHost: horses\r\n\r\n")
        assert b"200 OK" in line.recv(4096)
        server.kill()
        while line.recv(4096):  # the worker holds this open for as long as it lives
            pass
    wait_until_free(port)


def test_after_a_clean_stop_the_database_file_alone_holds_everything(tmp_path):
    async def bet():
        with closing(Browser(port)) as browser:
            await browser.press("/cut", "bet", stake=1, odds=1)

    port, copy = free_port(), tmp_path / "copy"
    with running(tmp_path, port):
        asyncio.run(bet())
    copy.mkdir()
    shutil.copy(tmp_path / "horses.db", copy)
    with closing(Rig(copy)) as rig:
        assert rig.sql("SELECT kind FROM bets") == [("cut",)]


def test_a_room_is_not_capped_by_the_shells_limit_on_open_files(tmp_path):
    async def everyone_looks():
        phones = [Browser(port) for _ in range(200)]
        pages = await asyncio.gather(*(phone.get("/healthz") for phone in phones))
        for phone in phones:
            phone.close()
        return {page.status for page in pages}

    port = free_port()
    with running(tmp_path, port, ["sh", "-c", 'ulimit -Sn 128; exec "$@"', "sh", *HORSES]):
        assert asyncio.run(asyncio.wait_for(everyone_looks(), 30)) == {200}
