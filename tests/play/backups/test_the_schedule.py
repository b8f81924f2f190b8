import errno
import threading
from datetime import datetime

import pytest

from horses.play.backups import archive
from horses.play.backups.schedule import Schedule
from horses.play.backups.shelf import Occasion, Shelf
from horses.store import files
from horses.web import create_app
from tests.support.player import Player
from tests.support.room import Fundraiser, Room

HOUR_S, DAY_S = 3600, 24 * 3600


@pytest.fixture(autouse=True)
def _in_the_morning(rig):
    rig.now_ms = int(datetime(2027, 1, 15, 8).timestamp() * 1000)


def kept(rig, occasion=Occasion.DAILY, **how):
    """When each was made, oldest first, once any that is due has been."""
    Schedule(rig.services).catch_up(**how)
    return [f"{each.made:%d %H:%M}" for each in Shelf.of(rig.settings).backups(occasion)][::-1]


def test_there_is_one_for_each_day_that_something_changed(app, rig):
    assert kept(rig) == []
    Player(app).bet()
    assert kept(rig) == ["15 08:00"]
    rig.wait(DAY_S)
    rig.services.database.check()
    assert kept(rig) == ["15 08:00"]
    rig.wait(DAY_S)
    Player(app).bet()
    assert kept(rig) == ["15 08:00", "17 08:00"]


def test_the_days_own_is_brought_up_to_date_each_hour_and_at_a_stop(app, rig):
    seen = []
    for wait_s, is_leaving in (0, False), (HOUR_S - 60, False), (60, False), (60, True):
        rig.wait(wait_s)
        Player(app).bet()
        seen += kept(rig, is_leaving=is_leaving)
    assert seen == ["15 08:00", "15 08:00", "15 09:00", "15 09:01"]


def test_a_database_begun_afresh_doesnt_replace_the_days_own(app, rig):
    for _ in range(3):
        Player(app).bet()
    kept(rig)
    rig.close()
    (rig.settings.data_dir / "horses.db").unlink()
    rig.restart()
    rig.wait(HOUR_S)
    Player(create_app(rig.services)).bet()
    assert kept(rig) == ["15 08:00", "15 09:00"]


def test_a_night_causes_one_as_it_opens_and_ends_but_ten_minutes_apart(app, rig):
    room = Fundraiser(app)
    assert kept(rig, Occasion.NIGHT) == ["15 08:00"]
    rig.wait(HOUR_S)
    room.join("Ann")
    assert kept(rig, Occasion.NIGHT) == ["15 08:00"]
    room.open()
    assert kept(rig, Occasion.NIGHT) == ["15 08:00", "15 09:00"]
    rig.wait(540)
    room.control("end")
    assert len(kept(rig, Occasion.NIGHT)) == 2
    rig.wait(60)
    assert kept(rig, Occasion.NIGHT)[2:] == ["15 09:10"]


def test_nights_never_push_out_the_days_or_an_upgrades(app, rig):
    upgrades = rig.settings.data_dir / "horses-before-upgrade-2020-02-02-020202.db"
    upgrades.touch()
    for wait_s in [DAY_S] * 15 + [600] * 11:
        rig.wait(wait_s)
        Room(app)
        kept(rig)
    assert [day[:2] for day in kept(rig)] == [str(day) for day in range(17, 31)]
    assert len(kept(rig, Occasion.NIGHT)) == 10
    assert kept(rig, Occasion.UPGRADE) == ["02 02:02"]


def test_a_clock_that_is_put_back_neither_stops_backups_nor_floods_the_shelf(app, rig):
    Player(app).bet()
    kept(rig)
    rig.wait(-5 * DAY_S)
    for _ in range(3):
        Player(app).bet()
        rig.wait(60)
        assert kept(rig) == ["10 08:01", "15 08:00"]


def test_they_are_their_owners_alone(app, rig):
    Room(app)
    kept(rig)
    folder = Shelf.of(rig.settings).folder
    assert {path.stat().st_mode & 0o77 for path in [folder, *folder.iterdir()]} == {0}


def test_a_bet_is_taken_while_one_is_being_made(app, rig, monkeypatch):
    Player(app).bet()
    save, statuses = files.save, []

    def save_around_a_bet(source, path):
        source.execute("BEGIN")
        source.execute("SELECT * FROM bets").fetchone()
        better = threading.Thread(target=lambda: statuses.append(Player(app).bet().status))
        better.start()
        better.join()
        save(source, path)

    monkeypatch.setattr(files, "save", save_around_a_bet)
    assert (kept(rig), statuses) == (["15 08:00"], [200])


def test_a_full_disk_is_reported_and_costs_no_earlier_backup(app, rig, monkeypatch):
    def fill_up(_database, _key, into, _note):
        into.write(b"half")
        raise OSError(errno.ENOSPC, "No space left on device")

    Player(app).bet()
    kept(rig)
    folder, schedule = Shelf.of(rig.settings).folder, Schedule(rig.services)
    before = set(folder.iterdir())
    rig.wait(HOUR_S)
    Player(app).bet()
    with monkeypatch.context() as disk:
        disk.setattr(archive, "pack", fill_up)
        schedule.catch_up()
    assert ("No space left" in schedule.fault, set(folder.iterdir())) == (True, before)
    schedule.catch_up()
    assert (schedule.fault, kept(rig)) == ("", ["15 09:00"])
