import copy
import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from horses.engine import receipt
from tests.support.rig import CUT_WIN, EXOTICS_2143, LANES_WIN, NIGHT, RECEIPTS

PRETTY = json.dumps(EXOTICS_2143, indent=2)


def changed(known, path, value):
    document = part = copy.deepcopy(known)
    for key in path[:-1]:
        part = part[key]
    part[path[-1]] = value
    return json.dumps(document).encode()


def paths(part, path=()):
    children = part.items() if isinstance(part, dict) else enumerate(part)
    for key, child in children:
        yield (*path, key)
        if isinstance(child, dict | list):
            yield from paths(child, (*path, key))


@pytest.mark.parametrize("known", RECEIPTS.values(), ids=RECEIPTS)
def test_the_engine_reproduces_a_known_receipt(known):
    assert receipt.first_difference(receipt.read(json.dumps(known).encode())) is None


@pytest.mark.parametrize(
    ("known", "path", "value", "difference"),
    [
        (CUT_WIN, ["server_seed"], "00" * 32, "commitment"),
        (CUT_WIN, ["client_seed"], "Lucky", "result"),
        (CUT_WIN, ["result", "survivor"], 700, "says 700, the draw gives 699"),
        (CUT_WIN, ["result"], {}, "result.cuts: the receipt says nothing"),
        (CUT_WIN, ["setup", "odds"], 31, "no odds of 31:1"),
        (CUT_WIN, ["bets", 0, "payout_cents"], 31_001, "bet 1"),
        (CUT_WIN, ["bets", 0, "kind"], "line", "one bet"),
        (LANES_WIN, ["result", "winner"], 1, "result.winner"),
        (LANES_WIN, ["bets", 0, "picks"], [1], "lanes 2 to 8"),
        (EXOTICS_2143, ["bets", 1, "payout_cents"], 1, "bet 2"),
        (EXOTICS_2143, ["bets", 1, "stake_cents"], -100, "stake"),
        (NIGHT, ["bets", 3, "payout_cents"], 1510, "bet 4"),
        (NIGHT, ["bets", 2, "stake_cents"], 5000, "bet 1"),
        (NIGHT, ["bets", 0, "picks"], [3, 1], "one horse"),
        (NIGHT, ["setup", "take_percent"], 51, "0 to 50"),
        (EXOTICS_2143, ["setup", "horses"], 10**9, "4 to 12"),
    ],
)
def test_a_changed_receipt_shows_its_first_difference(known, path, value, difference):
    assert difference in receipt.first_difference(receipt.read(changed(known, path, value)))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_it_is_read_as_people_save_it(encoding):
    saved = (PRETTY.replace("\n", "\r\n") + "\r\n").encode(encoding)
    assert receipt.first_difference(receipt.read(saved)) is None


@pytest.mark.parametrize(
    ("saved", "cause"),
    [
        (b" \n", "empty"),
        (PRETTY[:400].encode(), "cut short"),
        (PRETTY[:-1].encode(), "cut short"),
        (b"<!doctype html>", "not JSON"),
        (b"\x89PNG\r\n\x1a\n\xff", "not JSON"),
        (b"[" * 100_000, "not JSON"),
        (b"[]", "no “format”"),
        (PRETTY.replace(",", ";", 1).encode(), "broken on line 2"),
        (PRETTY.encode() * 2, "more follows"),
        (changed(CUT_WIN, ["format"], 2), "format is not 1"),
        (changed(CUT_WIN, ["game"], "dogs"), "its game"),
        (changed(CUT_WIN, ["server_seed"], "abc"), "server_seed"),
        (changed(CUT_WIN, ["setup"], {"odds": "30"}), "odds"),
        (changed(CUT_WIN, ["bets", 0, "stake_cents"], 10.5), r"bets\[0\].stake_cents"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_is_not_a_receipt_is_named(saved, cause):
    with pytest.raises(receipt.NotAReceipt, match=cause):
        receipt.read(saved)


def test_a_receipt_cut_at_any_byte_is_called_cut_short():
    saved = json.dumps(CUT_WIN | {"client_seed": '}}"é'}, ensure_ascii=False).encode()
    for length in range(1, len(saved)):
        with pytest.raises(receipt.NotAReceipt, match="cut short"):
            receipt.read(saved[:length])


scalars = st.none() | st.booleans() | st.integers() | st.floats() | st.text(st.characters())
values = scalars | st.integers(-1, 13) | st.lists(scalars) | st.dictionaries(st.text(), scalars)


@settings(max_examples=600)
@given(st.sampled_from(list(RECEIPTS.values())), values, st.data())
def test_no_change_crashes_the_reader_or_slips_a_payout_past_it(known, value, data):
    path = data.draw(st.sampled_from(list(paths(known))))
    try:
        read = receipt.read(changed(known, path, value))
    except receipt.NotAReceipt:
        return
    if receipt.first_difference(read) is None and path[-1] == "payout_cents":
        assert value == known["bets"][path[1]]["payout_cents"]
