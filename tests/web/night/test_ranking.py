"""Scores and ranks, on every page and in the sheet."""

import pytest

from horses.play.night import board
from tests.support.rig import NIGHT
from tests.support.room import Room

pytestmark = pytest.mark.both_databases

AFTER_RACE_1 = {"Ann": "1st", "Bo": "2nd", "Cy": "2nd", "Di": "4th", "Idle": "–"}


def run_a_race(rig, app, bets, **setup):
    """Horse 3 wins. Each guest has a horse and a stake to win, or None to stay out."""
    word = rig.next_race_is(NIGHT)
    room = Room(app, take_percent=0, **setup)
    guests = {name: room.join(name) for name in bets}
    for name, bet in bets.items():
        if bet:
            room.bet(guests[name], picks=[bet[0]], stake=bet[1])
    room.run(rig, word)
    return room, guests


@pytest.fixture
def night(rig, app):
    bets = {"Idle": None, "Di": (1, 20), "Bo": (2, 5), "Ann": (3, 10), "Cy": (4, 5)}
    return run_a_race(rig, app, bets)


def sheet(room):
    return room.host.download(f"{room.path}/standings.csv")[1:]


def ranks_on_phones(room, guests):
    return {name: guest.get(room.path).text(".rank") for name, guest in guests.items()}


def ranks_in_the_hosts_list(room):
    page = room.host.get(f"{room.path}/host")
    return dict(zip(page.all(".guest-list span"), page.all(".guest-list .rank"), strict=True))


def test_scores_and_ranks_move_only_when_a_race_settles(rig, night):
    room, guests = night
    scores = [
        ["1", "Ann", "130.00"],
        ["2", "Bo", "95.00"],
        ["2", "Cy", "95.00"],
        ["4", "Di", "80.00"],
        ["", "Idle", "100.00"],
    ]

    def bet_and_give():
        for name, stake in ("Ann", 130), ("Bo", 1), ("Idle", 50):
            room.bet(guests[name], stake=stake)
        room.host.press(room.page_of("Di"), "chips", amount=500)

    steps = [lambda: room.control("next"), bet_and_give, lambda: room.control("close")]
    for step in *steps, lambda: room.control("start"):
        step()
        assert ranks_on_phones(room, guests) == ranks_in_the_hosts_list(room) == AFTER_RACE_1
        assert room.host.get(room.page_of("Ann")).text(".rank") == "1st"
        assert [row[:3] for row in sheet(room)] == scores
    assert [row[3:] for row in sheet(room)][::3] == [["0.00", "0.00"], ["580.00", "500.00"]]


def test_a_guest_who_never_bet_is_listed_last_and_is_not_on_the_podium(rig, app):
    room, guests = run_a_race(rig, app, {"Idle": None, "Ann": (3, 10), "Bo": (1, 10)}, races=1)
    guests["Late"] = room.join("Late")
    room.control("next")
    screen = room.screen()
    assert screen.all(".podium span") == ["Ann", "Bo"]
    assert screen.all(".leaders li") == [
        "1 Ann $110.00",
        "2 Bo $90.00",
        "– Idle not ranked",
        "– Late not ranked",
    ]
    assert "You finished 2nd of 2." in guests["Bo"].get(room.path).text("#outcome")
    assert "you aren't ranked" in guests["Late"].get(room.path).text("#outcome")


def test_a_ticket_counts_only_if_its_race_was_run(rig, app):
    word = rig.next_race_is(NIGHT)
    room = Room(app)
    guests = {name: room.join(name) for name in ("Refunded", "Cancelled", "Called off")}
    room.bet(guests["Refunded"], picks=[2])  # nobody has the winner
    room.bet(guests["Cancelled"])
    guests["Cancelled"].press(room.path, "cancel-2")
    room.run(rig, word)
    room.control("next")
    room.bet(guests["Called off"])
    room.control("call-off")
    assert list(ranks_on_phones(room, guests).values()) == ["1st", "–", "–"]


def test_a_night_with_no_bets_has_an_empty_podium(room, guest):
    room.control("end")
    screen = room.screen()
    assert (screen.all(".podium span"), "Nobody is ranked" in screen.text(".finale")) == ([], True)


def test_the_podium_keeps_everyone_who_ties_and_the_leaderboard_counts_them(rig, app, monkeypatch):
    monkeypatch.setattr(board, "LEADERS", 3)
    bets = {"Ann": (3, 10), "Bo": (3, 5), "Last": (2, 9)} | dict.fromkeys("CDEF", (1, 2))
    room, guests = run_a_race(rig, app, bets)
    for step in "next", "end":
        board_shown = room.screen().all(".leaders li")
        assert board_shown[2:] == ["3 C $98.00", "and 3 more in joint 3rd"]
        room.control(step)
        if step == "next":
            room.control("call-off")
    screen = room.screen()
    steps = [screen.all(f".podium .rank-{rank} span") for rank in (1, 2, 3)]
    assert steps == [["Ann"], ["Bo"], ["C", "D", "E", "F"]]
    assert len(screen.all(".leaders li")) == 4
    assert "You finished joint 3rd of 7." in guests["F"].get(room.path).text("#outcome")


@pytest.mark.parametrize("view", ["screen", "phone", "host"])
def test_a_page_hears_of_a_change_after_the_podium(night, view):
    room, guests = night
    room.control("end")
    player = guests["Bo"] if view == "phone" else room.host
    page = player.get(room.path if view == "phone" else f"{room.path}/{view}")
    poll = page.attribute("hx-get", "#status-poll *")
    room.host.press(room.page_of("Ann"), "remove")
    assert int(player.get(poll).attribute("data-page-version")) > int(
        page.attribute("data-page-version", "#status-poll")
    )
    assert room.screen().all(".podium .rank-1 span") == ["Bo", "Cy"]


def test_a_guest_is_told_of_chips_from_the_host(room, guest):
    other = room.join("Table 2")
    for amount, total in (50, "$50"), (5, "$55"):
        room.host.press(room.page_of("Table 1"), "chips", amount=amount)
        assert guest.get(room.path).text("#gifts") == f"The host has given you {total} in chips."
    assert other.get(room.path).text("#gifts") == ""
