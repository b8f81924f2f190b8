import plistlib
import subprocess
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner

from horses.cli.icon import icon


@pytest.fixture
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path / "home"))
    monkeypatch.delenv("XDG_DATA_HOME", raising=False)
    return tmp_path / "home"


def run(*flags, **variables):
    return CliRunner().invoke(icon, flags, env=variables)


def files_in(folder):
    return [path for path in folder.rglob("*") if path.is_file()]


def test_the_menu_entry_quotes_an_awkward_path(home, monkeypatch):
    monkeypatch.setattr(sys, "executable", '/Zoë\'s "$5" 100%/a\\b`/python')
    assert run().exit_code == 0
    entry = home / ".local/share/applications/horses.desktop"
    fields = dict(line.split("=", 1) for line in entry.read_text("utf-8").splitlines()[1:])
    assert fields["Exec"] == (
        r"""env "/Zoë's \\"\\$5\\" 100%%/a\\\\b\\`/python" -P -m horses.desktop"""
    )
    assert Path(fields["Icon"]).read_text().startswith("<svg")


def test_the_mac_app_starts_this_python(home, tmp_path, monkeypatch):
    python = tmp_path / "Zoë's $5 python"
    python.write_text(f'#!/bin/sh\necho "$@" > {tmp_path}/started\n')
    python.chmod(0o755)
    subprocess.run(["mkfifo", tmp_path / "started"], check=True)
    monkeypatch.setattr(sys, "executable", str(python))
    monkeypatch.setattr(sys, "platform", "darwin")
    assert run().exit_code == 0
    contents = home / "Applications/Horses.app/Contents"
    name = plistlib.loads((contents / "Info.plist").read_bytes())["CFBundleExecutable"]
    # The stand-in can't end until it is read from, so this shows that the app doesn't wait for it.
    subprocess.run([contents / "MacOS" / name], check=True, timeout=60)
    started = subprocess.check_output(["cat", tmp_path / "started"], timeout=60)
    assert started == b"-P -m horses.desktop\n"


@pytest.mark.parametrize("platform", ["linux", "darwin"])
def test_it_can_be_added_twice_and_removed_twice(home, monkeypatch, platform):
    run("--remove")  # which imports what it needs, while the platform is still this one
    monkeypatch.setattr(sys, "platform", platform)
    assert [run().exit_code, run().exit_code] == [0, 0]
    assert files_in(home)
    assert run("--remove").output.startswith("Removed")
    assert not files_in(home)
    assert run("--remove").output.startswith("There is no icon")


def test_it_says_that_the_terminals_settings_are_left_behind(home):
    assert "HORSES_DATA_DIR" in run(HORSES_DATA_DIR="/elsewhere").stderr


def test_a_folder_that_cant_be_written_is_one_line(home):
    home.touch()
    result = run()
    assert (result.exit_code, result.output.count("\n")) == (1, 1)
    assert "can't be changed" in result.output
