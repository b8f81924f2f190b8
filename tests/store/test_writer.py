"""Writers take turns, and each stands or falls alone."""

import sqlite3
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from horses.engine.refusal import Refusal
from horses.store import database, ledger
from horses.store.database import DatabaseUnusable


@pytest.fixture
def engine(rig):
    with rig.services.database.read() as connection:
        return connection.engine


def owners_on_disk(rig):
    with closing(sqlite3.connect(rig.settings.data_dir / "horses.db")) as other:
        return sorted(owner for (owner,) in other.execute("SELECT owner FROM purses"))


def in_a_queue(rig, *endings):
    """Each opens a purse and ends in its own way. Gives what each raised, if anything."""
    has_turn = [threading.Event() for _ in endings]

    def act(number):
        if number:
            has_turn[number - 1].wait()
        with rig.services.database.write("club") as connection:
            has_turn[number].set()
            ledger.open_purse(connection, str(number), "cut", 100, 0)
            endings[number](connection)
        assert str(number) in owners_on_disk(rig)

    with ThreadPoolExecutor(len(endings)) as threads:
        acts = [threads.submit(act, number) for number in range(len(endings))]
    return [each.exception() for each in acts]


def succeed(_):
    pass


def refuse(_):
    raise Refusal("No.")


@pytest.mark.parametrize("refused", range(3))
def test_a_refusal_undoes_only_its_own_action(rig, engine, refused):
    outcomes = in_a_queue(rig, *(refuse if number == refused else succeed for number in range(3)))
    assert isinstance(outcomes.pop(refused), Refusal)
    assert outcomes == [None, None]
    assert str(refused) not in owners_on_disk(rig)


@pytest.mark.parametrize(
    ("fault", "told"), [(sqlite3.OperationalError, DatabaseUnusable), (SystemExit, SystemExit)]
)
def test_a_commit_that_fails_stores_nothing_and_frees_the_turn(rig, engine, fault, told):
    def fail(_):
        raise fault

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(engine.dialect, "do_commit", fail)
        outcomes = in_a_queue(rig, succeed, succeed)
    assert ([type(each) for each in outcomes], owners_on_disk(rig)) == ([told] * 2, [])
    assert in_a_queue(rig, succeed) == [None]


def test_a_full_disk_fails_only_the_action_that_met_it(rig, engine):
    def fill_the_disk(connection):
        pages = connection.exec_driver_sql("PRAGMA page_count").scalar()
        connection.exec_driver_sql(f"PRAGMA max_page_count = {pages + 10}")
        connection.exec_driver_sql(
            "INSERT INTO console (owner, command, reply) VALUES ('', '', zeroblob(1000000))"
        )

    first, second, third = in_a_queue(rig, succeed, fill_the_disk, succeed)
    assert str(second) == "The database can't be used: database or disk is full."
    assert (first, third, owners_on_disk(rig)) == (None, None, ["0", "2"])


def test_a_turn_that_never_comes_is_a_locked_database(rig_with, monkeypatch):
    monkeypatch.setattr(database, "PATIENCE_S", 0)
    held = rig_with().services.database
    with held.write("club"), pytest.raises(DatabaseUnusable, match="locked"):
        held.check()
