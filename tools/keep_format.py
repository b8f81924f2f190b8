"""Writes a small database in today's format, with a race in every state, for the tests to keep."""

import sqlite3
import tempfile
from contextlib import closing

from horses.web import create_app
from tests.player import Player
from tests.rig import CASES, Rig
from tests.room import Room


def play(rig: Rig) -> None:
    app = create_app(rig.course)
    player = Player(app)
    for _ in range(2):  # settled, and then running
        rig.wait(60)
        for game in "cut", "lanes", "exotics":
            player.start(game)
    Player(app).type("borrow 50", "exacta 1 2", "trifecta 1 2 3", "cancel 1")
    for steps in (["call-off", "next", "close"], ["close", "start"]):
        room = Room(app, races=3)
        guest = room.join("Table 1")
        room.host.press(room.page_of("Table 1"), "chips", amount=5)
        for step in steps:
            if guest.get(room.path).all("#bet"):
                room.bet(guest, "quinella", [1, 2, 3], 2, box=1)
            room.control(step)


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, closing(Rig(folder)) as rig:
        rig.wait(-120)  # so that it ends on the moment at which a test's clock starts
        play(rig)
        ((version,),) = rig.sql("SELECT version_num FROM alembic_version")
        # This refuses to replace a file, and a kept one must never change.
        with closing(sqlite3.connect(f"{folder}/horses.db")) as database:
            database.execute("VACUUM INTO ?", [str(CASES / f"format-{version}.db")])


if __name__ == "__main__":
    main()
