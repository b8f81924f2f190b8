"""The tote: guests bet against each other, and each pool is shared among its winners."""

import itertools
import math
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cache

from horses.engine.betting import Bet, check_picks
from horses.engine.refusal import Refusal
from horses.engine.settlement import Ending, Outcome, Payout, PoolResult, Settlement
from horses.engine.text.money import DOLLAR

LARGEST_BOX = 5
PRICE_STEP_CENTS = 10

Selection = tuple[int, ...]
# The cents staked on each selection of one pool.
Stakes = Mapping[Selection, int]


@dataclass(frozen=True, slots=True)
class CountBack:
    """Who is paid instead, when nobody has the exact result."""

    words: str
    reaches: Callable[[Selection, Sequence[int]], bool]


_FIRST_TWO = CountBack("the first two in order", lambda picks, order: picks[:2] == (*order[:2],))
_WINNER_FIRST = CountBack("the winner picked first", lambda picks, order: picks[0] == order[0])
_WINNER_IN_IT = CountBack("any pair with the winner in it", lambda picks, order: order[0] in picks)


@dataclass(frozen=True, slots=True)
class Pool:
    name: str
    wins_when: str
    picks: int
    places: int
    ordered: bool = False
    count_backs: tuple[CountBack, ...] = ()

    def selection(self, picks: Iterable[int]) -> Selection:
        return tuple(picks if self.ordered else sorted(picks))

    def winners(self, order: Sequence[int]) -> list[Selection]:
        placed = order[: self.places]
        return [self.selection(picks) for picks in itertools.combinations(placed, self.picks)]

    def check(self, picks: Sequence[int], horses: int, known_as: str = "") -> None:
        if len(picks) != self.picks:
            count = ("one horse", "two horses", "three horses")[self.picks - 1]
            raise Refusal(f"Pick {count} for the {known_as or self.name} pool.", "picks")
        check_picks(picks, horses)

    def box(self, picks: Sequence[int], horses: int) -> list[Selection]:
        """Every distinct selection among these horses."""
        if not self.picks <= len(picks) <= LARGEST_BOX:
            raise Refusal(f"This box takes {self.picks} to {LARGEST_BOX} horses.", "picks")
        check_picks(picks, horses)
        arrange = itertools.permutations if self.ordered else itertools.combinations
        return list(arrange(sorted(picks), self.picks))


POOLS = {
    pool.name: pool
    for pool in (
        Pool("win", "Your horse comes first.", 1, 1),
        Pool("place", "Your horse comes first or second.", 1, 2),
        Pool("show", "Your horse is in the first three.", 1, 3),
        Pool("exacta", "The first two, in order.", 2, 2, True, (_WINNER_FIRST,)),
        Pool("quinella", "The first two, in any order.", 2, 2, False, (_WINNER_IN_IT,)),
        Pool("trifecta", "The first three, in order.", 3, 3, True, (_FIRST_TWO, _WINNER_FIRST)),
    )
}


@dataclass(frozen=True, slots=True)
class Dividend:
    """How one pool settled. `prices` gives the cents paid for $1 on each selection that pays."""

    pool: Pool
    total_cents: int
    prices: Mapping[Selection, int]
    count_back: CountBack | None = None
    is_refunded: bool = False

    def pays(self, picks: Iterable[int], stake_cents: int) -> int:
        price_cents = DOLLAR if self.is_refunded else self.prices.get(self.pool.selection(picks), 0)
        return stake_cents * price_cents // DOLLAR

    def ending_of(self, bet: Bet) -> Ending:
        cents = self.pays(bet.picks, bet.stake_cents)
        if self.is_refunded:
            return Ending(Outcome.REFUNDED, cents)
        return Ending(Outcome.WON if cents else Outcome.LOST, cents)

    def declare(self, stakes: Stakes) -> PoolResult:
        level = self.pool.count_backs.index(self.count_back) + 1 if self.count_back else 0
        # Winners are in finishing order. Those of a count-back have none, so they are sorted.
        paying = sorted(self.prices) if level else self.prices
        prices = (Payout(s, stakes[s], self.prices[s], self.pays(s, stakes[s])) for s in paying)
        return PoolResult(self.pool.name, self.total_cents, tuple(prices), level)


def counted_back_to(declared: PoolResult) -> str:
    """Who was paid instead, in words; nothing if the pool didn't count back."""
    level = declared.count_back
    return POOLS[declared.pool].count_backs[level - 1].words if level else ""


def pool_stakes(bets: Iterable[Bet]) -> dict[str, Counter[Selection]]:
    stakes: dict[str, Counter[Selection]] = defaultdict(Counter)
    for bet in bets:
        stakes[bet.kind][POOLS[bet.kind].selection(bet.picks)] += bet.stake_cents
    return {name: stakes[name] for name in POOLS}


def prices(
    total_cents: int, take: Fraction, backed_cents: Sequence[int], parts: Sequence[int] = ()
) -> list[int]:
    """The price for $1 of each paying selection, from the stakes on each.

    Each has so many `parts` of the profit, or else they share it equally.
    """
    profit_cents = max(0, total_cents - math.floor(total_cents * take) - sum(backed_cents))
    parts = parts or [1] * len(backed_cents)
    shares = (Fraction(profit_cents * part, sum(parts)) for part in parts)
    exact = (DOLLAR * (1 + s / cents) for s, cents in zip(shares, backed_cents, strict=True))
    return [price // PRICE_STEP_CENTS * PRICE_STEP_CENTS for price in exact]


def settle_pool(
    pool: Pool, stakes: Stakes, orders: Sequence[Sequence[int]], take: Fraction
) -> Dividend:
    """`orders` has the finishing order, or each one in which its dead heats could be broken."""
    total_cents = sum(stakes.values())
    wins = Counter(s for order in orders for s in pool.winners(order) if stakes.get(s))
    if wins:
        paid = prices(total_cents, take, [stakes[each] for each in wins], list(wins.values()))
        return Dividend(pool, total_cents, dict(zip(wins, paid, strict=True)))
    for level in pool.count_backs:
        if paying := [s for s in stakes if any(level.reaches(s, order) for order in orders)]:
            (price,) = prices(total_cents, take, [sum(stakes[selection] for selection in paying)])
            return Dividend(pool, total_cents, dict.fromkeys(paying, price), level)
    return Dividend(pool, total_cents, {}, is_refunded=True)


def settle_any_of(
    bets: Sequence[Bet], orders: Sequence[Sequence[int]], take: Fraction
) -> Settlement:
    stakes = pool_stakes(bets)
    dividends = {
        name: settle_pool(POOLS[name], backed, orders, take)
        for name, backed in stakes.items()
        if backed
    }
    ending_of = cache(lambda bet: dividends[bet.kind].ending_of(bet))  # a room repeats itself
    pools = [dividend.declare(stakes[name]) for name, dividend in dividends.items()]
    return Settlement.of(bets, list(map(ending_of, bets)), pools)


def probable_price(pool: Pool, stakes: Stakes, selection: Selection, take: Fraction) -> int | None:
    """What $1 on a selection would pay if betting closed now; None if nobody has backed it.

    Where other horses are paid too, it supposes the best-backed ones, and so is the least.
    """
    if not stakes.get(selection):
        return None
    rivals = sorted((cents for other, cents in stakes.items() if other != selection), reverse=True)
    backed_cents = [stakes[selection], *rivals[: pool.places - pool.picks]]
    return prices(sum(stakes.values()), take, backed_cents)[0]
