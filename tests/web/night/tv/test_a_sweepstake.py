import json

import pytest
from click.testing import CliRunner

from horses.cli import main
from horses.play.visitors import forget_visitors
from tests.support.derby import NAMES, RECEIPTS, Derby, listed
from tests.support.player import Player
from tests.support.room import Fundraiser

FEWER, MORE = RECEIPTS[4:]
FIVE = "Ann Smith x2\nBob\nCy\n=Di"


@pytest.fixture
def derby(app):
    return Derby(app)


def deal_known(rig, derby, **terms):
    """Ann has 5 and 1, and 3, 2 and 8. Bob has 21 and 7, Cy 22, 34 and 14, and Di 9 and 12."""
    derby.deal(rig, FIVE, rig.next_race_is(FEWER), **{"price": "$10"} | terms)


def draw_id(derby):
    link = derby.host.get(f"{derby.path}/sweep").attribute("href", ".proof-line a")
    return link.removeprefix("/races/")


@pytest.mark.both_databases
def test_it_is_dealt_from_a_committed_seed_and_a_called_word(rig, derby):
    rig.next_race_is(FEWER)
    page = derby.sweep("entries", names=FIVE)
    draw = page.attribute("data-of-race")
    assert page.text("#commitment") == FEWER["commitment"]
    assert derby.post("sweep", client_seed="hat").status == 200
    assert "already been dealt" in derby.post("sweep", client_seed="again").refusal
    assert "already been dealt" in derby.post("sweep/entries", names="Eve").refusal

    calls = []
    for _ in range(12):
        rig.wait(2)
        for page in derby.screen(), derby.host.get(f"/races/{draw}"):
            assert FEWER["server_seed"] not in page.html
            assert len(list(filter(None, page.all(".holdings b")))) == len(calls) + 1
        calls.append(page.text(".call"))
        assert derby.host.client.get(f"/races/{draw}/receipt.json").status_code == 409
        rig.wait(2)
    assert "Bob has number 21, Velvet Fiddle." in calls

    written = derby.receipt(draw)
    assert all(written[key] == FEWER[key] for key in FEWER.keys() - {"note", "format", "seal"})
    assert "Ann" not in json.dumps(written)
    assert CliRunner().invoke(main, ["verify", "-"], input=json.dumps(written)).exit_code == 0
    assert derby.host.get(f"/races/{draw}").all("#hands tbody tr")[2] == "3 Bob 21, 7"
    assert derby.faults == []


def test_each_phone_shows_its_own_horses_once_they_are_all_dealt(rig, derby):
    ann, bob, eve = map(derby.join, ["ann smith", "BOB", "Eve"])
    word = rig.next_race_is(FEWER)
    derby.sweep("entries", names=FIVE)
    derby.sweep("deal", client_seed=word)
    assert not ann.get(derby.path).select(".hand")
    derby.sweep("hurry")
    assert ann.get(derby.path).all(".hand .cloth") == ["1", "2", "3", "5", "8"]
    assert "as Ann Smith" in ann.get(derby.path).text("#your-draw")
    assert bob.get(derby.path).all(".hand .cloth") == ["7", "21"]
    assert "No entry is linked to you" in eve.get(derby.path).text("#your-draw")


def test_every_page_and_sheet_agrees_on_who_gets_what_and_no_purse_moves(rig, derby):
    ann, di = derby.join("Ann Smith"), derby.join("=Di")
    deal_known(rig, derby, first="55%", last=5)
    for horse in 9, 12, 1:
        derby.scratch(horse)
    derby.result("5, 21=34")
    assert "prize for last" in derby.post("official").refusal
    derby.result("5, 21=34", last=2)
    assert "official" in derby.host.get(f"{derby.path}/sweep/prizes").text(".boxed")
    assert not ann.get(derby.path).select("#sweep-outcome")
    derby.control("official")

    # Di's entry leaves a pot of $40: 55% and 5% to Ann, and half of 40% each to Bob and Cy.
    sheet = derby.host.get(f"{derby.path}/sweep/prizes")
    assert [row.text(separator=" ").split() for row in sheet.select("#to-pay tbody tr")] == [
        ["=Di", "–", "$10.00", "$10.00"],
        ["Ann", "Smith", "$24.00", "–", "$24.00"],
        ["Bob", "$8.00", "–", "$8.00"],
        ["Cy", "$8.00", "–", "$8.00"],
        ["In", "all", "$40.00", "$10.00", "$50.00"],
    ]
    rows = derby.host.download(f"{derby.path}/sweep.csv")
    assert [(row[0], row[-1]) for row in rows[1:]] == [
        *(("'=Di", "10.00"), ("Ann Smith", "24.00"), ("Bob", "8.00"), ("Cy", "8.00"))
    ]
    derby.control("show-sweep")
    assert derby.screen().all(".sweep-prizes b") == ["$22.00", "$8.00", "$8.00", "$2.00"]
    page = ann.get(derby.path)
    assert (page.balance, page.text("#sweep-outcome strong")) == (10_000, "You win $24.00.")
    assert "You win $24.00." in ann.get("/history").text("#sweepstakes")
    assert "$10 of your entry money comes back" in di.get(derby.path).text("#sweep-outcome")
    assert derby.faults == []


def test_last_is_asked_for_only_where_it_has_a_prize(rig, derby):
    deal_known(rig, derby)
    assert not derby.control("close").select("[name=last]")
    derby.finish("5, 21, 34", last=2)
    assert "last" not in derby.receipt(derby.screen().race)["result"]


def test_it_needs_no_tote_and_no_phone(rig, app):
    derby = Derby(app, (1, 2, 4, 6), sweep_only="on")
    assert derby.opened.text("h1") == "The sweepstake"
    assert derby.screen().status == 200
    derby.deal(rig, "\n".join("ABCDEFGHIJ"), rig.next_race_is(MORE), price=1)
    wall = derby.host.get(f"{derby.path}/sweep/wall")
    assert wall.all("#by-horse tbody tr")[2] == f"4 {NAMES[4]} C, D, F"
    rig.wait(400 * 86_400)
    forget_visitors(rig.services)

    late = derby.join("H")
    assert not late.get(derby.path).select("#bet")
    assert (
        "no betting"
        in derby.post(
            "bets",
            late,
            pool="win",
            picks=1,
            stake=1,
            commitment=derby.host.get(f"{derby.path}/host").form("lock")[1]["commitment"],
        ).refusal
    )
    derby.finish("1, 2, 4")
    derby.control("next")
    assert derby.screen().all(".sweep-prizes b") == ["$3.00"] * 2 + ["$0.83"] * 3 + ["$0.50"] * 3
    assert "$0.01 is left over" in derby.host.get(f"{derby.path}/sweep/prizes").text("#left-over")


def test_a_horse_scratched_before_the_deal_is_not_dealt_and_a_later_reserve_is_nobodys(rig, derby):
    derby.sweep("entries", names=FIVE, price=10)
    derby.scratch(7)
    derby.sweep("deal")
    rig.wait(300)
    derby.control("reserve", horse=40, name="Dizzy Banjo")
    assert 7 not in derby.receipt(draw_id(derby))["setup"]["runners"]
    derby.finish("40, 1, 2")
    assert "$30.00 is left over" in derby.host.get(f"{derby.path}/sweep/prizes").text("#left-over")


def test_a_race_that_is_called_off_refunds_every_entry(rig, derby):
    bob = derby.join("Bob")
    deal_known(rig, derby)
    derby.result("21, 1, 2")
    derby.control("call-off")
    assert [row[-1] for row in derby.host.download(f"{derby.path}/sweep.csv")[1:]] == [
        *("10.00", "20.00", "10.00", "10.00")
    ]
    assert "called off" in bob.get(derby.path).text("#sweep-outcome")


def test_a_result_is_not_made_official_over_a_sweepstake_that_was_never_dealt(derby):
    derby.sweep("entries", names=FIVE)
    derby.result("1, 2, 3")
    assert "wasn't dealt before the result" in derby.control("official").refusal
    derby.host.submit(derby.sweep("entries", names="").form("entries"))
    assert derby.control("official").status == 200
    assert derby.faults == []


def test_an_old_tab_neither_overwrites_the_names_nor_deals_a_list_that_it_did_not_show(derby):
    derby.sweep("entries", names="Ann")
    page = derby.host.get(f"{derby.path}/sweep")
    derby.sweep("entries", names="Ann\nBob")
    assert "now has 2 entries" in derby.host.send(page.form("deal")).refusal
    refused = derby.host.send(page.form("entries", names="Ann\nCy"))
    assert (refused.status, refused.form("entries")[1]["names"]) == (409, "Ann\nCy")
    assert derby.host.send(refused.form("entries")).form("entries")[1]["names"] == "Ann\nCy"


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ({"first": 61}, "add up to 101%"),
        ({"last": "some"}, "whole number"),
        ({"price": "a fiver"}, "not an amount"),
        ({"names": "Ann x501"}, "takes 500"),
    ],
)
def test_terms_that_cannot_be_are_refused_and_the_names_are_kept(derby, typed, cause):
    page = derby.sweep("entries", **{"names": FIVE} | typed)
    assert cause in page.refusal
    assert page.form("entries")[1]["names"] == typed.get("names", FIVE)


def test_a_deal_that_is_thrown_out_is_owned_up_to_and_the_next_has_a_new_seed(rig, derby):
    deal_known(rig, derby)
    first, stale = draw_id(derby), derby.host.get(f"{derby.path}/sweep").form("throw-out")
    assert derby.sweep("throw-out").text("#commitment") != FEWER["commitment"]
    derby.sweep("entries", names="")
    derby.deal(rig, FIVE + "\nEve")
    assert derby.host.send(stale).status == 409
    for page in "screen", "sweep/wall":
        assert "threw out an earlier deal" in derby.host.get(f"{derby.path}/{page}").text()
    assert derby.receipt(first)["result"] == FEWER["result"]
    derby.result("1, 2, 3")
    assert "the deal stands" in derby.post("sweep/throw-out").refusal


def test_a_fundraiser_takes_its_names_ahead_and_deals_when_the_race_opens(rig, app):
    night = Fundraiser(app, runners=listed())
    assert night.post("sweep/entries", names=FIVE).status == 200
    assert "once race 1 has opened" in night.post("sweep").refusal
    night.open()
    assert night.post("sweep").status == 200
    rig.wait(300)
    assert len(Player(app).get(f"{night.path}/screen").select(".holdings li")) == 12


def test_a_night_with_no_race_on_tv_is_told_to_add_one(app):
    night = Fundraiser(app)
    assert "Add one to the card" in night.host.get(f"{night.path}/sweep").text(".notice")
    assert night.post("sweep/entries", names="Ann").status == 409
    assert night.host.get(f"{night.path}/sweep.csv").status == 404


def test_the_host_is_told_of_a_reserve_that_nobody_has_and_of_a_missing_last(rig, app):
    derby = Derby(app)
    derby.deal(rig, "Sofa\nDesk", price=10, first=50, last=10)
    assert "Nobody has 40 Banjo" in derby.control("reserve", horse=40, name="Banjo").text("#unheld")
    page = derby.result("40, 7, 21")
    assert (len(page.select("#lacks-last")), page.select("form#official")) == (1, [])
    derby.finish("40, 7, 21", last=2)
    assert derby.screen().text("#sweep-winners").startswith("The sweepstake 1st nobody 2nd")
    left = derby.host.get(f"{derby.path}/sweep/prizes").text("#left-over")
    assert "$10.00 of that is for a horse that nobody had" in left
