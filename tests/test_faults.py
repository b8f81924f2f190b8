"""When the machine lets us down: one clear message, and nothing lost."""

import socket
import sqlite3
from contextlib import closing

import pytest

from horses.store import database
from horses.web import create_app
from tests.support.faults import assert_recovered, refusal_to_start
from tests.support.player import Player
from tests.support.rig import Rig


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"HORSES_PACE": "quick"}, "HORSES_PACE"),
        ({"HORSES_PUBLIC_URL": "https://club.example/horses"}, "no path"),
        ({"HORSES_DATABASE_URL": "postgresql://localhost:port/horses"}, "not a valid URL"),
    ],
)
def test_a_bad_setting(tmp_path, settings, cause):
    assert cause in refusal_to_start(tmp_path, **settings)


def test_a_data_folder_that_cannot_be_written(tmp_path):
    (tmp_path / "data").touch()
    assert "HORSES_DATA_DIR" in refusal_to_start(tmp_path)


def test_a_file_that_is_no_database_is_left_alone(tmp_path):
    (path := tmp_path / "notes.txt").write_text("not horses " * 100)
    assert "not a database" in refusal_to_start(tmp_path, HORSES_DATABASE_URL=f"sqlite:///{path}")
    assert path.read_text() == "not horses " * 100


def test_a_database_that_can_only_be_read(rig, tmp_path):
    url = f"sqlite:///file:{rig.settings.data_dir}/horses.db?mode=ro&uri=true"
    assert "readonly" in refusal_to_start(tmp_path, HORSES_DATABASE_URL=url)


def test_a_database_from_a_newer_version(rig, tmp_path):
    rig.sql("UPDATE alembic_version SET version_num = '9999'")
    assert "newer version" in refusal_to_start(tmp_path)


def test_an_unreachable_database_is_named_without_its_password(tmp_path):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        url = f"postgresql://horses:hay@127.0.0.1:{deaf.getsockname()[1]}/horses"
        line = refusal_to_start(tmp_path, HORSES_DATABASE_URL=url)
    assert ("can't be used" in line, "hay" in line) == (True, False)


def assert_held_up(player, form):
    page = player.send(form)
    assert (page.status, page.text("h1")) == (503, "Racing is held up")
    assert player.get("/healthz").status == 503


def test_a_locked_database(rig_with, monkeypatch):
    monkeypatch.setattr(database, "PATIENCE_S", 0)
    rig = rig_with()
    player = Player(create_app(rig.services))
    form = player.get("/cut").form("bet")
    with closing(sqlite3.connect(rig.settings.data_dir / "horses.db")) as other:
        other.execute("BEGIN IMMEDIATE")
        assert_held_up(player, form)
    assert_recovered(rig, player, form)


def test_a_disk_that_fills_as_a_bet_is_committed(rig, player):
    def full(_):
        raise sqlite3.OperationalError("database or disk is full")

    form = player.get("/cut").form("bet")
    with rig.services.database.read() as connection:
        dialect = connection.dialect
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(dialect, "do_commit", full)
        assert_held_up(player, form)
    assert rig.sql("SELECT * FROM bets") == []
    assert_recovered(rig, player, form)


def test_a_database_that_restarts_is_reconnected_to(tmp_path, postgres):
    with closing(Rig(tmp_path, database_url=postgres.new_database())) as rig:
        player = Player(create_app(rig.services))
        form = player.get("/cut").form("bet")
        postgres.stop()
        postgres.start()
        assert player.get("/cut").status == 200
        postgres.stop()
        try:
            assert_held_up(player, form)
        finally:
            postgres.start()
        assert_recovered(rig, player, form)


@pytest.mark.both_databases
@pytest.mark.parametrize("path", ["/cut", "/races/{}", "/races/{}/frame"])
def test_a_fault_in_the_schema_is_a_bug_and_not_a_delay(rig, player, caplog, path):
    race = player.bet().race
    rig.sql("ALTER TABLE races RENAME COLUMN pace TO speed")
    page = player.get(path.format(race))
    assert (page.status, page.text("h1")) == (500, "Stewards' inquiry")
    assert ("Traceback" in caplog.text, "races.pace" in caplog.text) == (True, True)


def test_a_role_that_may_not_write_is_one_clear_message(tmp_path, postgres):
    url = postgres.new_database()
    with closing(Rig(tmp_path, database_url=url)) as rig:
        rig.sql("CREATE ROLE onlooker LOGIN")
    url = url.replace("horses@", "onlooker@")
    assert "permission denied" in refusal_to_start(tmp_path, HORSES_DATABASE_URL=url)
