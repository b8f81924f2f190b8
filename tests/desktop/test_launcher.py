"""The icon's decisions, with the server's start run in this process and its serving left out."""

import logging
import socket
from contextlib import closing, redirect_stderr
from io import StringIO

import pytest

from horses import installation, server
from horses.desktop import dialogs, launcher, process
from horses.play.backups import latest
from horses.settings import Settings
from horses.web import create_app
from tests.support.rig import Rig
from tests.support.room import Room
from tools.live import free_port


class Desktop:
    """`said` has every message and question, and `served` the port of each start that worked."""

    def __init__(self, folder):
        self.settings = Settings(folder)
        self.database = folder / "horses.db"
        self.said, self.served, self.answers = [], [], []

    def click(self, *answers):
        self.said, self.served, self.answers = [], [], list(answers)
        launcher.launch()
        assert not self.answers
        for words in self.said:
            assert not any(each in words for each in ("HORSES_", " --", "`"))

    def ask(self, question):
        self.said.append(question)
        return self.answers.pop(0)

    def open_a_night(self):
        """Gives how many there now are."""
        with closing(Rig(self.settings.data_dir)) as rig:
            Room(create_app(rig.services))
            return rig.sql("SELECT COUNT(*) FROM nights")[0][0]


class StartOnly:
    def __init__(self, port, is_new_key):
        self._ending = None
        try:
            with redirect_stderr(StringIO()) as printed:
                process.serve(port, is_new_key)
        except SystemExit as leaving:
            self._ending = process.Ending(leaving.code, printed.getvalue().splitlines()[-1])

    def has_ended(self):
        return True

    def wait(self):
        return self._ending

    def close(self):
        pass


@pytest.fixture
def desktop(tmp_path, monkeypatch):
    desktop = Desktop(tmp_path / "data")
    installation.prefer(desktop.settings, icon_port=free_port())
    monkeypatch.setenv("HORSES_DATA_DIR", str(desktop.settings.data_dir))
    monkeypatch.setattr(launcher, "Server", StartOnly)
    monkeypatch.setattr(server, "serve", lambda control, *_: desktop.served.append(control.port))
    monkeypatch.setattr(dialogs, "tell", lambda message: desktop.said.append(message))
    monkeypatch.setattr(dialogs, "ask", desktop.ask)
    monkeypatch.setattr(logging, "basicConfig", lambda handlers, **_: handlers[0].close())
    return desktop


@pytest.fixture
def backed_up(desktop):
    """With two nights, of which the backup has one."""
    desktop.click()
    desktop.open_a_night()
    desktop.click()
    assert latest(desktop.settings)
    assert desktop.open_a_night() == 2
    return desktop


def test_it_keeps_its_port_until_that_is_taken_and_then_keeps_the_next(desktop, monkeypatch):
    first = installation.preferences(desktop.settings).icon_port
    desktop.click()
    assert desktop.served == [first]
    with socket.create_server(("127.0.0.1", first)):
        monkeypatch.setattr(launcher, "_OTHER_PORTS", [first, second := free_port()])
        desktop.click()
    assert (desktop.served, desktop.said) == ([second], [])
    desktop.click()
    assert desktop.served == [second]


def test_a_port_that_phones_couldnt_use_counts_as_taken():
    with socket.create_server(("127.0.0.2", 0)) as other:
        assert not launcher._is_free(other.getsockname()[1])


def test_with_no_port_free_it_says_so(desktop, monkeypatch):
    monkeypatch.setattr(launcher, "_OTHER_PORTS", [])
    with socket.create_server(("127.0.0.1", installation.preferences(desktop.settings).icon_port)):
        desktop.click()
    assert "already in use" in desktop.said[0]


@pytest.mark.parametrize("blocked", ["horses.log", "horses.lock"])
def test_a_folder_that_cant_be_written_is_named(desktop, blocked):
    (desktop.settings.data_dir / blocked).mkdir()
    desktop.click()
    assert f"{desktop.settings.data_dir} " in desktop.said[0]
    assert not desktop.served


def test_with_no_browser_it_says_where_to_go(desktop, monkeypatch):
    monkeypatch.setattr(installation, "answers", lambda site: True)
    monkeypatch.setattr("webbrowser.open", lambda link: False)
    with installation.serving(desktop.settings, "http://127.0.0.1:9"):
        desktop.click()
    assert installation.manage_link(desktop.settings, "http://127.0.0.1:9") in desktop.said[0]
    assert not desktop.served


def test_a_server_that_never_answers_is_reported(desktop, monkeypatch):
    monkeypatch.setattr(launcher, "PATIENCE_S", 0)
    with installation.serving(desktop.settings, f"http://127.0.0.1:{free_port()}"):
        desktop.click()
    assert "isn't answering" in desktop.said[0]


@pytest.mark.parametrize("contents", [b"", b"Not a database." * 1000], ids=["empty", "damaged"])
def test_a_yes_goes_back_to_the_backup(backed_up, contents):
    backed_up.database.write_bytes(contents)
    backed_up.click(True)
    assert "Go back to the backup of" in backed_up.said[0]
    assert backed_up.served
    assert backed_up.open_a_night() == 2


def test_saying_no_changes_nothing(backed_up):
    backed_up.database.write_bytes(b"Damaged.")
    backed_up.click(False, False)
    assert not backed_up.served
    assert backed_up.database.read_bytes() == b"Damaged."


def test_if_the_backup_is_damaged_too_it_can_start_afresh(backed_up):
    backed_up.database.write_bytes(b"Damaged.")
    latest(backed_up.settings).path.write_bytes(b"PK")
    backed_up.click(True, True)
    assert "That backup is damaged" in backed_up.said[1]
    assert backed_up.served
    assert backed_up.open_a_night() == 1
    (kept,) = backed_up.settings.data_dir.glob("damaged-*/horses.db")
    assert kept.read_bytes() == b"Damaged."


def test_a_missing_key_comes_back_from_the_backup_with_nothing_lost(backed_up):
    key = backed_up.settings.saved_secret_key()
    backed_up.settings.key_file.unlink()
    backed_up.click(True)
    assert backed_up.served
    assert (backed_up.settings.saved_secret_key(), backed_up.open_a_night()) == (key, 3)


def test_a_wrong_key_can_be_mended_by_the_backup(backed_up):
    key = backed_up.settings.saved_secret_key()
    backed_up.settings.key_file.write_text("w" * 32)
    backed_up.click(True)
    assert backed_up.served
    assert (backed_up.settings.saved_secret_key(), backed_up.open_a_night()) == (key, 2)


def test_with_no_backup_a_lost_key_can_be_replaced(desktop):
    desktop.click()
    desktop.open_a_night()
    desktop.settings.key_file.unlink()
    desktop.click(True)
    assert "new key" in desktop.said[0]
    assert desktop.served
    assert desktop.open_a_night() == 2


def test_data_from_a_newer_horses_is_never_offered_for_replacing(backed_up):
    with closing(Rig(backed_up.settings.data_dir)) as rig:
        rig.sql("UPDATE alembic_version SET version_num = '9999'")
    backed_up.click()
    assert "newer version" in backed_up.said[0]
