"""The tote in British wording: which pools a field has, and what each way is."""

import pytest

from horses.engine import tote
from horses.engine.betting import Bet, Order
from horses.engine.night import british
from horses.engine.night.rules import RaceNight
from horses.engine.refusal import Refusal

ALL = tuple(tote.POOLS)
EXOTICS = ("exacta", "quinella", "trifecta")


def field_of(horses):
    return RaceNight(horses, 15, is_british=True)


def test_each_pool_has_its_british_name():
    names = ["win", "place", "place", "forecast", "reverse forecast", "tricast"]
    assert [field_of(8).pool_name(pool) for pool in ALL] == names
    assert tuple(map(RaceNight(8, 15).pool_name, ALL)) == ALL


@pytest.mark.parametrize(
    ("horses", "placing"),
    [
        (4, ()),
        (5, ("place", "eachway")),
        (7, ("place", "eachway")),
        (8, ("show", "eachway")),
        (12, ("show", "eachway")),
    ],
)
def test_the_field_decides_what_a_place_is(horses, placing):
    assert field_of(horses).kinds(ALL) == ("win", *placing, *EXOTICS)
    assert field_of(horses).offered(ALL) == ("win", *placing[:1], *EXOTICS)
    assert RaceNight(horses, 15).kinds(ALL) == ALL


@pytest.mark.parametrize(
    ("pools", "horses", "kinds"),
    [
        (("win", "place"), 8, ("win", "show", "eachway")),
        (("win", "show"), 6, ("win", "place", "eachway")),
        (("win", "exacta"), 8, ("win", "exacta")),
        (("place", "show"), 8, ("show",)),
        (("place",), 4, ("win",)),
    ],
)
def test_each_way_needs_both_of_its_pools(pools, horses, kinds):
    assert field_of(horses).kinds(pools) == kinds


@pytest.mark.parametrize(("horses", "place"), [(5, "place"), (7, "place"), (8, "show")])
def test_each_way_is_a_win_ticket_and_a_place_ticket_each_at_the_stake(horses, place):
    tickets = field_of(horses).tickets(Order(british.EACH_WAY, (3,), 500))
    assert tickets == [Bet("win", (3,), 500), Bet(place, (3,), 500)]


@pytest.mark.parametrize(
    ("horses", "order", "cause"),
    [
        (4, Order("eachway", (1,), 100), "With 4 runners there is no place"),
        (8, Order("eachway", (), 100), "Pick one horse to back each way"),
        (8, Order("eachway", (1, 2), 100), "Pick one horse to back each way"),
        (8, Order("eachway", (1,), 100, boxed=True), "Pick one horse to back each way"),
        (8, Order("eachway", (9,), 100), "no horse 9"),
        (8, Order("show", (), 100), "one horse for the place pool"),
        (8, Order("quinella", (1,), 100), "two horses for the reverse forecast pool"),
    ],
)
def test_a_refusal_is_in_the_same_words(horses, order, cause):
    with pytest.raises(Refusal, match=cause):
        field_of(horses).tickets(order)


def test_no_stored_ticket_is_each_way():
    with pytest.raises(Refusal):
        field_of(8).check([Bet("eachway", (1,), 100)])
