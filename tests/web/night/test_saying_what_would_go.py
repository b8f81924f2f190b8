"""Nothing goes before the page has said so, as it stands at that moment."""

import pytest

from horses.play.audit import audit
from tests.support.derby import NAMES, Derby, listed
from tests.support.room import Sale


@pytest.fixture
def sale(app):
    sale = Sale(app)
    yield sale
    assert audit(sale.services).faults == []


@pytest.fixture
def derby(app):
    derby = Derby(app)
    yield derby
    assert derby.faults == []


def controls(room):
    return room.host.get(f"{room.path}/host")


def remove_race(room, page, number):
    action = f"{room.path}/card/races/{room.card.races[number - 1].id}/remove"
    return room.host.send((action, page.form("card")[1]))


def add_tv_race(room):
    room.host.tap(f"{room.path}/card/runners", "listing", runners=listed())
    return f"{room.path}/card/runners?race={room.card.races[-1].id}"


def test_an_old_page_is_told_what_a_race_now_holds_and_again_if_that_changes(sale):
    old = sale.host.get(f"{sale.path}/card")
    sale.set_horse(2, 1, name=sale.horse(2, 1).name, owner="Bo", price_cents=500)
    sale.set_race(2, prize="A ham", sponsor="The Pub")
    sale.claim(sale.join("Ann"), 2, 2)
    asked = remove_race(sale, old, 2)
    assert asked.refusal.split(" • ")[1:] == [
        "the sponsorship of race 2, sold to The Pub",
        f"“{sale.horse(2, 1).name}” in race 2, sold to Bo for £5, still owed",
        "the prize for race 2, “A ham”",
        "Ann’s claim on horse 2 in race 2, not yet answered Press again to go ahead.",
    ]
    sale.set_horse(2, 3, owner="Cy")
    again = remove_race(sale, asked, 2)
    assert ("sold to Cy" in again.refusal, len(sale.card.races)) == (True, 3)
    assert (remove_race(sale, again, 2).status, len(sale.card.races)) == (200, 2)


def test_a_race_that_holds_nothing_goes_at_one_press(sale):
    assert remove_race(sale, sale.host.get(f"{sale.path}/card"), 2).status == 200


def test_removing_a_race_on_tv_names_its_sweepstake(sale):
    add_tv_race(sale)
    sale.host.tap(f"{sale.path}/sweep", "entries", names="Ann x2\nBo", price="3")
    asked = remove_race(sale, sale.host.get(f"{sale.path}/card"), 4)
    assert "the sweepstake on race 4, with 3 entries at £3 to give back: Ann, Bo" in asked.refusal
    assert "the sweepstake on race 4" in controls(sale).text("#end .losses")


@pytest.mark.parametrize("form", ["end", "call-off"])
def test_a_result_and_its_sweepstake_are_not_voided_unawares(rig, derby, form):
    old = controls(derby).form(form)
    derby.deal(rig, "Ann\nBo", price="5")
    derby.result("1, 2=3")
    told = "the provisional result, 1, 2=3 • the dealt sweepstake on race 1, with 2 entries at $5"
    assert told in derby.host.send(old).refusal
    page = controls(derby)
    assert told in page.text(f"#{form} .losses")
    derby.control("result", result="1, 2, 3")
    asked = derby.host.send(page.form(form))
    assert "the provisional result, 1, 2, 3" in asked.refusal
    assert derby.host.send(asked.form(form)).status == 200
    assert not controls(derby).select("#provisional")


def test_a_script_that_ends_the_night_is_taken_at_its_word(rig, derby):
    derby.deal(rig, "Ann\nBo")
    assert derby.post("end").status == 200


def test_opening_a_race_names_the_claims_that_would_lapse(sale):
    ann = sale.join("Ann")
    sale.claim(ann, 1, 2)
    sale.claim(ann, 2, 1)
    asked = sale.control("open")
    assert asked.refusal.count("Ann’s claim") == asked.refusal.count("horse 2 in race 1") == 1
    assert sale.host.send(asked.form("open")).status == 200


def test_sales_are_cancelled_only_as_the_page_listed_them(sale):
    sale.set_horse(1, 1, owner="Bo", price_cents=500)
    sale.open()
    page = sale.control("call-off")
    assert "sold to Bo for £5, still owed" in page.text("#cancel-sales .losses")
    sale.set_horse(1, 1, is_paid=True)
    asked = sale.host.send(page.form("cancel-sales"))
    assert ("sold to Bo for £5, paid" in asked.refusal, len(sale.takings)) == (True, 1)
    sale.host.submit(asked.form("cancel-sales"))
    assert sale.card.sales() == []


def test_a_guest_is_removed_only_with_the_purse_that_the_page_showed(sale):
    ann = sale.join("Ann")
    sale.claim(ann, 2, 1)
    sale.open()
    here = sale.page_of("Ann")
    old = sale.host.get(here)
    assert "purse, of 100 chips" in old.text("#remove .losses")
    sale.host.tap(here, "sell", amount="20")
    asked = sale.host.send(old.form("remove"))
    assert all(part in asked.refusal for part in ("paid £20 for chips", "Ann’s claim"))
    sale.bet(ann)  # which mustn't put it off
    sale.host.submit(asked.form("remove"))
    assert ann.get(sale.path).status == 403


def test_entries_that_a_new_list_drops_are_named(derby):
    derby.sweep("entries", names="Ann x3\nBo\nCy")
    assert derby.sweep("entries", names="ann x3\nBo\nCy\nDi").status == 200
    asked = derby.sweep("entries", names="Ann\nCy\nDi")
    assert "entries for ann ×2, Bo" in asked.refusal
    assert "3 entries" in derby.host.send(asked.form("entries")).text("#saved")


def test_a_sweepstake_is_neither_begun_nor_dealt_after_the_result(derby):
    deal = derby.sweep("entries", names="Ann\nBo").form("deal")
    derby.result("1, 2, 3")
    assert "too late" in derby.host.send(deal).refusal
    assert "too late" in derby.sweep("entries", names="Ann\nBo\nCy").refusal
    assert not derby.host.get(f"{derby.path}/sweep").select("#deal")


@pytest.mark.parametrize(
    ("form", "typed"),
    [("withdraw", {}), ("result", {"result": "5, 7, 8", "last": "9"}), ("scratch", {"horse": 34})],
)
def test_one_host_does_not_undo_anothers_result(rig, derby, form, typed):
    derby.deal(rig, "Ann\nBo", first="50", last="10")
    old = derby.result("1, 2, 3", last="22").form(form, **typed)
    derby.second_host().tap(f"{derby.path}/host", "result", last="34")
    asked = derby.host.send(old)
    assert "the provisional result, 1, 2, 3, with 34 last" in asked.refusal
    assert derby.host.send(asked.form(form, **typed)).status == 200
    assert "34" not in "".join(controls(derby).all("#provisional"))


def test_a_dealt_horse_is_not_given_another_number_by_respelling(rig, derby):
    derby.deal(rig, "Ann\nBo")
    assert derby.control("respell", horse=1, name="For now").status == 200
    assert "another number" in derby.control("respell", horse=2, name=NAMES[1]).refusal


def test_one_host_does_not_overwrite_anothers_runners(sale):
    address, other = add_tv_race(sale), sale.second_host()
    old = sale.host.get(address)
    other.tap(address, "listing", runners=listed([1, 2, 3, 4]))
    mistyped = sale.host.send(old.form("listing", runners="1 Only One"))
    asked = sale.host.send(mistyped.form("listing", runners=listed([5, 6, 7, 8])))
    assert f"changed this race. This would go: • 1 {NAMES[1]}, 2 {NAMES[2]}" in asked.refusal
    sale.host.submit(asked.form("listing"))
    assert [runner.number for runner in sale.card.races[-1].runners] == [5, 6, 7, 8]


@pytest.fixture
def postponed(rig, derby):
    """Dealt, called off, and back on the card. Gives the address of its runners."""
    derby.deal(rig, "Ann\nBo\nCy", price="1")
    derby.control("call-off")
    assert derby.post("run-again").status == 200
    return f"{derby.path}/card/runners?race={derby.card.races[1].id}"


def dealt(derby):
    return [row[2] for row in derby.host.download(f"{derby.path}/sweep.csv?race={item(derby)}")[1:]]


def item(derby):
    return derby.card.races[1].id


def test_runners_in_another_order_throw_the_deal_out(derby, postponed):
    hands, names = dealt(derby), [runner.name for runner in derby.card.races[1].runners]
    asked = derby.host.press(postponed, "listing", runners="\n".join(reversed(names)))
    assert "would go: • the sweepstake's deal" in asked.refusal
    assert dealt(derby) == hands
    derby.host.submit(asked.form("listing"))
    assert dealt(derby) == [""] * 3
    derby.control("next")
    assert "threw out an earlier deal" in derby.host.get(f"{derby.path}/sweep").text("#saved")


def test_runners_that_keep_their_numbers_keep_the_deal(derby, postponed):
    hands = dealt(derby)
    lines = listed().splitlines()[::-1]
    derby.host.tap(postponed, "listing", runners="\n".join([*lines, "40. A Reserve"]))
    assert dealt(derby) == hands


def test_the_audit_finds_a_deal_whose_horses_have_changed_numbers(app, rig):
    derby = Derby(app)
    derby.deal(rig, "Ann\nBo")
    first, second = NAMES[1], NAMES[2]
    swapped = (
        f"replace(replace(replace(card, '{first}', '?'), '{second}', '{first}'), '?', '{second}')"
    )
    rig.sql(f"UPDATE nights SET card = {swapped}")
    assert derby.faults == [
        f"Night {derby.code}: the horses in race 1 don't have the numbers that were dealt."
    ]


def test_back_to_the_tote_takes_the_big_screen_there_too(rig, derby):
    derby.deal(rig, "Ann\nBo")
    assert derby.screen().select(".sweep-board")
    assert derby.host.tap(f"{derby.path}/sweep", "to-the-tote") == f"{derby.path}/host"
    assert not derby.screen().select(".sweep-board")


@pytest.mark.parametrize("parts", [("owner", "price", "paid"), ("price", "paid")])
def test_clearing_a_priced_sale_asks_though_it_is_no_guests(sale, parts):
    sale.set_horse(1, 1, owner="Dee", price_cents=1000, is_paid=True)
    cleared = {f"horse-{sale.horse(1, 1).id}-{part}": "" for part in parts}
    assert (
        "sold to Dee for £10, paid"
        in sale.host.press(f"{sale.path}/card", "card", **cleared).refusal
    )


def test_ending_early_names_the_sales_in_races_that_will_not_run_and_so_does_every_page(sale):
    sale.set_horse(2, 1, owner="Ann", price_cents=800)
    sale.set_horse(3, 1, owner="Bo", price_cents=500, is_paid=True)
    ann = sale.join("Ann")
    sale.open()
    losses = controls(sale).text("#end .losses")
    assert "race 2, though its sales stay in the books: £0 paid, £8 owed" in losses
    assert "race 3, though its sales stay in the books: £5 paid, £0 owed" in losses
    sale.control("end")
    assert "(not run)" in ann.get(sale.stable).text("#yours")
    assert sale.host.get(f"{sale.path}/desk/payments").text("#race-2 h3") == "Race 2 (not run)"
    rows = sale.host.download(f"{sale.path}/statement.csv")
    assert [row[6] for row in rows if row[0] == "Owed"] == ["Not run"]


@pytest.mark.parametrize("is_dealt", [False, True])
def test_taking_a_result_off_the_screen_does_not_allow_a_deal(rig, derby, is_dealt):
    if is_dealt:
        derby.deal(rig, "Ann\nBo")
    else:
        derby.sweep("entries", names="Ann\nBo")
    derby.result("1, 2, 3")
    assert derby.control("withdraw").status == 200
    refused = derby.post("sweep/throw-out" if is_dealt else "sweep")
    assert "A result has been entered" in refused.refusal
    assert not derby.host.get(f"{derby.path}/sweep").select("#deal, #throw-out")


def test_a_result_asks_before_it_rules_out_a_deal(derby):
    derby.sweep("entries", names="Ann\nBo")
    derby.control("close")
    asked = derby.control("result", result="1, 2, 3", last="4")
    assert "the chance to deal the sweepstake" in asked.refusal
    assert derby.host.send(asked.form("result")).status == 200


def test_fewer_tables_asks_before_a_name_goes(sale):
    sale.set_terms(tables=("Table 1", "Otters"))
    asked = sale.host.press(f"{sale.path}/tables", "count", count=1)
    assert "the table called “Otters”" in asked.refusal
    assert sale.host.send(asked.form("count")).status == 200


def test_two_hosts_do_not_overwrite_each_others_spelling_of_a_runner(derby):
    old = controls(derby)
    assert derby.control("respell", horse=1, name="First Try").status == 200
    asked = derby.host.send(old.form("respell", horse=1, name="Second Try"))
    assert "number 1 is First Try" in asked.refusal
    assert derby.host.send(asked.form("respell")).status == 200
