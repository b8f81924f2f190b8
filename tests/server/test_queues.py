import asyncio
from contextlib import closing

from horses.server.queues import Queue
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


def test_a_class_with_different_runs_is_served_without_a_refusal(port):
    async def run(seed):
        with closing(Browser(port)) as browser:
            return await browser.status_of(f"/lab?bet=cut-1&races=20&seed={seed}")

    async def together():
        return await asyncio.gather(*map(run, range(12)))

    assert asyncio.run(together()) == [200] * 12
