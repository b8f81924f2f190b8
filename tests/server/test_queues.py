import asyncio
import threading
from contextlib import closing

import pytest

from horses.server import THREADS
from horses.server.gateway import Gateway
from horses.server.queues import Queue
from horses.server.spool import Spool
from horses.web.common.needs import needs_of
from tools.browser import Browser


def test_one_browsers_backlog_takes_turns_with_everybody_else():
    served = []

    async def queue_up():
        queue = Queue("test", 1, "")

        async def ask(browser):
            async with queue.turn(browser, 30):
                served.append(browser)
                await asyncio.sleep(0)

        await asyncio.gather(*map(ask, "aaaabc"))

    asyncio.run(queue_up())
    assert "".join(served) == "abcaaa"


def test_every_download_says_that_it_is_slow_work(app):
    kinds = ".csv", ".json", ".horses"
    files = [rule for rule in app.url_map.iter_rules() if rule.rule.endswith(kinds)]
    assert len(files) > 5
    assert [rule.rule for rule in files if not needs_of(app, rule.endpoint, {}).queue] == []


def test_a_class_with_different_runs_is_served_without_a_refusal(port):
    async def run(seed):
        with closing(Browser(port)) as browser:
            return await browser.status_of(f"/lab?bet=cut-1&races=20&seed={seed}")

    async def together():
        return await asyncio.gather(*map(run, range(12)))

    assert asyncio.run(together()) == [200] * 12


@pytest.mark.parametrize("slow", ["card", "card/confirm"])
def test_sheets_that_are_being_read_hold_up_no_bet(app, slow):
    has_bet, answered = threading.Event(), []

    def answer(environ, start_response):
        action = environ["PATH_INFO"].removeprefix("/nights/CDFHJK/")
        if action == "bets":
            has_bet.set()
        start_response("200 OK", [])
        return [action.encode() if has_bet.wait(5) else b"gave up"]

    app.wsgi_app = answer

    async def post(gateway, browser, action):
        scope = {
            "method": "POST",
            "path": f"/nights/CDFHJK/{action}",
            "headers": [(b"cookie", b"horses=%d" % browser)],
            **dict.fromkeys(["server", "client"], ("127.0.0.1", 80)),
            "query_string": b"",
            "http_version": "1.1",
            "scheme": "http",
        }
        await gateway.answer(scope, None, send)

    async def send(message):
        if "body" in message:
            answered.append(message["body"].decode())

    async def together():
        gateway = Gateway(app, Spool(), THREADS, 60)
        actions = [*[slow] * THREADS, "bets"]
        await asyncio.gather(*(post(gateway, *each) for each in enumerate(actions)))

    asyncio.run(together())
    assert sorted(answered) == ["bets", *[slow] * THREADS]
