"""Whatever a player does, in whatever order, the books balance."""

import secrets
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from horses.engine.refusal import Refusal
from horses.engine.registry import GAMES, LANES, SOLO_GAMES
from horses.play.audit import audit
from horses.play.idempotency import AlreadyDone, Token
from horses.play.solo import actions as solo
from horses.play.solo import cut, exotics, lanes
from horses.play.solo.state import look
from horses.play.solo.transaction import Off

pytestmark = pytest.mark.slow

COMMANDS = ["exacta 1 2", "trifectabox 123 $150", "exactabox 2 5", "race", "cancel", "cancel 2"]
COMMANDS += ["borrow 600", "repay 100", "horses 7", "exit", "result"]
names = st.sampled_from([game.name for game in SOLO_GAMES])
actions = st.one_of(
    st.tuples(st.just("cut"), st.just("bet"), st.integers(-1, 120)),
    st.tuples(st.just("lanes"), st.sampled_from(["buy", "buy", "race", "reset"]), st.none()),
    st.tuples(st.just("exotics"), st.just("type"), st.sampled_from(COMMANDS)),
    st.tuples(names, st.sampled_from(["new", "again", "skip", "wait"]), st.integers(1, 25)),
)


def act(rig, race, verb, value, token):
    services, game, off = rig.services, GAMES[race.game], Off(race.commitment, "")
    with suppress(Refusal, AlreadyDone):
        {
            "bet": lambda: cut.bet_and_start(services, "me", token, value * 100, 1, off),
            "buy": lambda: lanes.buy_line(services, "me", race.commitment),
            "race": lambda: solo.start(services, "me", LANES, token, off),
            "reset": lambda: lanes.reset(services, "me", token),
            "type": lambda: exotics.obey(services, "me", token, value, off),
            "new": lambda: solo.new_game(services, "me", game, token),
            "again": lambda: solo.same_again(services, "me", game, token, off),
            "skip": lambda: solo.skip(services, game, race, token),
            "wait": lambda: rig.wait(value),
        }[verb]()


@pytest.mark.both_databases
@settings(max_examples=30)
@given(st.lists(st.tuples(actions, st.integers(1, 2)), min_size=10, max_size=40))
def test_a_purse_equals_its_ledger(new_rig, tmp_path_factory, steps):
    with new_rig(tmp_path_factory.mktemp("sequence")) as rig:
        for (game, verb, value), times in steps:
            race = look(rig.services, "me", GAMES[game]).current.race
            token = Token(secrets.token_hex(), "")
            for _ in range(times):
                act(rig, race, verb, value, token)
        sums = (
            "SELECT purse_id, SUM(amount_cents), SUM(debt_cents) FROM ledger GROUP BY 1 ORDER BY 1"
        )
        assert rig.sql("SELECT id, balance_cents, debt_cents FROM purses ORDER BY 1") == rig.sql(
            sums
        )
        assert audit(rig.services).faults == []
