"""Owners, their silks, and long names, in a race's frames."""

import re

import pytest

from horses.engine.broadcast.silks import COLOURS, Silks, usual_silks
from horses.web.common.assets import ROOT
from horses.web.common.text_fit import scale_to_fit
from tests.support.room import Fundraiser, Room

OWNERS = [f"<u>{letter}</u> & co" for letter in "ABCD"]


def frames(rig, room, *seconds):
    room.control("close")
    room.control("start", client_seed="1")
    race = room.screen().race
    for wait in seconds:
        rig.wait(wait)
        yield room.host.get(f"/races/{race}/frame")


def test_owners_are_named_as_text_over_the_leader_and_with_the_winner(rig, app):
    night = Fundraiser(app, horses=4, races=1)
    for number, owner in enumerate(OWNERS, 1):
        silks = Silks(COLOURS[number + 4], "white", "star")
        night.set_horse(1, number, owner=owner, jockey=f"<u>{number}", silks=silks)
    night.open()
    seen = list(frames(rig, night, *[2] * 21))
    for frame in seen:
        leader = int(frame.all(".order li")[0].split()[0])
        assert frame.all(".name-tag small") == [OWNERS[leader - 1]]
        assert frame.all("u") == []
        for number in range(1, 5):
            paints = f".jacket-{COLOURS[number + 4]}.trim-white"
            assert frame.select(f".runner.cloth-{number} {paints}.in-star")
            assert frame.select(f".rung.cloth-{number} {paints}")
    assert frame.text(".winner-caption .owner") == f"Owned by {OWNERS[leader - 1]}"
    assert frame.text(".winner-caption .rider") == f"Ridden by <u>{leader}"
    assert len(frame.select(f".close-up .jacket-{COLOURS[leader + 4]}")) == 2
    assert any(OWNERS[leader - 1] in frame.text(".call") for frame in seen[15:])


def test_a_party_has_none_of_it(rig, app):
    for frame in frames(rig, Room(app), 20, 21):
        assert frame.select(".spacious, .wordy, .fitted, .owner, .rung svg, .name-tag small") == []
        assert "jacket-" not in frame.html


def test_a_horse_with_no_silks_of_its_own_looks_the_same_on_the_card_as_in_the_race(rig, app):
    css = (ROOT / "static/css/common/horse.css").read_text()

    def paint(selector, name):
        found = re.search(rf"^{re.escape(selector)} {{[^}}]*--{name}: (#\w+)", css, re.MULTILINE)
        return found and found[1]

    night = Fundraiser(app, horses=12, races=1)
    night.set_horse(1, 1, owner="Ann")
    night.open()
    (frame,) = frames(rig, night, 5)
    for number, horse in enumerate(night.card.races[0].horses, 1):
        silks, cloth = usual_silks(number, horse.name), f".cloth-{number}"
        jacket, trim = f".jacket-{silks.colour}", f".trim-{silks.trim}"
        assert paint(jacket, "jacket") == paint(cloth, "silk")
        assert (paint(jacket + trim, "motif") or paint(trim, "motif")) == paint(cloth, "trim")
        assert frame.select(f".runner{cloth} .in-{silks.pattern}")


@pytest.mark.parametrize(
    ("text", "scale"),
    [("Bold Comet", 1), ("Maythehorsebewithyou", 0.72), ("W" * 40, 0.5), ("馬" * 40, 0.5)],
)
def test_text_shrinks_only_as_far_as_its_box_needs(text, scale):
    assert scale_to_fit(text, 7.4, 1.5) == scale
