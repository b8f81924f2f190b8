"""New game gives up only the purse that the player saw, and asks before it gives up winnings."""

import pytest

from tests.support.rig import CUT_EARLY_LOSS, CUT_WIN

every_game = pytest.mark.parametrize(
    ("game", "start"), [("cut", "$100"), ("lanes", "$10.00"), ("exotics", "$200")]
)


def with_purse(rig, player, game, cents):
    player.start(game)
    player.press(f"/{game}", "skip")
    rig.sql(f"UPDATE purses SET balance_cents = {cents}")
    return player.get(f"/{game}")


@every_game
def test_winnings_are_given_up_only_from_behind_a_question_that_names_them(
    rig, player, game, start
):
    page = with_purse(rig, player, game, 1_000_050)
    assert page.all("form[action$='/new']") == ["Give up $10,000.50"]
    assert page.text("details:not([open]) p:has(+ #new-game)") == (
        f"A new game gives up your purse of $10,000.50 and starts you again with {start}."
    )
    assert player.send(page.form("new-game")).text("[data-balance]") == start


def test_the_question_names_a_debt_too(player):
    assert "$700, clears your debt of $500, and" in player.type("borrow 500").text(".give-up p")


@every_game
def test_a_purse_with_no_winnings_takes_one_press(rig, player, game, start):
    page = with_purse(rig, player, game, 500)
    assert (page.all("form[action$='/new']"), page.all(".give-up")) == (["New game"], [])
    assert player.send(page.form("new-game")).text("[data-balance]") == start


@pytest.mark.parametrize("form", ["start-over", "new-game"])
def test_an_old_tab_that_says_game_over_leaves_a_later_purse_alone(rig, player, form):
    seed = rig.next_race_is(CUT_EARLY_LOSS)
    player.bet(100, 99, seed)
    seed = rig.next_race_is(CUT_WIN)
    old_tab = player.press("/cut", "skip")
    player.press("/cut", "start-over")
    player.bet(client_seed=seed)
    rig.wait(20)  # and the win is yet to be paid
    page = player.send(old_tab.form(form))
    assert (page.status, page.balance) == (409, 40_000)
    assert "has changed, perhaps in another tab, and is $400." in page.refusal


def test_a_new_game_that_is_sent_twice_is_no_error(rig, player):
    form = with_purse(rig, player, "cut", 40_000).form("new-game")
    assert [player.send(form).status for _ in range(2)] == [200, 200]


def test_a_script_need_not_name_the_purse_but_must_not_garble_it(rig, player):
    action, fields = with_purse(rig, player, "cut", 40_000).form("new-game")
    page = player.send((action, fields | {"purse_cents": "lots"}))
    assert (page.status, page.balance) == (422, 40_000)
    released = {name: fields[name] for name in ("csrf_token", "token")}
    assert player.send((action, released)).balance == 10_000


def test_the_cuts_slip_starts_afresh(rig, player):
    def slip(page):
        return [page.form("bet")[1][name] for name in ("stake", "odds")]

    seed = rig.next_race_is(CUT_EARLY_LOSS)
    first = slip(player.get("/cut"))
    assert slip(player.bet(100, 99, seed)) == ["100", "99"]
    rig.wait(20)
    assert slip(player.press("/cut", "start-over")) == first
