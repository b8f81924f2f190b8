"""Normalizing a run of accents takes quadratic time, so no long text may get that far."""

import unicodedata

import pytest

from horses.engine.text.names import LONGEST_TYPED_NAME
from tests.support.room import Room

ACCENTS = "a" + "\u0301" * 1000 + "\u0316" * 1000


@pytest.fixture(autouse=True)
def only_short_texts_are_normalized(monkeypatch):
    lengths, normalize = [0], unicodedata.normalize

    def measured(form, text):
        lengths.append(len(text))
        return normalize(form, text)

    monkeypatch.setattr(unicodedata, "normalize", measured)
    yield
    assert max(lengths) <= LONGEST_TYPED_NAME


def test_each_field_of_the_set_up_is_refused_by_its_length(player):
    page = player.get("/nights")
    for field, typed, cause in [
        ("title", ACCENTS, "40 characters at most"),
        ("sign", ACCENTS, "up to 4 characters"),
        ("purse", ACCENTS, "30 characters at most"),
        ("races", ACCENTS, "whole number"),
        ("race_names", ACCENTS, "40 characters at most"),
        ("horse_names", ACCENTS, "40 characters at most"),
        ("horse_names", "[" + "1:11" * 16_000, "60,000 characters at most"),
        ("horse_names", "\n" * 1000 + "A", "1,000 lines at most"),
        ("horse_names", "\t" * 100 + "A", "100 columns at most"),
    ]:
        assert cause in player.send(page.form("setup", **{field: typed})).refusal, field


def test_each_text_of_a_night_is_refused_by_its_length(app, player):
    room = Room(app)
    room.join("Table 1")
    assert "too long" in player.press("/join", "join", code=room.code, name=ACCENTS).refusal
    assert "too long" in player.press("/join", "join", code=ACCENTS, name="Jo").refusal
    assert "too long" in room.control("add", name=ACCENTS).refusal
    assert "too long" in room.host.press(room.page_of("Table 1"), "rename", name=ACCENTS).refusal
    assert room.host.get(f"{room.path}/host?find=z{ACCENTS}").all(".guest-list a") == []


def test_a_command_is_refused_by_its_length(player):
    assert "200 characters at most" in player.type(ACCENTS).refusal
