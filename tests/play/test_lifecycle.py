import pytest
from sqlalchemy.exc import NoResultFound

from horses.engine.betting import Bet
from horses.play.audit import audit
from horses.play.lifecycle import Stewards
from horses.play.once import Conflict
from horses.store import ledger, races
from tests.rig import EXOTICS_2143

pytestmark = pytest.mark.both_databases


@pytest.fixture
def stewards(rig):
    with rig.course.database.write("club") as connection:
        yield Stewards(rig.course, connection)


def open_purse(stewards, owner):
    return ledger.open_purse(stewards.connection, owner, "exotics", 20_000, 0)


def test_many_purses_bet_on_one_race(rig):
    client_seed = rig.next_race_is(EXOTICS_2143)
    with rig.course.database.write("club") as connection:
        stewards = Stewards(rig.course, connection)
        race = stewards.open("club", "exotics", 1, {"horses": 4})
        for owner, picks in ("a", (2, 1)), ("b", (1, 2)), ("c", (2, 1)):
            stewards.place(race, open_purse(stewards, owner), [Bet("exacta", picks, 1500)])
        stewards.settle(stewards.start(race, client_seed, 1))
    balances = rig.sql("SELECT balance_cents FROM purses ORDER BY owner")
    assert balances == [(33_500,), (18_500,), (33_500,)]
    assert audit(rig.course).faults == []


def test_a_bet_checks_the_deadline_itself(stewards):
    race = stewards.open("club", "exotics", 1, {"horses": 4})
    race = races.amend(stewards.connection, race, closes_ms=stewards.now_ms)
    with pytest.raises(Conflict, match="closed"):
        stewards.place(race, open_purse(stewards, "a"), [Bet("exacta", (1, 2), 1500)])


def test_a_race_can_be_claimed_for_settling_only_once(stewards):
    running = stewards.start(stewards.open("club", "exotics", 1, {"horses": 4}), "", 1)
    stewards.settle(running)
    with pytest.raises(NoResultFound):
        stewards.settle(running)
