"""The pages read a stake just as the server does."""

import itertools

import pytest

from horses.engine.night.tote_race import STAKE_LIMIT_CENTS
from horses.engine.refusal import Refusal
from horses.engine.text.money import check_stake, money, read_dollars
from tests.browser.support.steps import open_as
from tests.support.room import Fundraiser, Room

pytestmark = pytest.mark.reduced_motion

TEN = [
    *["10", " 10 ", "$10", "$ 10", "10$", "£10", "10 €", "+10", "010", "10.", "10.0", "10,00"],
    *["10 chips", "10 Dollars", "10quid", "$10.0000", "\uff04\uff11\uff10", "\u0661\u0660"],
    *["\u00a010", "\x8510", "0,010", "0" * 28 + "10"],
]
NONE = [
    *["0", "-10", "$-10", "−10", "1.5", ".50", "2,50", "10.000", "10,0", "1 0", "1$0", "$$10"],
    *["1e1", "10¢", "¥10", "ten", "nan", "10²", "10 chip s", "10!", "x10", "\ufeff10", "0x10"],
    *["1,000,000,001", "9" * 25, "0" * 29 + "10", " " * 199 + "10"],
]
# Each with what it stands for in dollars, and then in a night whose sign is "Kr".
STAKES = {
    **dict.fromkeys(TEN, (10, 10)),
    **dict.fromkeys(NONE, (None, None)),
    **dict.fromkeys(["Kr10", "10 kr", "KR 10,00"], (None, 10)),
}
PIECES = [
    ["", "-", "+ ", "$", "€ ", "kr", "–£"],
    ["", "0", "7", "12", "1,234", "1 234’567", "1,23", "1234,567", "\u0967\u0966", "\U0001d7f9"],
    ["", ".", ".0", ".00", ",00", ".000", ",000", ".5", "\uff0e\uff10"],
    ["", "$", " kr", " Bucks", "euro", "p"],
]
TYPE_EACH = """([field, shown, stakes]) => stakes.map((stake) => {
    const input = document.querySelector(field);
    input.value = stake;
    input.dispatchEvent(new Event("input", {bubbles: true}));
    return shown.map((part) => document.querySelector(part).textContent);
})"""


def as_the_server_reads(typed, sign):
    try:
        check_stake(cents := read_dollars(typed, sign=sign), STAKE_LIMIT_CENTS)
    except Refusal:
        return None
    return cents // 100


def test_the_table_is_the_servers():
    read = {typed: tuple(as_the_server_reads(typed, s) for s in ("$", "Kr")) for typed in STAKES}
    assert read == STAKES


def expect_previews(page, field, parts, of_ten, of_none, column=0):
    stakes = {typed: dollars[column] for typed, dollars in STAKES.items()}
    shown = page.evaluate(TYPE_EACH, [field, parts, list(stakes)])
    expected = {typed: of_ten if dollars else of_none for typed, dollars in stakes.items()}
    assert dict(zip(stakes, shown, strict=True)) == expected


def test_the_cut(page):
    page.goto("/cut")
    page.get_by_role("radio", name="3:1").check()
    parts = ["[data-names]", "[data-preview]"]
    expect_previews(page, "#bet-stake", parts, ["$10 at 3:1", "$30"], ["$? at 3:1", "–"])


@pytest.mark.parametrize(
    ("game", "prize"), [("cut", "output"), ("exotics", "output"), ("handicap", "[data-pays]")]
)
def test_no_prize_is_promised_for_more_than_can_be_staked(page, game, prize):
    page.goto(f"/{game}")
    page.locator("main [type=radio]").first.check()
    most = int(page.locator(".chips").get_attribute("data-most"))
    shown = page.evaluate(TYPE_EACH, ["[name=stake]", [prize], [str(most), str(most + 1)]])
    assert ["$" in text for (text,) in shown] == [True, False]


def test_exotics(page):
    page.goto("/exotics")
    named = [f"Exacta ?-?, {stake}" for stake in ("$10", "$?")]
    expect_previews(page, "#card-stake", ["[data-names]"], named[:1], named[1:])


def test_the_handicap(page):
    page.goto("/handicap")
    page.locator(".choice.price").first.click()
    parts = ["[value=win] [data-stake]", "[value=eachway] [data-stake]"]
    expect_previews(page, "#bet-stake", parts, ["$10", "2 × $10"], ["", ""])


@pytest.mark.parametrize("sign", ["$", "Kr", ""])
def test_the_totes_slip(app, page, sign):
    room = Room(app, sign=sign) if sign else Fundraiser(app)
    if not sign:
        room.set_terms(kind="fundraiser")
        room.open()
    open_as(room.join("Table 1"), page, room.path)
    page.locator(".runner-choice").first.click()
    ten, none = [f"Win 1, {money(1000, sign=sign)}"], [f"Win 1, {sign}?"]
    expect_previews(page, "#bet-stake", ["#confirm b"], ten, none, column=sign == "Kr")


@pytest.mark.parametrize("sign", ["$", "Kr"])
def test_every_way_to_put_a_stake_together(page, sign):
    stakes = list(map("".join, itertools.product(*PIECES)))
    page.goto("/cut")
    read = page.evaluate(
        "([all, sign]) => all.map((value) => stakes.dollarsIn({value, dataset: {sign}}) || null)",
        [stakes, sign],
    )
    expected = {typed: as_the_server_reads(typed, sign) for typed in stakes}
    assert dict(zip(stakes, read, strict=True)) == expected
    assert {7, 1_234_567, None} < set(read)
