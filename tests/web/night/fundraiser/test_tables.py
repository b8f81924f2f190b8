import pytest

from horses.play.night.standings import Standings, rank_tables
from tests.support.player import Player
from tests.support.room import Fundraiser


@pytest.fixture
def room(app, rig):
    room = Fundraiser(app, races=2, horses=4, purse=100)
    ((room.key,),) = rig.sql("SELECT room_key FROM nights")
    room.tables = f"{room.path}/tables"
    assert room.host.press(room.tables, "count", count=" 3 ").status == 200
    return room


def way_in(room, table=None):
    return f"/j/{room.code}/{room.key}" + (f"?table={table}" if table else "")


def plan(room):
    return room.host.get(room.tables).all(".table-list li > p")


def names(room):
    return room.host.get(room.tables).attributes("value", ".table-list input")


def seated(room, name, table):
    guest = Player(room.app)
    assert guest.press(way_in(room, table), "join", name=name).select("[data-balance]")
    return guest


def test_a_tables_card_seats_whoever_joins_by_it(room):
    seated(room, "Red", 2)
    assert plan(room) == ["Nobody yet", "Red", "Nobody yet"]


def test_a_refused_name_keeps_the_table(room):
    seated(room, "Red", 1)
    guest = Player(room.app)
    refused = guest.press(way_in(room, 3), "join", name="red")
    assert "already taken" in refused.refusal
    guest.send(refused.form("join", name="Blue"))
    assert plan(room) == ["Red", "Nobody yet", "Blue"]


def test_a_guest_who_typed_the_code_is_asked_next(room):
    guest = Player(room.app)
    asked = guest.press("/join", "join", code=room.code, name="Red")
    assert asked.all(".choice") == ["Table 1", "Table 2", "Table 3"]
    assert guest.send(asked.form("sit", table=3)).select("[data-balance]")
    assert plan(room)[2] == "Red"


def test_the_tables_are_not_shown_for_a_bare_code(room):
    assert not Player(room.app).get(f"/join?code={room.code}&room=wrong").select("select")


def test_another_tables_card_asks_before_it_moves_a_guest(room):
    guest = seated(room, "Red", 1)
    assert guest.get(way_in(room, 1)).select("[data-balance]")
    asked = guest.get(way_in(room, 2))
    assert plan(room)[0] == "Red"
    guest.send(asked.form("sit"))
    assert plan(room) == ["Nobody yet", "Red", "Nobody yet"]


def test_a_ranked_guest_is_moved_only_by_the_host(room, rig):
    guest = seated(room, "Red", 1)
    old_tab = guest.get(f"{room.path}/table").form("sit", table=2)
    room.open()
    room.bet(guest)
    room.run(rig)
    assert "only the host or the desk can move you" in guest.send(old_tab).refusal
    room.host.press(room.tables, "seat", guest=" RED", table=2)
    assert plan(room) == ["Nobody yet", "Red", "Nobody yet"]


def test_tables_are_ranked_on_the_hosts_page_by_their_guests_mean(room, rig):
    guests = [seated(room, name, table) for name, table in (("A", 1), ("B", 1), ("C", 2), ("D", 3))]
    room.open()
    for horse in range(1, 5):
        for guest, stake in zip(guests, (1, 2, 10), strict=False):
            room.bet(guest, picks=[horse], stake=stake)
    room.run(rig)
    a, b, c, _ = (guest.get(room.path).balance for guest in guests)
    assert room.host.get(room.tables).all(".table-leaders li") == [
        f"1 Table 1 {(a + b) // 2 / 100:.2f}",
        f"2 Table 2 {c / 100:.2f}",
    ]


def test_tables_tie_only_on_equal_means_and_the_unranked_do_not_count():
    scores = {1: 100, 2: 101, 3: 100, 4: 100, 5: 9000}
    ranked = rank_tables("ABCD", {1: 1, 2: 1, 3: 2, 4: 3, 5: 3}, Standings(scores, {5}))
    assert ranked[0].score_cents == 100
    assert [(each.rank, each.name, each.guests) for each in ranked] == [
        (1, "A", 2),
        (2, "B", 1),
        (2, "C", 1),
    ]


def test_names_last_as_tables_are_added_and_a_blank_one_goes_back(room):
    room.host.press(room.tables, "names", **{"table-1": "Top", "table-2": " The  <b>Staff "})
    room.host.press(room.tables, "count", count=4)
    assert names(room) == ["Top", "The <b>Staff", "Table 3", "Table 4"]
    room.host.press(room.tables, "names", **{"table-2": ""})
    assert names(room)[1] == "Table 2"


@pytest.mark.parametrize(
    ("form", "typed", "cause"),
    [
        ("count", {"count": "201"}, "200 tables at most"),
        ("count", {"count": "ten"}, "whole number"),
        ("count", {"count": "2"}, "guests at “Table 3”"),
        ("names", {"table-1": "table  2"}, "Two tables would be called"),
        ("seat", {"guest": "Blue", "table": 1}, "No guest is called “Blue”"),
        ("seat", {"guest": "Red", "table": 4}, "no such table"),
    ],
)
def test_a_refusal_names_its_cause_and_changes_nothing(room, form, typed, cause):
    seated(room, "Red", 3)
    assert cause in room.host.press(room.tables, form, **typed).refusal
    assert (names(room)[0], plan(room)) == ("Table 1", ["Nobody yet", "Nobody yet", "Red"])


@pytest.mark.parametrize(
    ("form", "field", "theirs", "mine"), [("count", "count", 9, 4), ("names", "table-1", "A", "B")]
)
def test_two_hosts_do_not_overwrite_each_other_unawares(room, form, field, theirs, mine):
    old_tab = room.host.get(room.tables).form(form, **{field: mine})
    room.host.press(room.tables, form, **{field: theirs})
    before = names(room)
    refused = room.host.send(old_tab)
    assert (refused.status, names(room)) == (409, before)
    assert room.host.send(refused.form(form)).status == 200
    assert names(room) != before


def test_a_name_for_a_table_that_has_gone_holds_up_the_rest_only_once(room):
    old_tab = room.host.get(room.tables).form("names", **{"table-1": "Top", "table-3": "Back"})
    room.host.press(room.tables, "count", count=2)
    refused = room.host.send(old_tab)
    assert "removed the table that you named “Back”" in refused.refusal
    room.host.send(refused.form("names"))
    assert names(room) == ["Top", "Table 2"]


def test_a_mistyped_count_does_not_hide_another_hosts(app):
    night = Fundraiser(app)
    old = night.host.get(f"{night.path}/tables")
    night.post("tables", count=16)
    refused = night.host.send(old.form("count", count="1o"))
    assert refused.status == 422
    warned = night.host.send(refused.form("count", count=15))
    assert "has just made it 16" in warned.refusal
    assert len(night.host.send(warned.form("count")).select(".table-list li")) == 15
