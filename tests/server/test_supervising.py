"""The real command, worked from its operator's page."""

import asyncio
import socket
import subprocess
from contextlib import closing, suppress

import pytest

from horses import installation
from horses.settings import Settings
from tools.browser import Browser, open_night
from tools.live import HORSES, environment, free_port, running, wait_until_free

pytestmark = pytest.mark.slow


def is_open_to_phones(port):
    """A server on 127.0.0.1 alone doesn't answer at another of loopback's addresses."""
    with socket.socket() as line:
        return line.connect_ex(("127.0.0.2", port)) == 0


async def look(folder, port, until=""):
    """The operator's browser and page, once that has those words."""
    for _ in range(600):
        with suppress(OSError, EOFError), closing(Browser(port)) as browser:
            await browser.get(installation.manage_link(Settings(folder), ""))
            cookie, page = browser.cookie, await browser.get("/manage")
            if page.has_form("stop") and until in page.text:
                browser.cookie = f"{cookie}; {browser.cookie}"
                return browser, page
        await asyncio.sleep(0.1)
    raise AssertionError(f"The page never said “{until}”.")


def press(folder, port, form, then=None, **typed):
    async def press():
        browser, page = await look(folder, port)
        with closing(browser):
            assert (await browser.send(page.form(form, **typed))).status == 200
        if then is not None:
            await look(folder, port, then)

    asyncio.run(press())


def test_the_switch_takes_effect_and_is_remembered_but_not_with_a_host_or_a_proxy(tmp_path):
    port = free_port()
    with running(tmp_path, port) as horses:
        assert not is_open_to_phones(port)
        press(tmp_path, port, "phones", then='aria-pressed="true"')
        assert is_open_to_phones(port)
        press(tmp_path, port, "stop")
        assert horses.wait(30) == 0
    wait_until_free(port)
    with running(tmp_path, port, [*HORSES, "--host", "127.0.0.1"]):
        assert not is_open_to_phones(port)
    with running(tmp_path, port, HORSES_PROXIES="1"):
        assert not is_open_to_phones(port)
    with running(tmp_path, port, [*HORSES, "--workers", "2"]):
        assert is_open_to_phones(port)
        press(tmp_path, port, "phones", then='aria-pressed="false"')
        assert not is_open_to_phones(port)


def test_a_port_that_is_taken_on_the_network_leaves_horses_running(tmp_path):
    port = free_port()
    with running(tmp_path, port), socket.create_server(("127.0.0.2", port)):
        press(tmp_path, port, "phones", then="another program has port")


def test_a_night_backs_itself_up_and_the_page_restores_it(tmp_path):
    async def play():
        path, host, _ = await open_night(port, guests=0)
        _, page = await look(tmp_path, port, "horses-night-")
        with closing(host):
            await host.press(f"{path}/host", "end")
        return page.find(r'id="(horses-night-[^"]+)"')

    port = free_port()
    with running(tmp_path, port):
        name = asyncio.run(play())
        restore = [*HORSES, "restore", tmp_path / "backups" / name]
        refused = subprocess.run(restore, env=environment(tmp_path), capture_output=True, text=True)
        assert (refused.returncode, "Stop that first" in refused.stderr) == (1, True)
        press(tmp_path, port, f"restore-{name}", then="The backup is restored", name=name)
        assert "At race 1 of 8" in asyncio.run(look(tmp_path, port))[1].text
