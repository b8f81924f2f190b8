"""A night in British wording names each pool the same way everywhere, and offers each way."""

import re

import pytest

from horses.play.audit import audit
from tests.support.rig import NIGHT
from tests.support.room import Fundraiser

AMERICAN = re.compile(r"\b(show|exacta|quinella|trifecta|eachway)\b", re.IGNORECASE)


@pytest.fixture
def room(app, rig):
    """Races of 8, 6 and 4 horses. In the first, 3, 1 and 6 will be the first three."""
    room = Fundraiser(app, races=3, horses=8, purse=100)
    room.set_terms(is_british=True)
    for race, size in (2, 6), (3, 4):
        room.set_race(race, horses=room.card.races[race - 1].horses[:size])
    rig.next_race_is(NIGHT)
    room.open()
    return room


def move_on(rig, room):
    room.run(rig)
    assert room.post("next").status == 200


def quote(guest, room, query):
    address = guest.get(room.path).attribute("hx-get", "#quote")
    return guest.get(f"{address}?{query}").text("#quoted")


def test_the_slip_offers_what_each_field_has(rig, room, guest):
    exotics = ["Forecast", "Reverse forecast", "Tricast"]
    exotics += [f"{name} box" for name in exotics]
    for place, explained in ("show", "the first three"), ("place", "first or second"):
        page = guest.get(room.path)
        assert page.all(".kinds a b") == ["Win", "Place", "Each way", *exotics]
        assert explained in page.text(f"#kind-{place}")
        move_on(rig, room)
    assert guest.get(room.path).all(".kinds a b") == ["Win", *exotics]


def test_the_place_pool_that_does_not_fit_is_refused(rig, room, guest):
    for pools, cause in [
        (["place"], "With 8 runners, a place is the first three."),
        (["show"], "With 6 runners, a place is the first two."),
        (["place", "show", "eachway"], "With 4 runners there is no place or each-way betting."),
    ]:
        for pool in pools:
            page = room.bet(guest, pool)
            assert (page.status, page.balance) == (422, 10000)
            assert page.refusal.startswith(cause)
            assert not AMERICAN.search(page.refusal)
            assert quote(guest, room, f"pool={pool}&picks=1&stake=1") == page.refusal
        move_on(rig, room)


def test_a_slip_kept_from_the_last_race_fits_the_new_field(rig, room, guest):
    kept = f"{room.path}?pool=show&race=1&picks=8&stake=7"
    old = guest.get(kept).form("bet")
    move_on(rig, room)
    for page in guest.get(kept), guest.send(old):
        _, fields = page.form("bet")
        assert (fields["pool"], fields["stake"], page.balance) == ("place", "7", 10000)
        assert ("picks" in fields, len(page.select(".runner-choice"))) == (False, 6)
    assert "no horse 7" in room.bet(guest, picks=[7]).refusal
    move_on(rig, room)
    for pool in "show", "eachway":
        assert guest.get(f"{room.path}?pool={pool}&race=2&picks=6").text("summary b") == "Win"


def test_every_page_and_sheet_agrees_on_the_names(rig, room, guest):
    bets = {"show": [1], "exacta": [3, 1], "quinella": [1, 3], "trifecta": [3, 1, 6]}
    names = ["Place", "Forecast", "Reverse forecast", "Tricast"]
    for (pool, picks), name in zip(bets.items(), names, strict=True):
        assert guest.get(f"{room.path}?pool={pool}").attribute("data-kind") == name
        assert f"the {name.lower()} pool" in room.bet(guest, pool, []).refusal
        assert room.bet(guest, pool, picks).all(".tickets b")[0].startswith(name)
    room.run(rig, NIGHT["client_seed"])
    result = guest.get(room.path)
    assert result.all(".dividends tbody th") == names
    for path in room.path, f"{room.path}/tickets", f"/races/{result.race}", "/history":
        words = " ".join(guest.get(path).all("table, .slip"))
        assert all(name in words for name in names), path
        assert not AMERICAN.search(words), path
    in_sheets = [name.lower() for name in names]
    assert [row[3] for row in guest.download("/history.csv")[:0:-1]] == in_sheets
    assert [row[5] for row in room.host.download(f"{room.path}/results.csv")[1:]] == in_sheets
    receipt = guest.get(f"/races/{result.race}/receipt.json").response.json
    assert [bet["kind"] for bet in receipt["bets"]] == list(bets)


def test_each_way_shows_its_total_before_it_can_be_confirmed(room, guest):
    page = guest.get(f"{room.path}?pool=eachway")
    assert page.select("#confirm.needs-script")
    assert page.attribute("data-tickets") == "2"
    page = guest.get(f"{room.path}?pool=eachway&picks=1&stake=15")
    assert page.text("#quoted").startswith("Total 30.")
    assert not page.select("#confirm.needs-script")


def test_each_way_is_quoted_in_both_pools(rig, room, guest):
    room.bet(guest, "win", [2], 30)
    room.bet(guest, "show", [2], 10)
    rig.wait(1)
    # 34 is left of the win pool for 10. The 17 of the place pool covers no more than its stakes.
    said = "Total 20. Probable prices: win 3.40, place 1.00."
    assert quote(guest, room, "pool=eachway&picks=1&stake=10") == said


@pytest.mark.both_databases
@pytest.mark.parametrize("named", [[1, 2], [1], [2]])
def test_each_way_is_placed_and_cancelled_whole(rig, room, guest, named):
    assert "102 is more than" in room.bet(guest, "eachway", [4], 51).refusal
    page = room.bet(guest, "eachway", [4], 50)
    (line,) = page.all(".tickets li")
    assert re.fullmatch(r"Each way 4 .+ Tickets 1–2 · 2 × 50 Cancel", line)
    assert page.balance == 0
    assert rig.sql("SELECT kind FROM bets ORDER BY ticket") == [("win",), ("show",)]
    page = guest.send(page.form("cancel-1", ticket=named))
    assert (page.all(".tickets b"), page.balance) == ([], 10000)
    assert audit(rig.services).faults == []


def test_each_way_says_which_half_paid(rig, room, guest):
    other = room.join("Table 2")
    room.bet(other, "win", [3], 10)
    room.bet(other, "show", [8], 10)
    room.bet(guest, "eachway", [6], 10)
    room.run(rig, NIGHT["client_seed"])
    page, horse = guest.get(room.path), room.card.races[0].horses[5].name
    assert page.text("#outcome").startswith("You lost 3 chips. You staked 20, and 17 came back.")
    assert f"{horse} was placed, so the place half" in page.text("#outcome")
    for shown in page, guest.get(f"{room.path}/tickets"):
        assert shown.text(".halves") == "Win lost · Place paid 17.00"
    assert audit(rig.services).faults == []


def test_a_half_that_is_refunded_is_not_called_lost(rig, room, guest):
    room.bet(room.join("Table 2"), "show", [3], 10)
    room.bet(guest, "eachway", [8], 10)
    room.run(rig, NIGHT["client_seed"])
    page = guest.get(room.path)
    assert page.text(".tickets strong") == "10 back"
    assert page.text(".halves") == "Win refunded · Place lost"


def test_each_way_goes_with_the_win_pool(room, guest):
    room.set_terms(pools=("place", "exacta"))
    assert guest.get(room.path).all(".kinds a b") == ["Place", "Forecast", "Forecast box"]
    assert room.bet(guest, "eachway").refusal.endswith("this race's bets: place, forecast.")


def test_only_british_wording_has_each_way(rig, room, guest):
    room.set_terms(is_british=False)
    move_on(rig, room)
    assert not guest.get(room.path).select("#kind-eachway")
    assert "Tonight's pools are win, place, show" in room.bet(guest, "eachway").refusal


def test_the_details_have_one_choice_for_both_place_pools(app):
    room = Fundraiser(app, races=1, horses=8, purse=100)
    room.set_terms(is_british=True, pools=("win", "show"))
    details = f"{room.path}/details"
    page = room.host.get(details)
    assert page.all(".pool-choices b").count("Place") == 1
    assert page.attributes("value", ".pool-choices [checked]") == ["win", "place"]
    assert room.host.press(details, "details", pools=["place"]).status == 200
    room.open()
    assert "the first three" in room.join("Table 1").get(room.path).text("#bet")
