"""A night whose race is on TV, played through its pages."""

import json

from horses.play.audit import audit
from tests.support.player import Player
from tests.support.rig import CASES
from tests.support.room import Fundraiser

RECEIPTS = list(map(json.loads, (CASES / "outside-receipts.jsonl").read_text().splitlines()))
FIRSTS = ["Copper", "Misty", "Royal", "Gallant", "Velvet", "Stormy", "Plucky", "Midnight"]
SECONDS = ["Kettle", "Lantern", "Fiddle", "Sixpence", "Thistle"]
# By number, from 1.
NAMES = dict(enumerate((f"{first} {second}" for second in SECONDS for first in FIRSTS), 1))
NUMBERS = (1, 2, 3, 5, 7, 8, 9, 12, 14, 21, 22, 34)


def listed(numbers=NUMBERS):
    return "\n".join(f"{number}. {NAMES[number]} (IRE) {number + 2}/1" for number in numbers)


class Derby(Fundraiser):
    def __init__(self, app, numbers=NUMBERS, **setup):
        self.app, self.services, self.host = app, app.extensions["services"], Player(app)
        self.opened = self.host.press("/nights?kind=tv", "tv", runners=listed(numbers), **setup)
        self.code = self.opened.text("b.code").replace(" ", "")
        self.path = f"/nights/{self.code}"

    def scratch(self, horse):
        return self.control("scratch", horse=horse)

    def result(self, result, **more):
        if self.host.get(f"{self.path}/host").select("form#close"):
            self.control("close")
        page = self.control("result", result=result, **more)
        is_asked = "the chance to deal" in page.text()
        return self.host.send(page.form("result")) if is_asked else page

    def finish(self, result, **more):
        assert self.result(result, **more).status == 200
        page = self.control("official")
        assert page.status == 200
        return page

    def sweep(self, form, /, **typed):
        return self.host.press(f"{self.path}/sweep", form, **typed)

    def deal(self, rig, names, word="hat", **terms):
        assert self.sweep("entries", names=names, **terms).status == 200
        assert self.sweep("deal", client_seed=word).status == 200
        rig.wait(300)

    def receipt(self, race):
        return self.host.client.get(f"/races/{race}/receipt.json").json

    @property
    def faults(self):
        return audit(self.services).faults
