"""Frames a second in Chromium with its CPU slowed, beside another installation's."""

import asyncio
import json
import shutil
import statistics
import tempfile
from contextlib import ExitStack
from pathlib import Path

import click
from playwright.async_api import Browser as Chromium
from playwright.async_api import async_playwright

from tools.browser import open_night
from tools.live import HORSES, free_port, running

SLOWED = 4
SECONDS = 6
# Each one's path after the night's, and its size.
VIEWS = {"big screen": ("/screen", 1920, 1080), "phone": ("", 390, 844)}

_COUNT_FRAMES = """ms => new Promise(done => {
    const end = performance.now() + ms;
    const count = n => requestAnimationFrame(now => now < end ? count(n + 1) : done(n));
    count(0);
})"""


async def _watch(chromium: Chromium, port: int, view: str, horses: int) -> tuple[float, float]:
    """Frames drawn on the screen, and then frames given to a script that asks for every one."""
    path, host, (guest,) = await open_night(port, 1, horses=horses)
    await host.press(f"{path}/host", "close")
    await host.press(f"{path}/host", "start")
    host.close()
    ending, width, height = VIEWS[view]
    page = await chromium.new_page(viewport={"width": width, "height": height})
    address, (name, value) = f"http://127.0.0.1:{port}", guest.cookie.split("=", 1)
    await page.context.add_cookies([{"name": name, "value": value, "url": address}])
    await page.goto(address + path + ending)
    devtools = await page.context.new_cdp_session(page)
    await devtools.send("Emulation.setCPUThrottlingRate", {"rate": SLOWED})
    await asyncio.sleep(4)
    await chromium.start_tracing(
        page=page, categories=["disabled-by-default-devtools.timeline.frame"]
    )
    await asyncio.sleep(SECONDS)
    events = json.loads(await chromium.stop_tracing())["traceEvents"]
    drawn = sorted(event["ts"] / 1e6 for event in events if event["name"] == "DrawFrame")
    scripted = await page.evaluate(_COUNT_FRAMES, SECONDS * 1000)
    if await page.get_attribute(".frame", "data-phase") != "running":
        raise click.ClickException("the race ended before it was measured")
    await page.close()
    return (len(drawn) - 1) / (drawn[-1] - drawn[0]), scripted / SECONDS


async def _compare(ports: list[int], horses: int, rounds: int) -> None:
    async with async_playwright() as playwright:
        path = shutil.which("chromium-headless-shell") or shutil.which("chromium")
        chromium = await playwright.chromium.launch(executable_path=path)
        for view in VIEWS:
            runs = [[await _watch(chromium, p, view, horses) for p in ports] for _ in range(rounds)]
            for index, kind in enumerate(("drawn", "scripted")):
                ours, theirs = (statistics.median(run[n][index] for run in runs) for n in (0, 1))
                rates = f"{ours:.1f} against {theirs:.1f} a second"
                click.echo(f"{view}, frames {kind}: {ours / theirs:.2f} × ({rates})")
        await chromium.close()


@click.command("frame-rate")
@click.argument("other", type=click.Path(exists=True, dir_okay=False, resolve_path=True))
@click.option("--horses", default=8, show_default=True)
@click.option("--rounds", default=3, show_default=True)
def frame_rate(other: str, horses: int, rounds: int) -> None:
    """A night's race here, in turn with one served by OTHER, another `horses` command."""
    ports = [free_port(), free_port()]
    with ExitStack() as stack:
        for port, command in zip(ports, (HORSES, (other,)), strict=True):
            folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
            stack.enter_context(running(folder, port, command))
        asyncio.run(_compare(ports, horses, rounds))
