"""An upgrade keeps a copy, and never happens under a server that is still running."""

import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing

import psycopg
import pytest

from horses.store import files, formats
from horses.store.database import Database
from tests.support.faults import refusal_to_start
from tests.support.rig import CASES, Rig
from tests.test_processes import FOUR_AT_ONCE
from tools.live import environment

# All that an idle server of any release does with the file.
IDLE_SERVER = """
import sqlite3, sys
database = sqlite3.connect(sys.argv[1])
database.execute("PRAGMA journal_mode = WAL")
database.execute("INSERT INTO visitors VALUES ('latest', 'cut', 1)")
database.commit()
print(flush=True)
input()
"""


@pytest.fixture
def path(tmp_path):
    (tmp_path / "data").mkdir()
    (tmp_path / "data/secret_key").write_text("k" * 32)
    return shutil.copyfile(CASES / "format-0007.db", tmp_path / "data/horses.db")


def contents(path):
    with closing(sqlite3.connect(path)) as database:
        return list(database.iterdump())


def backups(path):
    return [each for each in path.parent.iterdir() if "before-upgrade" in each.name]


def test_there_is_one_private_copy_of_how_it_was_and_the_log_names_it(path, caplog):
    before = contents(path)
    for _ in range(2):
        Rig(path.parent).close()
    (backup,) = backups(path)
    assert contents(backup) == before != contents(path)
    assert (backup.stat().st_mode & 0o077, str(backup) in caplog.text) == (0, True)


def test_a_new_database_needs_no_copy(rig):
    assert backups(rig.settings.data_dir / "horses.db") == []


def test_it_waits_for_an_older_server_to_be_stopped_and_copies_what_that_left(path, tmp_path):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", IDLE_SERVER, path], **pipes) as older:
        older.stdout.readline()
        before = contents(path)
        assert "an older Horses is still serving it" in refusal_to_start(tmp_path)
        assert (contents(path), backups(path)) == (before, [])
        older.kill()
    assert files.size_of(files.log_of(path))
    Rig(path.parent).close()
    assert [contents(backup) for backup in backups(path)] == [before]


@pytest.mark.parametrize("name", ["", "horses 0007"])
def test_on_postgresql_it_waits_for_an_older_server_but_not_for_a_tool(tmp_path, postgres, name):
    url = postgres.new_database()
    with closing(Database(url)) as database, database.write("test") as connection:
        formats.upgrade(connection, "0007")
    with psycopg.connect(url, application_name="psql"):
        with psycopg.connect(url, application_name=name):
            assert "an older Horses" in refusal_to_start(tmp_path, HORSES_DATABASE_URL=url)
        with closing(Rig(tmp_path, database_url=url)) as rig:
            assert rig.sql("SELECT * FROM alembic_version") == [(formats.known()[0],)]


def test_many_may_start_on_an_older_database_at_once(path):
    env = environment(path.parent)
    run = subprocess.run([sys.executable, "-c", FOUR_AT_ONCE], env=env, capture_output=True)
    assert (run.stdout, len(backups(path))) == (b"[0, 0, 0, 0]\n", 1)


@pytest.mark.parametrize(("module", "step"), [(files, "save"), (formats, "upgrade")])
def test_a_disk_that_fills_leaves_it_as_it_was(path, tmp_path, monkeypatch, module, step):
    def fill(*_):
        raise OSError(28, "No space left on device")

    before = contents(path)
    monkeypatch.setattr(module, step, fill)
    assert "No space left" in refusal_to_start(tmp_path)
    assert (contents(path), backups(path)) == (before, [])
