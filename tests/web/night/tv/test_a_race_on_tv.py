import json

import pytest
from click.testing import CliRunner

from horses.cli import main
from horses.engine.betting import Bet
from horses.engine.seal import heading_of, seal_of
from horses.web import create_app
from tests.support.derby import NAMES, NUMBERS, RECEIPTS, Derby, listed
from tests.support.player import Player
from tests.support.room import Fundraiser, Room


@pytest.fixture
def derby(app):
    return Derby(app, take_percent=10, title="The Derby")


def test_the_runners_are_previewed_and_a_refusal_keeps_them(app):
    host, pasted = Player(app), listed([1, 2, 5]) + "\n9 Dizzy <b>Banjo NR"
    _, fields = host.get("/nights?kind=tv").form("tv", runners=pasted)
    preview = host.send(("/nights/preview", fields))
    assert preview.all(".listed li")[2:] == ["5 Velvet Kettle", "9 Dizzy <b>Banjo not running"]
    assert "3 runners" in preview.text(".objection")
    refused = host.send(("/nights", fields))
    assert (refused.status, refused.form("tv")[1]["runners"]) == (422, pasted)


def test_runners_sent_with_a_partys_form_make_a_race_on_tv(app):
    room = Room(app, runners=listed())
    assert room.screen().all(".tote-board .cloth") == list(map(str, NUMBERS))


@pytest.mark.both_databases
@pytest.mark.parametrize("known", RECEIPTS[:4], ids=lambda known: known["note"])
def test_a_race_pays_what_its_known_receipt_says(derby, known, tmp_path):
    guest = derby.join("Ann")
    assert derby.host.press(derby.page_of("Ann"), "chips", amount=1000).status == 200
    for bet in known["bets"]:
        stake = bet["stake_cents"] // 100
        assert derby.bet(guest, bet["kind"], bet["picks"], stake).status == 200
    derby.finish(", ".join("=".join(map(str, tied)) for tied in known["result"]["places"]))

    page = guest.get(derby.path)
    net_cents = sum(bet["payout_cents"] - bet["stake_cents"] for bet in known["bets"])
    assert (page.balance, derby.faults) == (110_000 + net_cents, [])
    written = derby.receipt(page.race)
    assert all(written[key] == known[key] for key in ("game", "setup", "result", "bets"))
    assert "host entered" in written["note"]
    assert written.keys().isdisjoint(["commitment", "server_seed", "client_seed"])
    checked = CliRunner().invoke(main, ["verify", "-"], input=json.dumps(written))
    assert (checked.exit_code, "Only the sums" in checked.output) == (0, True)
    assert "only the sums are checked" in guest.get(f"/races/{page.race}").text("#entered")
    assert guest.get(f"/races/{page.race}/frame").status == 404
    assert guest.get(f"/races/{page.race}?replay=now").status == 200


def test_a_scratching_refunds_just_the_tickets_that_name_it_and_tells_their_holders(app):
    derby = Derby(app, british="on")
    ann, bob = derby.join("Ann"), derby.join("Bob")
    derby.bet(ann, "eachway", [7], 5)
    derby.bet(ann, "eachway", [21], 2)
    derby.bet(ann, "exacta", [7, 21, 34], 1, box=1)
    derby.bet(bob, "win", [7], 9)
    bob.press(derby.path, bob.get(derby.path).attribute("id", "#tickets form"))
    old_slip = bob.get(derby.path).form("bet", pool="win", picks=7, stake=1)
    assert derby.scratch(7).status == 200

    page = ann.get(derby.path)
    assert page.balance == 10_000 - 400 - 200
    assert page.text(".scratching") == (
        "7 Plucky Kettle is scratched. Your 6 tickets on it were refunded: "
        "£14 is back in your purse."
    )
    assert page.all("#tickets b") == ["Forecast box 21 34", "Each way 21 Velvet Fiddle"]
    assert "7" not in page.attributes("value", "[name=picks]")
    assert not bob.get(derby.path).select(".scratching")
    assert "Horse 7, Plucky Kettle, is scratched" in bob.send(old_slip).refusal
    assert "already scratched" in derby.post("scratch", horse=7).refusal
    assert "no horse 4" in derby.post("scratch", horse=4).refusal
    assert derby.faults == []


def test_a_scratching_after_the_close_makes_a_new_seal_and_withdraws_a_result_with_it(derby):
    ann = derby.join("Ann")
    derby.bet(ann, "win", [7]), derby.bet(ann, "win", [21])
    derby.result("7, 21, 34")
    tickets = [(1, Bet("win", (7,), 1000)), (2, Bet("win", (21,), 1000))]

    def seal(tickets, runners):
        setup = {"runners": runners, "take_percent": 10}
        return seal_of(tickets, heading_of("outside", setup, None))

    assert ann.get(derby.path).text("#seal") == seal(tickets, NUMBERS)
    assert derby.scratch(1).select("#provisional")
    assert not derby.scratch(7).select("#provisional")
    assert ann.get(derby.path).text("#seal") == seal(tickets[1:], [2, 3, 5, *NUMBERS[5:]])
    assert "no provisional result" in derby.post("official").refusal

    derby.control("put-back-7")
    assert "was scratched, and then put back" in ann.get(derby.path).text(".scratching")
    derby.finish("7, 21, 34")
    written = derby.receipt(derby.screen().race)
    assert written["setup"]["runners"] == [*NUMBERS[1:]]
    assert written["seal"] == seal(tickets[1:], NUMBERS[1:])
    assert derby.post("scratch", horse=2).status == 409


def test_a_british_place_stays_as_it_was_when_betting_opened(app):
    derby = Derby(app, range(1, 9), british="on")
    ann = derby.join("Ann")
    derby.scratch(8)
    derby.bet(ann, "eachway", [3], 5)
    derby.finish("1, 2, 3")
    assert "Place paid" in ann.get(derby.path).text(".halves")


def test_three_horses_must_be_left_to_make_a_result(app):
    derby = Derby(app, range(1, 5))
    assert derby.scratch(1).status == 200
    assert "Call the race off" in derby.scratch(2).refusal


def test_a_reserve_can_be_added_only_while_betting_is_open(rig, derby):
    ann = derby.join("Ann")
    assert "belongs to Plucky Kettle" in derby.control("reserve", horse=7, name="Banjo").refusal
    assert "1 to 99" in derby.control("reserve", horse=100, name="Banjo").refusal
    assert derby.control("reserve", horse="#40", name=" Dizzy  Banjo").status == 200
    assert derby.bet(ann, "win", [40]).all("#tickets b") == ["Win 40 Dizzy Banjo"]
    rig.wait(1)
    assert derby.screen().all(".tote-board .cloth")[-1] == "40"
    derby.control("close")
    assert derby.post("reserve", horse=41, name="Late").status == 409


def test_a_misspelt_name_is_corrected_on_the_tickets_too(derby):
    ann = derby.join("Ann")
    derby.bet(ann, "win", [7])
    assert "no horse 4" in derby.control("respell", horse=4, name="Banjo").refusal
    assert derby.control("respell", horse="#7", name="Dizzy Banjo (USA)").status == 200
    assert ann.get(derby.path).all("#tickets b") == ["Win 7 Dizzy Banjo"]


def test_betting_closes_at_a_time_of_day_by_the_hosts_own_clock(rig, derby):
    ann = derby.join("Ann")  # at 08:00 UTC, which is 03:00 for this host
    assert "just gone" in derby.control("close-at", at="2:59 am", zone=-300).refusal
    page = derby.control("close-at", at="6:57 pm", zone=-300)
    assert page.text(".status") == "Betting closes in 15:57:00"
    slip = ann.get(derby.path).form("bet", picks=7)
    rig.wait(15 * 3600 + 57 * 60 - 1)
    assert derby.bet(ann).status == 200
    rig.wait(1)
    assert "closed" in ann.send(slip).refusal
    assert derby.screen().text("#seal")


def test_a_provisional_result_shows_what_it_would_pay_and_pays_nothing(derby):
    ann, bob = derby.join("Ann"), derby.join("Bob")
    derby.bet(ann, "win", [7], 10), derby.bet(bob, "win", [21], 30), derby.bet(bob, "win", [1], 60)
    assert "Close betting first" in derby.post("result", result="7, 21, 34").refusal
    derby.control("close")
    assert "Enter its result" in derby.post("races", **_guard(derby)).refusal
    derby.result("7, 21, 34")
    screen = derby.screen()
    assert (screen.text(".stamp"), screen.all(".dividends b")) == ("Provisional", ["$9.00"])
    stale = derby.host.get(f"{derby.path}/host").form("official")

    assert "horse 7 twice" in derby.result("7, 21=7").refusal
    derby.result("7=21, 34")
    assert derby.screen().all(".dividends b") == ["$3.50", "$1.80"]
    assert "changed to 7=21, 34" in derby.host.send(stale).refusal
    assert ann.get(derby.path).balance == 9000

    official = derby.host.get(f"{derby.path}/host").form("official")
    assert [derby.host.send(official).status for _ in range(2)] == [200, 200]
    for action in "official", "result":
        assert derby.post(action, result="1, 2, 3").status == 409
    page = ann.get(derby.path)
    assert (page.balance, derby.faults) == (12_500, [])
    assert "Plucky Kettle and Velvet Fiddle dead-heat." in page.text("#outcome")
    assert page.all(".first-three li > small") == ["=1st", "=1st", "3rd"]
    assert "=1st 7" in ann.get(f"{derby.path}/tickets").text(".first-three")
    assert derby.host.download(f"{derby.path}/results.csv")[1] == [
        *("1", "The Derby", "Plucky Kettle = Velvet Fiddle", "", "Misty Thistle"),
        *("win", "100.00", "#7", "10.00", "3.50", "35.00", "dead heat"),
    ]
    assert "Win 7 Plucky Kettle" in ann.get("/history").text("#bets")
    assert ann.download("/history.csv")[1][8:10] == ["paid", "35.00"]


def test_a_slow_result_does_not_replace_another_hosts(derby):
    derby.control("close")
    slow = derby.host.get(f"{derby.path}/host").form("result", result="7=21, 34")
    derby.result("7, 21, 34")
    refused = derby.host.send(slow)
    assert "the provisional result, 7, 21, 34" in refused.refusal
    assert derby.host.send(refused.form("result")).form("official")[1]["result"] == "7=21, 34"


def _guard(derby):
    return {"commitment": derby.host.get(f"{derby.path}/host").form("lock")[1]["commitment"]}


def test_a_void_race_is_called_off_even_with_a_provisional_result(rig, derby):
    ann = derby.join("Ann")
    derby.bet(ann, "win", [7])
    derby.result("7, 21, 34")
    rig.restart()
    host = Player(create_app(rig.services), derby.host.cookie)
    assert host.press(f"{derby.path}/host", "call-off").status == 200
    assert "called off" in host.get(f"{derby.path}/screen").text(".outcome")
    assert rig.sql("SELECT balance_cents FROM purses") == [(10_000,)]


def test_the_audit_notices_a_result_that_was_altered(rig, derby):
    derby.bet(derby.join("Ann"), "win", [7])
    derby.finish("7, 21, 34")
    rig.sql("""UPDATE races SET result = '{"places": [[7], [34], [21]]}'""")
    assert "isn't the one that the host entered" in derby.faults[0]


@pytest.mark.parametrize("action", ["scratch", "put-back", "reserve", "result", "official"])
def test_a_drawn_race_has_none_of_this(app, action):
    night = Fundraiser(app)
    night.open()
    assert "race on TV" in night.post(action, horse=1, name="A", result="1, 2, 3").refusal


@pytest.fixture
def mixed(app):
    """A fundraiser whose second race of three is on TV."""
    night = Fundraiser(app, races=2, horses=4)
    night.host.press(f"{night.path}/card/runners", "listing", title="The Cup", runners=listed())
    night.post(f"card/races/{night.card.races[2].id}/earlier")
    assert [race.is_on_tv for race in night.card.races] == [False, True, False]
    return night


def test_one_race_on_any_card_can_be_on_tv(rig, mixed):
    mixed.set_race(2, sponsor="The Bakery", price_cents=2500)
    ann = mixed.join("Ann")
    mixed.open()
    mixed.run(rig)
    assert "Open betting on race 2" in mixed.host.get(f"{mixed.path}/host").text("#next")
    mixed.post("next")
    mixed.bet(ann, "win", [34])
    mixed.control("close")
    mixed.control("result", result="34=7, 1")
    mixed.control("official")
    for page in "screen", "host", "card", "owners", "programme", "selling-sheet", "statement":
        assert mixed.host.get(f"{mixed.path}/{page}").status == 200
    assert "Plucky Kettle and Misty Thistle" in mixed.host.get(f"{mixed.path}/statement").text()
    assert NAMES[34] in mixed.host.get(f"{mixed.path}/programme").text("#race-2")
    assert len(mixed.host.download(f"{mixed.path}/results.csv")) == 3
    assert ann.get(mixed.path).all(".first-three .cloth") == ["7", "34", "1"]
    mixed.post("next")
    mixed.run(rig)
    assert len(ann.get(f"{mixed.path}/tickets").select(".first-three")) == 3


def test_its_runners_can_be_pasted_again_until_it_opens(rig, mixed):
    address = f"{mixed.path}/card/runners?race={mixed.card.races[1].id}"
    before = mixed.card
    assert mixed.host.press(address, "listing").status == 200
    assert mixed.card == before
    mixed.host.press(address, "listing", runners=listed(range(1, 21)))
    assert (mixed.card.races[1].title, mixed.card.races[1].field_size) == ("The Cup", 20)
    mixed.open()
    mixed.run(rig)
    mixed.post("next")
    assert "Race 2 has opened" in mixed.host.press(address, "listing", runners=listed()).refusal


def test_the_cards_sheet_has_its_runners_and_leaves_them_alone_when_it_comes_back(mixed):
    rows = mixed.host.download(f"{mixed.path}/card.csv")
    assert [row[4] for row in rows if row[0] == "2"] == list(map(str, NUMBERS))
    preview = mixed.post("card", pasted="\n".join(map("\t".join, rows)))
    assert "Race 2 is on TV" in preview.text()
    assert not preview.select(".question")
    before = mixed.card
    if preview.select("form#confirm"):
        mixed.host.send(preview.form("confirm"))
    assert mixed.card == before
