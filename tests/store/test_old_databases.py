"""Every database that a release wrote opens whole. tools/keep_format.py writes these files."""

import shutil
import sqlite3
from contextlib import closing
from functools import partial

import pytest
from click.testing import CliRunner

from horses.cli import main
from horses.engine import receipt
from horses.play.audit import audit
from horses.store import formats
from horses.web import create_app
from tests.player import Player
from tests.rig import CASES, Rig

KEPT = [
    "SELECT id, balance_cents, debt_cents FROM purses ORDER BY id",
    "SELECT ticket, race_id, kind, picks, stake_cents FROM bets ORDER BY ticket",
    "SELECT id, purse_id, reason, amount_cents FROM ledger ORDER BY id",
    "SELECT id, state, server_seed, client_seed FROM races ORDER BY id",
    "SELECT code, name, player FROM guests ORDER BY id",
]


def test_this_format_has_its_file(rig):
    ((version,),) = rig.sql("SELECT version_num FROM alembic_version")
    assert (CASES / f"format-{version}.db").exists()


@pytest.mark.parametrize("kept", sorted(CASES.glob("format-*.db")), ids=lambda path: path.stem)
def test_it_opens_audits_and_plays_on(tmp_path, kept):
    shutil.copy(kept, tmp_path / "horses.db")
    with closing(sqlite3.connect(tmp_path / "horses.db")) as raw:
        before = [raw.execute(query).fetchall() for query in KEPT]
    with closing(Rig(tmp_path)) as rig:
        assert [rig.sql(query) for query in KEPT] == before
        states = rig.sql("SELECT DISTINCT state, closes_ms IS NOT NULL FROM races")
        assert set(states) == {
            ("open", 0),
            ("open", 1),
            ("running", 1),
            ("settled", 1),
            ("called off", 0),
        }
        assert audit(rig.course).faults == []

        rig.wait(3600)
        visitor = Player(create_app(rig.course))
        for race, state in rig.sql("SELECT id, state FROM races"):
            assert visitor.get(f"/races/{race}").status == 200
            if state in ("running", "settled"):
                saved = visitor.get(f"/races/{race}/receipt.json").response.data
                assert receipt.first_difference(receipt.read(saved)) is None
        for (code,) in rig.sql("SELECT code FROM nights"):
            assert visitor.get(f"/nights/{code}/screen").status == 200
        assert audit(rig.course).faults == []


@pytest.fixture
def first_format(rig_with, new_database, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(formats, "upgrade", partial(formats.upgrade, to="0001"))
        return rig_with(database_url=new_database())


@pytest.mark.both_databases
def test_visits_and_nights_from_format_0001_end_when_they_should(first_format):
    rig, day_ms = first_format, 86_400_000
    rig.sql("INSERT INTO visitors VALUES ('me', 'cut', 1000)")
    rig.sql("INSERT INTO nights VALUES ('CODE', '', '', '{}', '[]', 0, false, false, 2000)")
    rig.restart()
    assert rig.sql("SELECT * FROM visitors ORDER BY until_ms") == [
        ("me", "cut", 1000 + 30 * day_ms),
        ("CODE", "night", 2000 + 365 * day_ms),
    ]


@pytest.mark.both_databases
def test_an_audit_checks_an_older_database_and_leaves_it_as_it_was(first_format):
    rig = first_format
    rig.sql("INSERT INTO purses VALUES (1, 'me', 'cut', 500, 0)")
    env = {"HORSES_DATABASE_URL": rig.settings.find_database()}
    run = CliRunner(env=env).invoke(main, ["audit"])
    assert (run.exit_code, "Purse 1 holds $5" in run.output) == (1, True)
    assert rig.sql("SELECT version_num FROM alembic_version") == [("0001",)]
    assert rig.sql("SELECT since_ms FROM visitors") == []
