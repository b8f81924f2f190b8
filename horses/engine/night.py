"""Race night: its limits, its join codes, its tickets and its races."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from horses.engine import tote
from horses.engine.betting import Bet
from horses.engine.draw import Draw
from horses.engine.exotics import FieldRace
from horses.engine.money import DOLLAR, check_stake, money
from horses.engine.refusal import Refusal
from horses.engine.running import check_field

DURATION_MS = 40_000
MOST_GUESTS = 2_000
MOST_RACES = 30
MOST_TICKETS_EACH = 100
MOST_TICKETS = 50_000
LONGEST_SIGN = 4
HIGHEST_TAKE_PERCENT = 50
MOST_CHIPS_CENTS = 1_000_000 * DOLLAR
STAKE_LIMIT_CENTS = 1_000_000_000 * DOLLAR

# Nothing that can be taken for something else, and no vowels to spell a word.
CODE_ALPHABET = "CDFHJKMNPRTWXY3479"
CODE_LENGTH = 6


@dataclass(frozen=True, slots=True)
class Terms:
    """What the host chose. Each default makes a good night."""

    title: str = "Race night"
    races: int = 8
    horses: int = 8
    purse_cents: int = 100 * DOLLAR
    sign: str = "$"
    take_percent: int = 15
    pools: tuple[str, ...] = tuple(tote.POOLS)


def read_code(typed: str) -> str:
    return "".join(filter(str.isalnum, typed)).upper()


def take_rate(percent: int) -> Fraction:
    if not 0 <= percent <= HIGHEST_TAKE_PERCENT:
        raise Refusal(f"The take is 0 to {HIGHEST_TAKE_PERCENT} percent.", "take_percent")
    return Fraction(percent, 100)


def check_chips(cents: int, sign: str, field: str) -> None:
    if not DOLLAR <= cents <= MOST_CHIPS_CENTS:
        raise Refusal(f"Choose {sign}1 to {money(MOST_CHIPS_CENTS, sign=sign)}.", field)


def check_terms(terms: Terms) -> None:
    if not 1 <= terms.races <= MOST_RACES:
        raise Refusal(f"A night has 1 to {MOST_RACES} races.", "races")
    check_field(terms.horses)
    sign = terms.sign
    if len(sign) > LONGEST_SIGN or not sign.isprintable() or set(sign) & set("0123456789.,-+"):
        raise Refusal(f"Use a sign of up to {LONGEST_SIGN} characters, such as £ or kr.", "sign")
    check_chips(terms.purse_cents, sign, "purse")
    take_rate(terms.take_percent)
    if not terms.pools or not set(terms.pools) <= tote.POOLS.keys():
        raise Refusal(f"Choose at least one pool from {', '.join(tote.POOLS)}.", "pools")


def make_tickets(
    terms: Terms, pool_name: str, picks: Sequence[int], stake_cents: int, boxed: bool
) -> list[Bet]:
    """One ticket, or for a box one at this stake on each selection."""
    if pool_name not in terms.pools:
        raise Refusal(f"Tonight's pools are {', '.join(terms.pools)}.", "pool")
    pool = tote.POOLS[pool_name]
    if not boxed:
        pool.check(picks, terms.horses)
    selections = pool.box(picks, terms.horses) if boxed else [tuple(picks)]
    check_stake(stake_cents, STAKE_LIMIT_CENTS, sign=terms.sign)
    return [Bet(pool.name, selection, stake_cents) for selection in selections]


class NightRace(FieldRace):
    duration_ms = DURATION_MS

    def __init__(self, draw: Draw, horses: int, take_percent: int) -> None:
        super().__init__(draw, horses)
        self.take = take_rate(take_percent)

    def payouts(self, bets: Sequence[Bet]) -> list[int]:
        for bet in dict.fromkeys(bets):
            if bet.kind not in tote.POOLS:
                raise Refusal(f"The pools are {', '.join(tote.POOLS)}.")
            tote.POOLS[bet.kind].check(bet.picks, len(self.order))
            check_stake(bet.stake_cents, STAKE_LIMIT_CENTS)
        dividends = {
            name: tote.settle(tote.POOLS[name], stakes, self.order, self.take)
            for name, stakes in tote.pool_stakes(bets).items()
        }
        return [dividends[bet.kind].pays(bet.picks, bet.stake_cents) for bet in bets]
