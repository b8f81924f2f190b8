"""SQLite on other people's machines."""

import sqlite3
from contextlib import closing

import pytest

from tests.support.faults import refusal_to_start
from tests.support.rig import Rig


@pytest.mark.parametrize("name", ["what?", "a%20b", "100%", "a?mode=ro", "#1 me@home: Zoë's"])
def test_the_database_is_in_the_data_folder_whatever_that_is_called(tmp_path, name):
    with closing(Rig(tmp_path / name)) as rig:
        assert rig.sql("PRAGMA database_list")[0].file == str(tmp_path / name / "horses.db")
    assert [path.name for path in tmp_path.iterdir()] == [name]


def test_a_database_that_the_first_release_put_outside_its_folder_is_not_passed_over(tmp_path):
    folder, stray = tmp_path / "what?", tmp_path / "what"
    Rig(folder, database_url=f"sqlite:///{folder}/horses.db").close()
    line = refusal_to_start(tmp_path, HORSES_DATA_DIR=str(folder))
    assert f"at {stray}. Move it to {folder / 'horses.db'}" in line
    stray.replace(folder / "horses.db")
    Rig(folder).close()


def test_a_version_that_could_take_no_bet_is_refused_at_the_start(tmp_path, monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 34, 1))
    monkeypatch.setattr(sqlite3, "sqlite_version", "3.34.1")
    assert "SQLite 3.35 or later, and this Python has 3.34.1" in refusal_to_start(tmp_path)


def test_a_commit_goes_all_the_way_to_the_disk(rig):
    assert (rig.sql("PRAGMA synchronous"), rig.sql("PRAGMA fullfsync")) == ([(2,)], [(1,)])
