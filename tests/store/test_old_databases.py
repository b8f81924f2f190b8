"""Every database that a release wrote opens whole. tools/keep_format.py writes these files."""

import shutil
import sqlite3
from contextlib import closing

import pytest

from horses.engine import receipt
from horses.play.audit import audit
from horses.store import database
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


@pytest.mark.both_databases
def test_a_visit_from_format_0001_still_ends_after_30_days(tmp_path, new_database, monkeypatch):
    url, upgrade = new_database(), database.command.upgrade
    with monkeypatch.context() as patch:
        patch.setattr(database.command, "upgrade", lambda config, _: upgrade(config, "0001"))
        rig = Rig(tmp_path, database_url=url)
    with closing(rig):
        rig.sql("INSERT INTO visitors (owner, game, since_ms) VALUES ('me', 'cut', 1000)")
        rig.restart()
        assert rig.sql("SELECT * FROM visitors") == [("me", "cut", 1000 + 30 * 86_400_000)]
