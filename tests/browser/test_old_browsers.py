"""Chromium, served pages in which everything newer than Chrome 88 is spelt so that it fails."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.support.harness import DESKTOP, PHONE
from tests.browser.support.steps import WINS, come_to_rest, command, open_as, press
from tests.support.rig import NIGHT
from tests.support.room import Room

SINCE_CHROME_88 = (
    r"(?<=\d)(cq|[dsl]v)[whib]\b|\bcontainer(-type:| \()|(?<=:)has\(|color-mix\(|subgrid"
    r"|(?<=[ (])(translate|rotate|scale):|(?<=-aspect-ratio: )[\d.]+\)"
)
OLDER_STILL = SINCE_CHROME_88 + r"|(?<=[ (])aspect-ratio:"
NEWER_METHODS = """
for (const name of ["at", "findLast", "toSorted"]) delete Array.prototype[name];
delete Object.hasOwn;
"""
BOXES = """[...document.querySelectorAll(
        '.skip-link, .frame, .stands, .lane, .horse, .tag, .call, #board, #board b,'
        + '.rung, .course-map')]
    .filter(part => !part.closest('.out'))
    .map(part => part.getBoundingClientRect())
    .flatMap(box => [box.x, box.y + scrollY, box.width, box.height])"""


def age(page, lacking=SINCE_CHROME_88):
    def misspell(route):
        reply = route.fetch()
        route.fulfill(response=reply, body=re.sub(lacking, r"un\g<0>", reply.text()))

    page.route(re.compile(r"/(css|js)/"), misspell)
    page.add_init_script(NEWER_METHODS)
    return page


def expect_the_same_picture(old, new):
    old.wait_for_function("() => document.documentElement.style.length")
    for page in old, new:
        page.evaluate("document.fonts.ready")
        come_to_rest(page)
    assert old.evaluate(BOXES) == pytest.approx(new.evaluate(BOXES), abs=2)


@pytest.fixture
def old_and_new(new_page):
    options = {"reduced_motion": "reduce"}
    return age(new_page(**options)), new_page(**options)


@pytest.mark.parametrize(("game", "seconds"), [("cut", 13), ("lanes", 3), ("exotics", 6)])
def test_a_game_looks_as_it_does_in_a_new_browser(rig, player, old_and_new, game, seconds):
    seed = rig.next_race_is(WINS[game])
    form, fields = {
        "cut": ("bet", {"odds": 30}),
        "lanes": ("race", {}),
        "exotics": ("line", {"command": "race"}),
    }[game]
    player.press(f"/{game}", form, client_seed=seed, **fields)
    rig.wait(seconds)
    for page in old_and_new:
        open_as(player, page, f"/{game}")
    for size in DESKTOP, PHONE:
        for page in old_and_new:
            page.set_viewport_size(size)
            page.evaluate("new Promise(requestAnimationFrame)")
        expect_the_same_picture(*old_and_new)


def test_the_big_screen_draws_a_race_that_starts_while_it_is_open(rig, app, old_and_new):
    word = rig.next_race_is(NIGHT)
    room = Room(app)
    for page in old_and_new:
        page.goto(f"{room.path}/screen")
    room.control("close")
    room.control("start", client_seed=word)
    rig.wait(15)
    for page in old_and_new:
        expect(page.locator(".frame")).to_have_attribute("data-phase", "running")
    expect_the_same_picture(*old_and_new)


def test_picks_are_marked_and_commands_recalled(page):
    age(page).goto("/exotics")
    page.wait_for_function("() => [].at")
    for horse in "3 Bluebottle", "2 Moonflower", "4 Marmalade":
        press(page, horse)
    expect(page.locator("[name=second]:checked")).to_have_value("4")
    expect(page.locator("[name=second]:checked")).to_have_css("border-top-width", "3px")
    command(page, "odds")
    page.keyboard.press("ArrowUp")
    expect(page.locator("#line-command")).to_have_value("odds")


def test_the_track_is_drawn_without_javascript_too(new_page):
    page = age(new_page(java_script_enabled=False))
    page.goto("/lanes")
    frame, post = (page.locator(part).bounding_box() for part in (".frame", ".post"))
    assert 0.7 < (post["x"] - frame["x"]) / frame["width"] < 1
    assert page.locator(".runner .horse").first.bounding_box()["width"] > 50
    page.goto("/exotics")
    horse = page.locator(".runner .horse").first
    expect(horse).to_be_in_viewport(ratio=1)
    assert horse.bounding_box()["width"] > 100


@pytest.mark.parametrize(
    ("lacking", "is_told"), [(SINCE_CHROME_88, False), (OLDER_STILL, True)], ids=["88", "87"]
)
def test_only_a_browser_that_is_too_old_is_told_so(page, lacking, is_told):
    with page.expect_response("**/fallback.js"):
        age(page, lacking).goto("/")
    notice = page.evaluate("getComputedStyle(document.body, '::before').content")
    assert ("too old" in notice) == is_told


def test_a_browser_that_knows_only_the_older_policy_still_places_the_horses(page):
    def forget_newer_directives(route):
        reply = route.fetch()
        policy = re.sub(r"style-src-[^;]*;", "", reply.headers["content-security-policy"])
        route.fulfill(response=reply, headers=reply.headers | {"content-security-policy": policy})

    page.route("**/exotics", forget_newer_directives)
    page.goto("/exotics")
    expect(page.locator(".coverage")).to_have_css("--field", "4")


def test_a_new_browser_fetches_no_fallback(page):
    page.goto("/cut")
    assert [sent.url for sent in page.requests() if "fallback" in sent.url] == []
