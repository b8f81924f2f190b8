import re

import pytest

from horses.engine.solo.exotics_commands import HELP
from tests.support.rig import CASES, EXOTICS_2143

LINES = (CASES / "commands.tsv").read_text("utf-8").splitlines()
SPELLINGS = [line.split("\t") for line in LINES if line[0].isdigit()]
# Some of the cases describe their reply instead of quoting it.
REPLIES = {
    "more than the purse; offers borrow": "more than your purse of $200. Type “borrow 300”",
    "suggests exacta": "Did you mean “exacta”?",
    "suggests exacta box": "Type “exacta box 1 2”",
    "says how to cancel": "type “cancel exacta 1 2”",
    "says how to cancel, and cancels nothing": "or “cancel 2”",
    "suggests new game, or race": "Type “race” to run the next race. Or type “new game”",
}


def reply(page):
    assert page.status == 200
    return page.all("#log .reply")[-1]


@pytest.mark.parametrize(("horses", "typed", "means"), SPELLINGS)
def test_every_listed_spelling(rig, player, horses, typed, means):
    page = player.type(f"horses {horses}", typed)
    placed = rig.sql("SELECT kind, picks, stake_cents FROM bets")
    if means.startswith("refused: "):
        cause = means.removeprefix("refused: ")
        assert REPLIES.get(cause, cause).lower() in page.text("#line-command + .refusal").lower()
        assert (page.status, page.balance, placed) == (422, 20_000, [])
        assert page.form("line")[1]["command"] == typed
    else:
        kind, picks, dollars = means.split()
        assert placed == [(kind, picks.replace(",", " "), int(dollars) * 100)]


def test_a_race_settles_each_bet_on_the_slip(rig, player):
    seed = rig.next_race_is(EXOTICS_2143)
    page = player.type("exacta 2 1", "exacta 1 2", "trifecta 214 $7", "race", client_seed=seed)
    assert page.all("#log .typed") == ["exacta 2 1", "exacta 1 2", "trifecta 214 $7", "race"]
    rig.wait(11.9)
    page = player.type("result")
    assert (reply(page), page.balance) == ("The race is still running.", 16_300)
    rig.wait(0.1)
    page = player.get("/exotics")
    assert page.all(".order li") == ["2 Moonflower", "1 Firecracker", "4 Marmalade", "3 Bluebottle"]
    assert page.all(".tickets strong") == ["Won $150", "Lost", "Won $87.50"]
    assert page.text("#outcome").startswith("WINNER!! You won $237.50.")
    assert page.balance == 40_050
    assert "4. Bluebottle (#3) exacta 2-1: won $150 exacta 1-2: lost" in reply(
        player.type("result")
    )
    assert reply(player.type("history")) == "Race 1: 2-1-4-3, staked $37, paid $237.50"


def test_cancel_refunds_one_bet_or_the_slip(player):
    page = player.type("exacta 1 2", "trifecta 1 2 3", "exactabox 1 2", "cancel 2")
    assert (page.all(".tickets b"), page.balance) == (["Exacta 1-2", "Exacta box 1-2"], 17_500)
    assert "no bet 3" in player.type("cancel 3").refusal
    assert player.press("/exotics", "cancel-3").balance == 18_500
    assert player.type("cancel").balance == 20_000
    assert "empty" in player.type("cancel").refusal


@pytest.mark.parametrize("command", ["exacta 1 2", "cancel", "race", "horses 5"])
def test_a_running_race_is_not_disturbed(player, command):
    player.type("exacta 1 2", "race")
    page = player.type(command)
    assert (page.status, page.balance) == (409, 18_500)
    assert "running" in page.refusal


def test_the_field_changes_only_while_the_slip_is_empty(player):
    page = player.type("horses 12")
    assert len(page.all(".runner")) == 12
    assert "The classic prizes end at 4 horses" in page.text("caption")
    assert "exacta: $15 pays $1,683, chance 1/132" in reply(player.type("odds"))
    assert "slip is empty" in player.type("exacta 11 12", "horses 4").refusal


def test_a_slip_holds_fifty_bets(player):
    assert "50 bets at most" in player.type(*["exacta 1 2 $1"] * 51).refusal
    assert player.get("/exotics").balance == 15_000


def test_borrowing_and_repaying(player):
    page = player.type("borrow 600", "repay 50")
    assert (page.balance, page.text(".debt")) == (75_000, "$550")
    assert reply(player.type("balance")) == "Your purse is $750 and you owe $550."
    assert "borrow only $450 more" in player.type("borrow 451").refusal
    assert "more than you owe" in player.type("repay 551").refusal
    assert "borrow only $450" in player.type("exacta 1 2 $1,201").refusal
    assert "more than your purse" in player.type("exacta 1 2 $700", "repay 51").refusal


def test_the_game_is_over_only_when_the_credit_is_gone_too(rig, player):
    player.type("exacta 3 4 $200", "race", client_seed=rig.next_race_is(EXOTICS_2143))
    seed = rig.next_race_is(EXOTICS_2143)
    assert "Game over" not in player.press("/exotics", "skip").text()
    player.type("borrow 1000", "exacta 3 4 $1000", "race", client_seed=seed)
    assert "Game over" in player.press("/exotics", "skip").text("#outcome")
    page = player.press("/exotics", "start-over")
    assert (page.balance, page.text(".debt")) == (20_000, "$0")


def test_exit_refunds_the_slip_but_never_changes_a_race(player):
    assert (
        "Thanks for playing Exotics! Your purse of $200" in player.type("exacta 12", "exit").text()
    )
    assert "Your purse of $185" in player.type("exacta 12", "race", "quit").text()


def test_a_cancel_button_never_cancels_another_bet(player):
    page = player.type("exacta 1 2", "exacta 2 3")
    player.press("/exotics", "cancel-1")
    page = player.send(page.form("cancel-1"))
    assert (page.status, page.all(".tickets b")) == (409, ["Exacta 2-3"])


def test_skip_repay_all_and_new_game_can_be_typed(rig, player):
    seed = rig.next_race_is(EXOTICS_2143)
    page = player.type("borrow 50", "exacta 2 1", "race", "skip", "repay all", client_seed=seed)
    assert (page.balance, page.text(".debt")) == (33_500, "$0")
    assert "They finished 2-1-4-3, and the slip paid $150." in page.text("#log")
    assert player.type("new game $335").balance == 20_000


def test_help_lists_every_command_and_the_log_stays_short(player):
    page = player.type(*["help"] * 21)
    assert all(usage in reply(page) for usage in HELP)
    assert len(page.all("#log .typed")) == 20


def test_a_bet_can_be_tapped_in(player):
    page = player.press("/exotics", "card", kind="exactabox", first=3, second=1, third=2, stake="7")
    assert (page.all(".tickets b"), page.balance) == (["Exacta box 3-1"], 19_300)
    page = player.press("/exotics", "card", kind="trifecta", first=3, second=1)
    assert "takes three horses" in page.text(".picks .refusal")
    assert page.form("card")[1].items() >= {"kind": "trifecta", "first": "3"}.items()


BROKE = ["borrow 1000", "exacta 3 4 $1,200"]


@pytest.mark.parametrize(
    ("before", "typed", "line"),
    [
        ([], "repay all", "balance"),
        (["borrow 100", "exacta 1 2 $250"], "repay all", "repay 50"),
        (["borrow 100"], "repay 150", "repay 100"),
        (BROKE, "repay all", "race"),
        ([*BROKE, "race"], "borrow 5", "skip"),
        ([*BROKE, "race", "skip"], "exacta 1 2", "new game"),
        (["borrow 600"], "borrow 500", "borrow 400"),
        ([], "exacta 4 3 $5,000", "exacta 4 3 $200"),
        (["exacta 1 2 $200"], "exacta 4 3 $5,000", "borrow 1000"),
        ([], "skip", "race"),
        ([], "cancel", "exacta 1 2"),
        (["exacta 1 2"], "cancel 3", "cancel 1"),
        (["exacta 1 2"], "horses 5", "race"),
        (["exacta 1 2"], "new game", "race"),
        (["exacta 1 2", "race"], "new game", "skip"),
        *[(["race"], each, "skip") for each in ("race", "cancel", "horses 5", "exacta 1 2")],
        (["exacta 1 2 $1"] * 50, "exacta 1 2", "race"),
    ],
)
def test_a_refusal_gives_a_line_that_then_works(rig, player, before, typed, line):
    page = player.type(*before, typed, client_seed=rig.next_race_is(EXOTICS_2143))
    assert re.findall("“(.+?)”", page.refusal)[0] == line
    assert player.send(page.form("line", command=line)).status == 200


def test_without_javascript_a_seed_is_kept_until_its_race(player):
    player.type("exacta 1 2", client_seed="mine")
    page = player.press("/exotics", "card", first=3, second=4)
    page = player.send(page.form("line", command="race"))
    race, page = page.race, player.send(page.form("skip"))
    assert player.get(f"/races/{race}/receipt.json").response.json["client_seed"] == "mine"
    assert page.form("line")[1]["client_seed"] == ""
