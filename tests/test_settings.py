import os
from concurrent.futures import ThreadPoolExecutor

import pytest

from horses.settings import SettingError, Settings
from horses.web import create_app
from tests.support.player import Player


def test_case_and_spaces_do_not_matter():
    settings = Settings.from_environment({"HORSES_FIELD": " Array ", "HORSES_PACE": "0.5 "})
    assert (settings.field, settings.pace) == ("array", 0.5)


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("PACE", "fast"),
        ("PACE", "-1"),
        ("PACE", "nan"),
        ("FIELD", "tree"),
        ("PUBLIC_URL", "horses.example"),
        ("DATABASE_URL", "mysql://x"),
    ],
)
def test_a_bad_setting_is_named(name, value):
    with pytest.raises(SettingError, match=f"HORSES_{name}"):
        Settings.from_environment({f"HORSES_{name}": value})


def test_each_data_folder_gets_a_secret_of_its_own_and_keeps_it(tmp_path):
    first, again, other = (Settings(tmp_path / name).find_secret_key() for name in "aab")
    assert first == again != other
    assert len(first) == 64


def test_those_who_start_together_get_one_secret_on_a_disk_with_no_hard_links(
    tmp_path, monkeypatch
):
    monkeypatch.delattr(os, "link")
    with ThreadPoolExecutor(8) as pool:
        (key,) = set(pool.map(Settings.find_secret_key, [Settings(tmp_path)] * 8))
    assert key == (tmp_path / "secret_key").read_text()


@pytest.mark.skipif(os.name != "posix", reason="file modes are POSIX's")
def test_the_data_is_readable_by_its_owner_only(rig_with):
    rig = rig_with()
    Player(create_app(rig.services)).bet()
    paths = [rig.settings.data_dir, *rig.settings.data_dir.iterdir()]
    assert {"horses.db", "horses.db-wal", "secret_key"} <= {path.name for path in paths}
    assert {path.stat().st_mode & 0o077 for path in paths} == {0}
