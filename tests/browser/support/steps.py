"""What a player does and sees in the browser."""

import re

from playwright.sync_api import expect

from tests.support.rig import CUT_WIN, EXOTICS_2143, LANES_WIN

WINS = {"cut": CUT_WIN, "lanes": LANES_WIN, "exotics": EXOTICS_2143}
WCAG_22_AA = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]
AXE = "/axe.js"  # It is served, so that Chromium compiles it once for all pages.
_VIOLATIONS = """async ([src, runOnly]) => {
    if (!window.axe) await new Promise((onload, onerror) => document.head.append(
        Object.assign(document.createElement("script"), {src, onload, onerror})));
    const { violations } = await axe.run({runOnly, resultTypes: ["violations"], selectors: false});
    return violations.flatMap(({id, nodes}) => nodes.map(({html}) => [id, html.slice(0, 150)]));
}"""


def press(page, name):
    """A button may go on to name its bet, after a colon."""
    button = page.get_by_role("button", name=re.compile(f"^{re.escape(name)}( ?:.*)?$"))
    # A click on one that has just moved would be tried again and again, which is dear.
    button.and_(page.locator(":not([data-arriving])")).click()


def command(page, line):
    page.get_by_label("Command", exact=True).fill(line)
    page.keyboard.press("Enter")
    expect(page.locator("#log .typed").last).to_have_text(line)


def open_as(player, page, path):
    page.context.add_cookies(
        [{"name": "horses", "value": player.cookie, "url": "http://127.0.0.1"}]
    )
    page.goto(path)
    return page


def sit_down(rig, page, game):
    """Open the game on a race that `start` will win."""
    client_seed = rig.next_race_is(WINS[game])
    page.goto(f"/{game}")
    page.evaluate("document.querySelector('.fairness').open = true")  # a click waits for frames
    page.get_by_label("Your seed").fill(client_seed)
    page.evaluate("document.querySelector('.fairness').open = false")


def start(page, game):
    if game == "cut":
        page.get_by_role("radio", name="30:1").check()
        press(page, "Bet and start")
    elif game == "lanes":
        for _ in range(3):
            press(page, "Buy Line")
        expect_balance(page, 925)
        press(page, "Race")
    else:
        command(page, "exacta 2 1")
        command(page, "race")
    expect(page.locator(".frame")).to_have_attribute("data-phase", "running")


def next_frame(rig, page, seconds):
    tick = page.locator(".frame").get_attribute("data-tick")
    rig.wait(seconds)
    expect(page.locator(".frame")).not_to_have_attribute("data-tick", tick)


def finish(rig, page):
    rig.wait(20)
    expect(page.locator("#outcome")).to_contain_text("WINNER!!")


def expect_balance(page, cents):
    expect(page.locator("[data-balance]")).to_have_attribute("data-balance", str(cents))


def stop_the_clock(page):
    """So that what lasts a few seconds lasts as long as a busy machine needs."""
    page.evaluate("() => { const now = Date.now(); Date.now = () => now }")


def come_to_rest(page):
    page.evaluate(
        """() => document.getAnimations()
            .filter(a => a.effect.getComputedTiming().endTime < 60_000)
            .forEach(a => { a.playbackRate ||= 1; a.finish() })"""
    )


def expect_accessible(page):
    """No WCAG 2.2 AA violation, and no sideways scroll."""
    come_to_rest(page)
    assert page.evaluate(_VIOLATIONS, [AXE, WCAG_22_AA]) == []
    overflow = """document.documentElement.scrollWidth <= innerWidth ? [] :
        [...document.querySelectorAll('main *')]
            .filter(part => part.getBoundingClientRect().right > innerWidth)
            .map(part => part.outerHTML.slice(0, 60)).concat('the page')"""
    assert page.evaluate(overflow) == []


def cold_visit_bytes(page, path):
    # Over plain http, as on a home network, a browser doesn't offer Brotli.
    page.set_extra_http_headers({"Accept-Encoding": "gzip, deflate"})
    page.goto(path)
    # Polls go on for as long as the page is open, so they aren't part of the visit.
    sizes = page.evaluate(
        """() => document.fonts.ready.then(() => performance.getEntries()
            .filter(entry => entry.initiatorType !== "xmlhttprequest")
            .map(entry => entry.transferSize ?? 0))"""
    )
    assert sum(sizes) > 50_000, "the scripts and fonts weren't counted"
    return sum(sizes)
