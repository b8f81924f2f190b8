"""A course whose clock and seeds are in the test's hands."""

import hashlib
import itertools
import json
import os
from dataclasses import replace
from pathlib import Path

import pytest

from horses.play.services import Services
from horses.settings import Settings

CASES = Path(__file__).parents[1] / "cases"
RECEIPTS = {
    receipt["note"]: receipt
    for receipt in map(json.loads, (CASES / "receipts.jsonl").read_text("utf-8").splitlines())
}
CUT_WIN = RECEIPTS["$10 at 30:1 wins"]
CUT_EARLY_LOSS = RECEIPTS["the winners run out early"]
LANES_WIN = RECEIPTS["a Player beats the House within step 80"]
LANES_LOSS = RECEIPTS["the House wins"]
EXOTICS_2143 = RECEIPTS["the classic table"]
NIGHT = RECEIPTS["every pool: one refunded, one with an unbacked placed horse"]
NIGHT_COUNT_BACK = RECEIPTS["nobody has it exactly: each pool counts back"]


def require(program, reason):
    """A missing program skips its tests, except in CI, where it fails them."""
    if not program:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)


def seed(number):
    return hashlib.sha256(str(number).encode()).digest()


class Rig:
    def __init__(self, data_dir, **settings):
        self.settings = Settings(Path(data_dir), **settings)
        self.now_ms = 1_800_000_000_000
        self._queued = []
        self._seeds = map(seed, itertools.count())
        self.services = self._open()

    def restart(self):
        """Keep nothing but the database, as a new process would."""
        self.close()
        self.services = self._open()

    def _open(self):
        return replace(
            Services.open(self.settings),
            now_ms=lambda: self.now_ms,
            new_seed=lambda: self._queued.pop(0) if self._queued else next(self._seeds),
        )

    def close(self):
        self.services.database.close()

    def wait(self, seconds):
        self.now_ms += round(seconds * 1000)

    def next_race_is(self, receipt):
        """The next race to open gets this receipt's server seed. Returns its client seed."""
        self._queued.append(bytes.fromhex(receipt["server_seed"]))
        return receipt["client_seed"]

    def sql(self, statement):
        with self.services.database.write("test") as connection:
            result = connection.exec_driver_sql(statement)
            return result.all() if result.returns_rows else None
