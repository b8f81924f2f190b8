"""horses.db under ordinary handling: copied, swapped, emptied, or parted from its key."""

import asyncio
import os
import shutil
import sqlite3
import subprocess
import time
from contextlib import closing

import pytest
from click.testing import CliRunner

from horses import server
from horses.cli import main
from horses.play.audit import audit
from horses.settings import SettingError
from horses.store import files, keeper
from horses.store.database import DatabaseReplaced
from horses.web import create_app
from tests.support.faults import refusal_to_start
from tests.support.player import Page, Player
from tests.support.rig import CASES, Rig
from tools.browser import Browser
from tools.live import HORSES, free_port, running


def copy(source, target):
    """In another process, since closing the file in this one would drop SQLite's locks."""
    subprocess.run(["cp", source, target], check=True)
    return target


def bets_in(path):
    with closing(sqlite3.connect(copy(path, path.parent.parent / "looked-at.db"))) as database:
        return database.execute("SELECT COUNT(*) FROM bets").fetchone()[0]


def eventually(is_so):
    return any(is_so() or time.sleep(0.05) for _ in range(600))


def horses(folder, *words):
    return CliRunner(env={"HORSES_DATA_DIR": str(folder)}).invoke(main, words)


@pytest.fixture(autouse=True)
def quick_rounds(monkeypatch):
    monkeypatch.setattr(keeper, "PAUSES_S", (0.02, 0.02))


@pytest.fixture
def path(rig):
    return rig.settings.data_dir / "horses.db"


def test_a_plain_copy_soon_has_everything(player, path):
    player.bet()
    assert eventually(lambda: not files.size_of(files.log_of(path)))
    assert bets_in(path) == 1


def test_a_reader_delays_that_but_never_a_bet(rig, app, path):
    with rig.services.database.read() as connection:
        connection.exec_driver_sql("SELECT * FROM bets")
        for _ in range(5):
            assert Player(app).bet().status == 200
    assert eventually(lambda: not files.size_of(files.log_of(path)))
    assert bets_in(path) == 5


def test_other_processes_and_programs_that_use_it_raise_no_alarm(rig, app, path):
    with closing(Rig(path.parent)) as sibling:
        apps = app, create_app(sibling.services)
        for number in range(20):
            assert Player(apps[number % 2]).bet().status == 200
            os.utime(path)
        with closing(sqlite3.connect(path)) as tool:
            tool.executescript("VACUUM; PRAGMA wal_checkpoint(TRUNCATE)")
        assert [Player(each).get("/healthz").status for each in apps] == [200, 200]


SWAPS = {
    "renamed over": lambda path, older: older.replace(path),
    "removed": lambda path, _: path.unlink(),
    "its log removed": lambda path, _: files.log_of(path).unlink(),
    "its folder removed": lambda path, _: path.parent.rename(path.parent.with_name("bin")),
    "copied over": lambda path, older: copy(older, path),
    "filled with text": lambda path, _: copy(__file__, path),
    "emptied": lambda path, _: os.truncate(path, 0),
}


@pytest.mark.parametrize("swap", SWAPS)
def test_a_swap_stops_play_says_why_and_keeps_what_was_written(
    rig, app, player, path, tmp_path, caplog, swap
):
    rig.restart()
    older = copy(path, tmp_path / "older.db")
    player = Player(app := create_app(rig.services))
    player.bet()
    form = (late := Player(app)).get("/cut").form("bet")
    if swap in ("copied over", "filled with text", "emptied"):
        rig.restart()  # which mirrors it, as a few seconds would
        late.client.application = create_app(rig.services)
    SWAPS[swap](path, older)

    for page in late.send(form), late.get("/cut"), late.get("/healthz"):
        assert (page.status, page.text("h1")) == (503, "Racing has stopped")
        assert "rename horses-rescued.db to horses.db" in page.text("h1 + p")
        assert str(tmp_path) not in page.html
        assert "terminal" in page.text("main")
    assert str(path.parent) in caplog.text
    assert caplog.text.count("horses.db was replaced or removed") == 1
    assert files.rescue_of(path).stat().st_mode & 0o077 == 0
    rig.close()
    if swap in ("renamed over", "copied over"):
        assert (bets_in(path), files.size_of(files.log_of(path))) == (0, 0)

    assert "rename it to horses.db" in refusal_to_start(tmp_path)
    files.rescue_of(path).replace(path)
    rig.restart()
    assert (rig.sql("SELECT stake_cents FROM bets"), audit(rig.services).faults) == ([(1000,)], [])


@pytest.mark.parametrize("was_checkpointed", [False, True])
def test_writes_that_the_mirror_lacks_are_rescued_from_the_log(
    rig, path, tmp_path, monkeypatch, was_checkpointed
):
    """Unless some have already left it, since a log with a gap would make nonsense of the file."""
    monkeypatch.setattr(keeper, "PAUSES_S", (600, 600))
    older = copy(path, tmp_path / "older.db")
    Player(create_app(rig.services)).bet()
    rig.restart()
    app = create_app(rig.services)
    Player(app).bet()
    if was_checkpointed:
        rig.services.database.checkpoint()
    Player(app).bet()
    copy(older, path)
    assert Player(app).get("/healthz").status == 503
    rig.close()
    files.rescue_of(path).replace(path)
    rig.restart()
    assert (bets_in(path), audit(rig.services).faults) == (1 if was_checkpointed else 3, [])


def test_a_copy_that_has_been_played_on_elsewhere_is_noticed_too(rig, player, path, tmp_path):
    player.bet()
    with closing(Rig(tmp_path / "elsewhere")) as elsewhere:
        Player(create_app(elsewhere.services)).buy_lines(7)
    rig.restart()
    copy(tmp_path / "elsewhere/horses.db", path)
    assert eventually(files.rescue_of(path).exists)
    assert bets_in(files.rescue_of(path)) == 1


def test_a_file_too_large_to_mirror_promises_no_rescue(rig, path, monkeypatch):
    monkeypatch.setattr(keeper, "LARGEST_MIRRORED_BYTES", 1)
    rig.restart()
    os.truncate(path, 0)
    with pytest.raises(DatabaseReplaced, match="restore the latest backup"):
        rig.services.database.check()
    assert not files.rescue_of(path).exists()


def test_a_write_that_is_under_way_is_not_taken(rig, path):
    def write():
        with rig.services.database.write("test") as connection:
            connection.exec_driver_sql("INSERT INTO visitors VALUES ('me', 'cut', 1)")
            path.unlink()

    with pytest.raises(DatabaseReplaced):
        write()
    with closing(sqlite3.connect(files.rescue_of(path))) as rescued:
        assert rescued.execute("SELECT * FROM visitors").fetchall() == []


def test_a_rescue_that_fails_says_so_and_is_tried_again(player, path):
    player.bet()
    (obstacle := files.rescue_of(path).with_suffix(".part")).mkdir()
    path.unlink()
    assert "can't be saved yet" in player.get("/cut").text()
    obstacle.rmdir()
    assert eventually(files.rescue_of(path).exists)
    assert bets_in(files.rescue_of(path)) == 1


@pytest.mark.parametrize(
    ("shown", "back"), [("/cut?a=1", "/cut?a=1"), ("//elsewhere", "/elsewhere")]
)
def test_an_open_page_is_told_why_and_asks_for_itself_again(player, path, shown, back):
    action, fields = player.get("/cut").form("bet")
    path.unlink()
    headers = {"HX-Request": "true", "HX-Current-URL": f"http://localhost{shown}"}
    page = Page(player.client.post(action, data=fields, headers=headers))
    assert (page.status, page.attribute("hx-get")) == (409, back)
    assert page.text(".label") == player.get("/cut").text(".label") == "Error 503"


def test_several_workers_keep_the_file_whole_and_leave_one_rescue(tmp_path):
    async def bet():
        with closing(Browser(port)) as browser:
            await browser.press("/cut", "bet", stake=1, odds=1)

    port, path = free_port(), tmp_path / "data/horses.db"
    path.parent.mkdir()
    with running(path.parent, port, [*HORSES, "--workers", "2"]):
        older = copy(path, tmp_path / "older.db")
        for _ in range(6):
            asyncio.run(bet())
        assert eventually(lambda: not files.size_of(files.log_of(path)))
        assert bets_in(path) == 6
        asyncio.run(bet())
        older.replace(path)
    assert {each.name: bets_in(each) for each in path.parent.glob("*.db")} == {
        "horses.db": 0,
        "horses-rescued.db": 7,
    }


def assert_refused(tmp_path, words):
    for command in "audit", "nights":
        assert words in refusal_to_start(tmp_path)
        run = horses(tmp_path / "data", command)
        assert (run.exit_code, words in run.output) == (1, True)


@pytest.mark.parametrize("script", ["", "PRAGMA journal_mode = WAL"], ids=["bytes", "tables"])
def test_an_empty_database_is_neither_served_nor_passed(tmp_path, script):
    (path := tmp_path / "data/horses.db").parent.mkdir()
    with closing(sqlite3.connect(path)) as database:
        database.execute(script)
    assert_refused(tmp_path, f"{path} is empty")
    path.unlink()
    Rig(path.parent).close()


@pytest.mark.parametrize(
    "spoil",
    [
        lambda whole: whole[: len(whole) // 2],
        lambda whole: whole[:50],
        lambda whole: whole[:-8192] + bytes(8192),  # some copiers set the room aside first
    ],
    ids=["half", "a scrap", "blank at the end"],
)
def test_a_half_copied_database_is_named_and_left_alone(tmp_path, spoil):
    (path := tmp_path / "data/horses.db").parent.mkdir()
    with closing(sqlite3.connect(shutil.copyfile(CASES / "format-0008.db", path))) as database:
        database.execute("PRAGMA journal_mode = WAL")
    path.write_bytes(spoilt := spoil(path.read_bytes()))
    assert_refused(tmp_path, f"{path} is damaged")
    assert "Put the whole file back" in refusal_to_start(tmp_path)
    assert path.read_bytes() == spoilt


def test_reading_a_folder_with_no_database_makes_none(tmp_path):
    assert [horses(tmp_path, command).exit_code for command in ("audit", "nights")] == [0, 0]
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize("lose", [os.unlink, lambda key: key.write_text("")], ids=["gone", "empty"])
def test_players_are_not_served_without_their_key(rig, player, tmp_path, monkeypatch, lose):
    player.bet()
    lose(rig.settings.key_file)
    for _ in range(2):
        assert "secret_key is missing or empty" in refusal_to_start(tmp_path)
    monkeypatch.setenv("HORSES_DATA_DIR", str(rig.settings.data_dir))
    with pytest.raises(SettingError, match="missing or empty"):
        create_app()

    monkeypatch.setattr(server, "serve", lambda *_: None)
    keys = set()
    for _ in range(2):
        assert horses(rig.settings.data_dir, "--new-key", "--port", free_port()).exit_code == 0
        keys.add(rig.settings.key_file.read_text())
    assert [len(key) for key in keys] == [64]


def test_a_copy_with_no_key_can_be_read(rig, player, path, tmp_path):
    player.bet()
    rig.close()
    (folder := tmp_path / "copy").mkdir()
    shutil.copy(path, folder)
    assert "The books balance. Purses: 1" in horses(folder, "audit").output
    assert horses(folder, "nights").exit_code == 0
    assert [each.name for each in folder.iterdir()] == ["horses.db"]
