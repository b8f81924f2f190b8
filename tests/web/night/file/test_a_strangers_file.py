"""A file is refused, with its cause, or else it is a night that works."""

import json
import random
import struct
import tracemalloc
from contextlib import suppress
from functools import reduce
from operator import getitem
from zipfile import ZIP_BZIP2

import pytest

from horses.engine.night.file import archive
from horses.engine.night.file.shape import VERSION, BadFile
from horses.play.audit import audit
from horses.play.night.file.opening import tried
from tests.support.moving import (
    code_in,
    everything_shown,
    file_of,
    parts_of,
    play_to_the_end,
    send_file,
    stored,
    zipped,
)
from tests.support.rig import CASES

PARTY, FUNDRAISER, TV = (
    (CASES / f"night-1-0011-{code}.horses").read_bytes() for code in ("YDNF4K", "PPM9YR", "MC97NT")
)
NIGHT, BOOKS = (json.dumps(part) for part in parts_of(PARTY).values())


def changed(file, path, value):
    """`path` has keys and indexes, between dots. A function is given the value that was there."""
    parts = parts_of(file)
    *way, last = (int(step) if step.lstrip("-").isdigit() else step for step in path.split("."))
    holder = reduce(getitem, way, parts)
    holder[last] = value(holder[last]) if callable(value) else value
    return file_of(parts)


def assert_refused(rig, player, file, cause):
    before = stored(rig)
    page = send_file(player, file)
    assert page.status == 422
    assert cause in page.refusal
    assert stored(rig) == before


NOT_WHOLE = {
    "it is empty": b"",
    "isn't a night's file": (CASES / "card.xlsx").read_bytes(),
    "is a backup of everything": (CASES / "format-1.backup").read_bytes(),
    "isn't a night's file. Choose": b"Race,Horse\n1,Dobbin",
    "cut short": PARTY[:-40],
    "is damaged, or": PARTY[:100] + b"\0" + PARTY[101:],
    "books.json in it": zipped({"night.json": NIGHT}),
    "and nothing else": zipped({"night.json": NIGHT, "books.json": BOOKS, "../x": ""}),
    "compressed in a way": zipped({"night.json": NIGHT, "books.json": BOOKS}, ZIP_BZIP2),
    "books.json is damaged": zipped({"night.json": NIGHT, "books.json": BOOKS[:-9]}),
    "night.json is damaged": zipped({"night.json": '{"a":' + "[" * 100_000}),
    "newer version": zipped({"night.json": json.dumps({"version": VERSION + 1})}),
}


@pytest.mark.parametrize("cause", NOT_WHOLE)
def test_what_is_not_a_whole_file_is_refused(rig, player, cause):
    assert_refused(rig, player, NOT_WHOLE[cause], cause)


def test_no_more_is_unpacked_than_the_limit_whatever_size_is_claimed(rig, player, monkeypatch):
    monkeypatch.setitem(archive.LARGEST_UNPACKED_BYTES, "books.json", 2**20)
    honest = zipped({"night.json": NIGHT, "books.json": BOOKS.ljust(2**25)})
    lying = honest.replace(struct.pack("<I", 2**25), struct.pack("<I", len(BOOKS)))
    assert_refused(rig, player, honest, "too large when unpacked")
    assert_refused(rig, player, lying, "it is damaged")
    tracemalloc.start()
    for file in honest, lying:
        with suppress(BadFile):
            tried(file)
    _, peak_bytes = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak_bytes < 2**22


def test_a_file_with_too_many_tickets_is_refused(rig, player, monkeypatch):
    monkeypatch.setattr(archive, "MOST_TICKETS", 3)
    assert_refused(rig, player, PARTY, "over 3 tickets")


def test_a_file_that_is_too_large_to_send_is_refused(rig, player):
    assert_refused(rig, player, PARTY.ljust(archive.LARGEST_FILE_BYTES + 1), "larger than 16 MB")


def twice(listed):
    return [*listed, listed[-1]]


def many_guests(guests):
    return [guests[0] | {"name": f"Table {number}"} for number in range(2001)]


CHANGES = [
    (PARTY, "night.guests.0.balance_cents", lambda cents: cents + 1, "fails the audit. Purse 1"),
    (PARTY, "night.races.0.finish.server_seed", "0" * 64, "fails the audit"),
    (PARTY, "night.races.0.finish.result.order", lambda order: order[::-1], "the draw gives"),
    (PARTY, "night.races.0.finish.settlement.house_cents", 1, "the house's part"),
    (PARTY, "books.tickets.-1.0", 1, "numbers don't rise"),
    (PARTY, "books.tickets", lambda all_: [[t[0] + 1, *t[1:]] for t in all_], "that was sealed"),
    (FUNDRAISER, "night.takings.0.amount_cents", 7, "fails the audit. Night"),
    (TV, "books.tickets.0.0", lambda number: number - 1, "ones that were sealed"),
    (PARTY, "books.ledger", twice, "paid twice"),
    (PARTY, "books.ledger.0.1", "loan", "Invalid enum value 'loan'"),
    (PARTY, "books.ledger.0.2", 2**63, "books.json is damaged"),
    (PARTY, "books.ledger.0.5", 10**15, "books.json is damaged"),
    (PARTY, "books.ledger.-1.4", 999, "no ticket 999"),
    (PARTY, "books.tickets.0.1", 9, "no race 9"),
    (PARTY, "books.tickets.0.2", 3, "no purse 3"),
    (PARTY, "books.tickets.0.7", 99, "no order 99"),
    (PARTY, "books.tickets.-1.4", "1 99", "no horse 99"),
    (FUNDRAISER, "books.tickets.0.2", 1, "mixed up"),
    (FUNDRAISER, "night.practice_purses.0.guest", 9, "no guest 9"),
    (FUNDRAISER, "night.claims.0.guest", 9, "no guest 9"),
    (FUNDRAISER, "night.claims.0.entry.silks.pattern", "<b>", "pattern from the lists"),
    (FUNDRAISER, "night.claims", lambda claims: claims * 101, "over 100 claims"),
    (FUNDRAISER, "night.takings.0.reverses", 2, "no earlier entry 2"),
    (FUNDRAISER, "night.takings", lambda entries: entries * 2, "reversed twice"),
    (FUNDRAISER, "night.takings.0.note", "x" * 241, "over 240 characters"),
    (FUNDRAISER, "night.card.races.0.guest_id", 9, "no guest 9"),
    (FUNDRAISER, "night.card.races.0.horses.1.id", 1, "no id of its own"),
    (FUNDRAISER, "night.guests.0.table", 3, "no table 3"),
    (FUNDRAISER, "night.terms.date", "2027-02-30", "isn't a date"),
    (TV, "night.races.1.setup.links", [["Year 5", 2]], "no guest 2"),
    (TV, "night.races.1.setup.entries", 4, "a name for each entry"),
    (TV, "night.races.0.setup.provisional.places", [[1], [2], [3]], "is scratched"),
    (TV, "night.races.0.setup.declared.0.name", "Another", "the one on the card"),
    (PARTY, "night.guests", many_guests, "over 2,000 guests"),
    (PARTY, "night.guests", twice, "the same name"),
    (PARTY, "night.guests.0.name", "Table\0", "can't be shown"),
    (PARTY, "night.guests.0.name", "x" * 41, "over 40 characters"),
    (PARTY, "night.guests.0.name", "\ud800", "night.json is damaged"),
    (PARTY, "night.guests.0.after_races_cents", [], "a balance for each race"),
    (PARTY, "night.guests.0.player", "me", "unknown field"),
    (PARTY, "night.code", "../..", "join code"),
    (PARTY, "night.terms.kind", "ball", "kind of night"),
    (PARTY, "night.terms.races", 5, "as many races"),
    (PARTY, "night.slide", "advert", "no such slide"),
    (PARTY, "night.has_ended", True, "none once the night has ended"),
    (PARTY, "night.races.2.number", 4, "numbered in order"),
    (PARTY, "night.races.2.state", "running", "Invalid enum value 'running'"),
    (PARTY, "night.races.2.seal", "0" * 64, "sealed too soon"),
    (PARTY, "night.races.2.setup.seconds", 10**9, "20 to 120 seconds"),
    (PARTY, "night.races.2.setup.horses", 10**9, "4 to 12 horses"),
    (PARTY, "night.races.2.setup.names", [], "a name for each horse"),
    (PARTY, "night.races.0.finish.client_seed", "\0", "NUL"),
]


@pytest.mark.parametrize(("file", "path", "value", "cause"), CHANGES, ids=[c[1] for c in CHANGES])
def test_what_no_form_would_take_is_refused(rig, player, file, path, value, cause):
    assert_refused(rig, player, changed(file, path, value), cause)


def paths_in(value, path=""):
    steps = value if isinstance(value, dict) else range(len(value) * isinstance(value, list))
    for step in steps:
        yield f"{path}{step}"
        if isinstance(value[step], dict | list):
            yield from paths_in(value[step], f"{path}{step}.")


def other_than(value):
    match value:
        case bool():
            return [not value]
        case int() | float():
            return [0, -1, value - 1, value + 1, 100, 10**13, None]
        case str():
            return ["", " ", "x", "\0", value[:-1], value + value]
        case list():
            return [[], value[:-1], value[1:], value + value, value[::-1]]
    return [None, {}, 1]


@pytest.mark.slow
@pytest.mark.both_databases
@pytest.mark.parametrize("file", [PARTY, FUNDRAISER, TV], ids=["party", "fundraiser", "tv"])
def test_any_one_change_is_refused_or_gives_a_night_that_works(rig, app, player, file):
    dice, opened = random.Random(1), 0
    for path in dice.choices(list(paths_in(parts_of(file))), k=60):
        page = send_file(player, changed(file, path, lambda was: dice.choice(other_than(was))))
        if page.status != 422:
            opened += 1
            everything_shown(rig, app, code_in(page))
            play_to_the_end(rig, app, code_in(page))
    assert 0 < opened < 30
    assert audit(rig.services).faults == []
