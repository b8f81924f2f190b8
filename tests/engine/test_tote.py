import math
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from horses.engine import tote
from horses.engine.betting import Bet, Order
from horses.engine.refusal import Refusal
from horses.engine.registry import NIGHT


def settle(pool, stakes, order, take):
    return tote.settle_pool(pool, stakes, [order], take)


@pytest.mark.parametrize(
    ("pool", "take", "on_the_winner", "price_cents"),
    [(192_913, "0.18", 23_872, 660), (1028, "0.1425", 110, 800)],
    ids=["West Virginia Racing Commission, table 178-5C", "Wikipedia, Parimutuel betting"],
)
def test_a_published_example(pool, take, on_the_winner, price_cents):
    stakes = {(1,): on_the_winner * 100, (2,): (pool - on_the_winner) * 100}
    dividend = settle(tote.POOLS["win"], stakes, [1, 2, 3, 4], Fraction(take))
    assert dividend.prices == {(1,): price_cents}


orders = st.permutations(range(1, 6))
tickets = st.lists(st.tuples(orders, st.integers(1, 500)), max_size=25)


@pytest.mark.parametrize("pool", tote.POOLS.values(), ids=tote.POOLS)
@settings(max_examples=200)
@given(tickets, orders, st.integers(0, 50))
def test_stakes_equal_payouts_and_the_houses_part(pool, tickets, order, percent):
    bets = [Bet(pool.name, tuple(picks[: pool.picks]), dollars * 100) for picks, dollars in tickets]
    dividend = settle(pool, tote.pool_stakes(bets)[pool.name], order, Fraction(percent, 100))
    paid = [(bet.stake_cents, dividend.pays(bet.picks, bet.stake_cents)) for bet in bets]
    staked = sum(stake for stake, _ in paid)
    winning = sum(stake for stake, payout in paid if payout)
    assert all(payout >= stake for stake, payout in paid if payout)

    # The house's part, worked out apart from the payouts: its take, and what rounding leaves.
    take = min(staked * percent // 100, staked - winning)
    groups = (
        [winning]
        if dividend.count_back
        else [
            sum(bet.stake_cents for bet in bets if pool.selection(bet.picks) == selection)
            for selection in dividend.prices
        ]
    )
    share = Fraction(staked - take - winning, len(groups) or 1)
    breakage = sum(share - Fraction(math.floor(share / cents * 10), 10) * cents for cents in groups)
    assert staked == sum(payout for _, payout in paid) + take + breakage
    assert take + breakage >= 0


def test_a_trifecta_counts_back_one_level_at_a_time():
    def settle(*selections):
        stakes = dict.fromkeys(selections, 100)
        return tote.settle_pool(tote.POOLS["trifecta"], stakes, [[1, 2, 3, 4]], Fraction(0))

    assert settle((1, 2, 3), (1, 2, 4), (1, 3, 2)).prices == {(1, 2, 3): 300}
    assert settle((1, 2, 4), (1, 3, 2), (2, 1, 3)).prices == {(1, 2, 4): 300}
    assert settle((1, 4, 2), (1, 3, 2), (2, 1, 3)).prices == {(1, 4, 2): 150, (1, 3, 2): 150}
    assert settle((2, 1, 3)).is_refunded


@pytest.mark.parametrize("pool", tote.POOLS.values(), ids=tote.POOLS)
@given(tickets, orders)
def test_a_winner_is_paid_at_least_its_probable_price(pool, tickets, order):
    bets = [Bet(pool.name, tuple(picks[: pool.picks]), dollars * 100) for picks, dollars in tickets]
    stakes, take = tote.pool_stakes(bets)[pool.name], Fraction(15, 100)
    dividend = settle(pool, stakes, order, take)
    for selection, price in {} if dividend.count_back else dividend.prices.items():
        probable = tote.probable_price(pool, stakes, selection, take)
        assert probable == price if pool.picks == pool.places else probable <= price


@pytest.mark.parametrize(
    ("pool", "count"), [("win", 5), ("quinella", 10), ("exacta", 20), ("trifecta", 60)]
)
def test_a_box_is_one_ticket_for_each_selection(pool, count):
    made = NIGHT.tickets(Order(pool, (5, 1, 2, 8, 3), 200, True))
    assert len(set(made)) == len(made) == count
    with pytest.raises(Refusal, match="5 horses"):
        NIGHT.tickets(Order(pool, (1, 2, 3, 4, 5, 6), 200, True))
