"""Writers that queue share one commit, and each must still stand or fall alone."""

import sqlite3
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from sqlalchemy import event

from horses.engine.refusal import Refusal
from horses.store import database, ledger, writer
from horses.store.database import DatabaseUnusable


@pytest.fixture
def engine(rig, monkeypatch):
    monkeypatch.setattr(writer, "_LINGER_S", 60)
    with rig.course.database.read() as connection:
        return connection.engine


def owners_on_disk(rig):
    with closing(sqlite3.connect(rig.settings.data_dir / "horses.db")) as other:
        return sorted(owner for (owner,) in other.execute("SELECT owner FROM purses"))


def in_a_queue(rig, *endings):
    """Each opens a purse, waits for the next to queue, and ends in its own way.

    Returns what each found on the disk as it returned, or else what it raised.
    """
    queue = rig.course.database._writer._queue
    has_turn = [threading.Event() for _ in endings]

    def act(number):
        if number:
            has_turn[number - 1].wait()
        with rig.course.database.write("club") as connection:
            has_turn[number].set()
            ledger.open_purse(connection, str(number), "cut", 100, 0)
            while number + 1 < len(endings) and not queue:
                time.sleep(0.001)
            endings[number](connection)
        return owners_on_disk(rig)

    with ThreadPoolExecutor(len(endings)) as threads:
        acts = [threads.submit(act, number) for number in range(len(endings))]
    return [each.exception() or each.result() for each in acts]


def succeed(_):
    pass


def refuse(_):
    raise Refusal("No.")


def test_they_share_one_commit_and_none_returns_before_it(rig, engine):
    commits = []
    event.listen(engine, "commit", commits.append)
    assert in_a_queue(rig, succeed, succeed, succeed) == [["0", "1", "2"]] * 3
    assert len(commits) == 1


@pytest.mark.parametrize("refused", range(3))
def test_a_refusal_undoes_only_its_own_action(rig, engine, refused):
    outcomes = in_a_queue(rig, *(refuse if number == refused else succeed for number in range(3)))
    assert isinstance(outcomes.pop(refused), Refusal)
    assert outcomes == [[str(number) for number in range(3) if number != refused]] * 2


@pytest.mark.parametrize(
    ("fault", "told"), [(sqlite3.OperationalError, DatabaseUnusable), (SystemExit, SystemExit)]
)
def test_a_commit_that_fails_fails_them_all_even_the_refused(rig, engine, fault, told):
    def fail(_):
        raise fault

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(engine.dialect, "do_commit", fail)
        outcomes = in_a_queue(rig, succeed, refuse, succeed)
    assert [type(each) for each in outcomes] == [told] * 3
    assert in_a_queue(rig, succeed) == [["0"]]


def test_a_fault_that_undoes_the_transaction_fails_those_before_it_and_not_after(rig, engine):
    def fill_the_disk(connection):
        pages = connection.exec_driver_sql("PRAGMA page_count").scalar()
        connection.exec_driver_sql(f"PRAGMA max_page_count = {pages + 10}")
        connection.exec_driver_sql(
            "INSERT INTO console (owner, command, reply) VALUES ('', '', zeroblob(1000000))"
        )

    first, second, third = in_a_queue(rig, succeed, fill_the_disk, succeed)
    assert str(first) == str(second) == "The database can't be used: database or disk is full."
    assert third == ["2"]


def test_an_action_commits_itself_if_those_behind_it_give_up(rig):
    rig.course.database._writer._queue.add("gone")
    assert in_a_queue(rig, succeed) == [["0"]]


def test_a_turn_that_never_comes_is_a_locked_database(rig_with, monkeypatch):
    monkeypatch.setattr(database, "PATIENCE_S", 0)
    held = rig_with().course.database
    with held.write("club"), pytest.raises(DatabaseUnusable, match="locked"):
        held.check()
