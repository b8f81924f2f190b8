import pytest
from sqlalchemy.exc import NoResultFound

from horses.engine.betting import Bet
from horses.play.audit import audit
from horses.play.idempotency import Conflict
from horses.play.lifecycle import RaceLifecycle
from horses.store import ledger, races
from tests.support.rig import EXOTICS_2143

pytestmark = pytest.mark.both_databases


@pytest.fixture
def lifecycle(rig):
    with rig.services.database.write("club") as connection:
        yield RaceLifecycle(rig.services, connection)


def open_purse(lifecycle, owner):
    return ledger.open_purse(lifecycle.connection, owner, "exotics", 20_000, 0)


def test_many_purses_bet_on_one_race(rig):
    client_seed = rig.next_race_is(EXOTICS_2143)
    with rig.services.database.write("club") as connection:
        lifecycle = RaceLifecycle(rig.services, connection)
        race = lifecycle.open("club", "exotics", 1, {"horses": 4})
        for owner, picks in ("a", (2, 1)), ("b", (1, 2)), ("c", (2, 1)):
            lifecycle.place(race, open_purse(lifecycle, owner), [Bet("exacta", picks, 1500)])
        lifecycle.settle(lifecycle.start(race, client_seed, 1))
    balances = rig.sql("SELECT balance_cents FROM purses ORDER BY owner")
    assert balances == [(33_500,), (18_500,), (33_500,)]
    assert audit(rig.services).faults == []


def test_a_bet_checks_the_deadline_itself(lifecycle):
    race = lifecycle.open("club", "exotics", 1, {"horses": 4})
    race = races.amend(lifecycle.connection, race, closes_ms=lifecycle.now_ms)
    with pytest.raises(Conflict, match="closed"):
        lifecycle.place(race, open_purse(lifecycle, "a"), [Bet("exacta", (1, 2), 1500)])


def test_a_race_can_be_claimed_for_settling_only_once(lifecycle):
    running = lifecycle.start(lifecycle.open("club", "exotics", 1, {"horses": 4}), "", 1)
    lifecycle.settle(running)
    with pytest.raises(NoResultFound):
        lifecycle.settle(running)
