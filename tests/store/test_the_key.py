"""A database is served only with the key that signed its players' cookies."""

import shutil
import sqlite3
from contextlib import closing
from functools import partial

import pytest
from click.testing import CliRunner

from horses import server
from horses.cli import main
from horses.settings import SettingError
from horses.store import formats
from horses.web import create_app
from tests.support.faults import refusal_to_start
from tests.support.player import Player
from tests.support.rig import CASES, Rig
from tools.live import free_port

OURS, OTHER = "k" * 32, "x" * 32


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("HORSES_DATA_DIR", str(tmp_path / "data"))
    monkeypatch.setattr(server, "serve", lambda *_: None)
    (tmp_path / "data").mkdir()
    return tmp_path / "data"


def starts(*flags, **env):
    return CliRunner(env=env).invoke(main, [*flags, "--port", str(free_port())]).exit_code == 0


def bet(folder, **settings):
    with closing(Rig(folder, **settings)) as rig:
        Player(create_app(rig.services)).bet()


def test_a_database_that_is_moved_beside_another_key_waits_for_its_own(folder, tmp_path):
    old = tmp_path / "old laptop"
    assert starts(HORSES_DATA_DIR=str(old))
    bet(old)
    assert starts()
    shutil.copy(old / "horses.db", folder)
    for _ in range(2):
        line = refusal_to_start(tmp_path)
        assert f"{folder / 'secret_key'} is not the key" in line
        assert "horses --new-key" in line
    for entry in create_app, server.load_app:
        with pytest.raises(SettingError, match="is not the key"):
            entry()
    shutil.copy(old / "secret_key", folder)
    assert starts()
    assert (old / "secret_key").read_bytes() not in (folder / "horses.db").read_bytes()


@pytest.mark.both_databases
def test_a_key_is_changed_on_purpose_in_one_step(folder, tmp_path, new_database, monkeypatch):
    monkeypatch.setenv("HORSES_DATABASE_URL", url := new_database())
    assert starts(HORSES_SECRET_KEY=OTHER)
    assert starts(HORSES_SECRET_KEY=OURS), "with no players, any key will do"
    bet(folder, database_url=url, secret_key=OURS)
    assert "HORSES_SECRET_KEY is not the key" in refusal_to_start(tmp_path, HORSES_SECRET_KEY=OTHER)
    assert starts("--new-key", HORSES_SECRET_KEY=OTHER)
    assert starts(HORSES_SECRET_KEY=OTHER)
    assert not starts(HORSES_SECRET_KEY=OURS)


@pytest.mark.parametrize("version", ["0001", "0008"])
def test_a_released_database_is_left_alone_until_it_has_a_key_and_then_keeps_to_it(
    folder, tmp_path, version
):
    path = shutil.copyfile(CASES / f"format-{version}.db", folder / "horses.db")
    assert "secret_key is missing" in refusal_to_start(tmp_path)
    with pytest.raises(SettingError, match="secret_key is missing"):
        create_app()
    with closing(sqlite3.connect(path)) as database:
        assert database.execute("SELECT * FROM alembic_version").fetchall() == [(version,)]
    assert list(folder.glob("*.db")) == [path]
    assert starts(HORSES_SECRET_KEY=OURS)
    assert not starts(HORSES_SECRET_KEY=OTHER)


@pytest.mark.both_databases
def test_a_short_key_is_refused_before_an_upgrade(folder, tmp_path, new_database, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(formats, "upgrade", partial(formats.upgrade, to="0008"))
        rig = Rig(folder, database_url=(url := new_database()))
    rig.close()
    line = refusal_to_start(tmp_path, HORSES_DATABASE_URL=url, HORSES_SECRET_KEY="hunter2")
    assert "under 16 characters" in line
    with closing(rig), rig.services.database.read() as connection:
        assert formats.found(connection) == "0008"


def test_a_short_key_that_purses_depend_on_gets_a_warning(folder):
    bet(folder, secret_key="hunter2")
    run = CliRunner(env={"HORSES_SECRET_KEY": "hunter2"}).invoke(main, ["--port", str(free_port())])
    assert (run.exit_code, "parts every player" in run.stderr) == (0, True)


@pytest.mark.parametrize("setting", ["", OURS], ids=["from the folder", "from the environment"])
def test_a_rescue_puts_back_a_key_that_went_with_its_folder(folder, monkeypatch, setting):
    monkeypatch.setenv("HORSES_SECRET_KEY", setting)
    app = server.load_app()
    services = app.extensions["services"]
    with closing(services.database):
        (player := Player(app)).bet()
        shutil.rmtree(folder)
        assert "rename horses-rescued.db" in player.get("/cut").text()
    assert services.settings.key_file.exists() == (not setting)
    assert {each.stat().st_mode & 0o077 for each in folder.iterdir()} == {0}
    (folder / "horses-rescued.db").rename(folder / "horses.db")
    player.client.application = app = server.load_app()
    with closing(app.extensions["services"].database):
        assert len(player.download("/history.csv")) == 2


@pytest.mark.both_databases
def test_a_start_says_when_it_has_made_a_database(folder, new_database, caplog):
    (folder / "secret_key").write_text(OURS)
    url = new_database()
    for _ in range(2):
        assert starts(HORSES_DATABASE_URL=url)
    (line,) = caplog.messages
    assert "A new, empty database" in line
    assert ("HORSES_DATABASE_URL" if url else str(folder / "horses.db")) in line
