"""Cancelling and starting again on the Exotics command line."""

import pytest

from tests.support.rig import EXOTICS_2143


def test_a_bet_is_cancelled_by_its_name(player):
    player.type("exacta 1 2", "exactabox 1 2", "exacta 2 1", "trifecta 1 2 3 $7")
    assert player.type("cancel exacta 1 2").balance == 20_000 - 1000 - 1500 - 700
    page = player.type("cancel exacta box 2-1", "cancel trifecta 123")
    assert (page.all(".tickets b"), page.balance) == (["Exacta 2-1"], 18_500)


def test_of_bets_on_the_same_horses_one_is_cancelled_and_only_if_it_is_clear_which(player):
    player.type("exacta 1 2 $5", "exacta 1 2 $5", "exacta 1 2 $9")
    page = player.type("cancel exacta 1 2")
    assert page.balance == 18_100
    assert "“cancel 3” for exacta 1-2 at $9" in page.refusal
    assert player.type("cancel exacta 1 2 $9").balance == 19_000
    assert player.type("cancel exacta 1 2").balance == 19_500


@pytest.mark.parametrize("typed", ["cancel exacta 2 1", "cancel exacta 1 2 $9", "cancel ?"])
def test_any_other_bet_is_left_standing(player, typed):
    page = player.type("exacta 1 2", typed)
    assert (page.status, page.balance) == (422, 18_500)
    assert "“cancel " in page.refusal


def test_new_game_first_says_what_would_go_and_gives_up_only_that(rig, player):
    seed = rig.next_race_is(EXOTICS_2143)
    asked = player.type("borrow 300", "new", "new game", "new game")
    assert (asked.status, asked.balance) == (409, 50_000)
    assert asked.refusal == (
        "A new game gives up your purse of $500, clears your debt of $300, and starts you again "
        "with $200. To do that, type “new game $500”."
    )
    player.type("trifecta 2 1 4 $7", "race", "skip", client_seed=seed)
    page = player.send(asked.form("line", command="new game $500"))
    assert (page.balance, "type “new game $580.50”" in page.refusal) == (58_050, True)
    page = player.send(page.form("line", command="new game $580.50"))
    assert (page.balance, page.text(".debt")) == (20_000, "$0")


def test_new_game_asks_nothing_when_nothing_would_go(rig, player):
    seed = rig.next_race_is(EXOTICS_2143)
    assert player.type("exacta 3 4", "race", "skip", "new game", client_seed=seed).balance == 20_000


@pytest.mark.parametrize("name", ["new-game", "line"])
def test_the_same_purse_with_less_debt_is_another_purse(rig, player, name):
    seed = rig.next_race_is(EXOTICS_2143)
    old_tab = player.type("borrow 135").form(name, command="new game $335")
    player.type("exacta 2 1", "race", "skip", "repay all", client_seed=seed)
    page = player.send(old_tab)
    assert (page.status, page.balance) == (409, 33_500)
