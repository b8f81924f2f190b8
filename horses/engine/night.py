"""Race night: its limits, its join codes, its tickets and its races."""

import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import ClassVar, Literal

import msgspec
from typing_extensions import deprecated

from horses.engine import british, tote
from horses.engine.betting import Bet, Order, Result
from horses.engine.broadcast import Broadcast
from horses.engine.connections import Connections
from horses.engine.draw import Draw
from horses.engine.field import FieldType
from horses.engine.field_race import TICK_MS, FieldRace, in_the_gate, tell_finish
from horses.engine.lettering import is_blank, tidy
from horses.engine.money import DOLLAR, check_stake, money
from horses.engine.refusal import Refusal
from horses.engine.rules import Rules, Wording
from horses.engine.running import check_field
from horses.engine.scene import USUAL_SCENE, Scene
from horses.engine.settlement import Settlement
from horses.engine.takings import Kind, Taking, check_amount

USUAL_SECONDS = 40
DURATION_MS = USUAL_SECONDS * 1000
FEWEST_SECONDS = 20
MOST_SECONDS = 120
MOST_GUESTS = 2_000
MOST_RACES = 30
MOST_TICKETS_EACH = 100
MOST_TICKETS = 50_000
MOST_TABLES = 200
HIGHEST_CHIP_RATE = 1000
LONGEST_SIGN = 4
HIGHEST_TAKE_PERCENT = 50
MOST_CHIPS_CENTS = 1_000_000 * DOLLAR
STAKE_LIMIT_CENTS = 1_000_000_000 * DOLLAR

# Nothing that can be taken for something else, and no vowels to spell a word.
CODE_ALPHABET = "CDFHJKMNPRTWXY3479"
CODE_LENGTH = 6
LONGEST_TYPED_CODE = 100


@dataclass(frozen=True, slots=True)
class Terms:
    """What the host chose. Each default makes a good night.

    `races` follows the card, and `horses` is the field that a new race gets.
    """

    title: str = "Race night"
    races: int = 8
    horses: int = 8
    purse_cents: int = 100 * DOLLAR
    sign: str = "$"
    take_percent: int = 15
    pools: tuple[str, ...] = tuple(tote.POOLS)
    seconds: int = USUAL_SECONDS
    is_british: bool = False
    hides_prices: bool = False
    tables: tuple[str, ...] = ()
    kind: Literal["party", "fundraiser"] = "party"
    cause: str = ""
    date: str = ""  # YYYY-MM-DD
    target_cents: int = 0
    shows_total: bool = False
    # Guests may claim the unsold horses, at the asking price.
    is_selling: bool = False
    asking_cents: int = 0
    # The chips that the desk gives for each dollar.
    chip_rate: int = 10

    @property
    def is_fundraiser(self) -> bool:
        return self.kind == "fundraiser"

    @property
    def chip_sign(self) -> str:
        """Beside real money, chips have no sign, so that nobody takes them for it."""
        return "" if self.is_fundraiser else self.sign

    def table_name(self, number: int | None) -> str:
        return self.tables[number - 1] if number and number <= len(self.tables) else ""


def read_code(typed: str) -> str:
    if len(typed) > LONGEST_TYPED_CODE:
        raise Refusal(f"That is too long: a code has {CODE_LENGTH} characters.", "code")
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKC", typed))).upper()


def take_rate(percent: int) -> Fraction:
    if not 0 <= percent <= HIGHEST_TAKE_PERCENT:
        raise Refusal(f"The take is 0 to {HIGHEST_TAKE_PERCENT} percent.", "take_percent")
    return Fraction(percent, 100)


def check_chips(cents: int, sign: str, field: str) -> None:
    if not DOLLAR <= cents <= MOST_CHIPS_CENTS:
        raise Refusal(f"Choose {sign}1 to {money(MOST_CHIPS_CENTS, sign=sign)}.", field)


def check_size(races: int, horses: int) -> None:
    if not 1 <= races <= MOST_RACES:
        raise Refusal(f"A night has 1 to {MOST_RACES} races.", "races")
    check_field(horses)


def check_seconds(seconds: int) -> None:
    if not FEWEST_SECONDS <= seconds <= MOST_SECONDS:
        raise Refusal(f"A race lasts {FEWEST_SECONDS} to {MOST_SECONDS} seconds.", "seconds")


def check_sign(sign: str) -> None:
    if (
        len(sign) > LONGEST_SIGN
        or is_blank(sign)
        or tidy(sign) != sign
        or any(c in "0123456789.,-+" or (c.isspace() and c != " ") for c in sign)
    ):
        raise Refusal(f"Use a sign of up to {LONGEST_SIGN} characters, such as £ or kr.", "sign")


def check_terms(terms: Terms) -> None:
    check_size(terms.races, terms.horses)
    check_seconds(terms.seconds)
    if terms.sign:
        check_sign(terms.sign)
    # A fundraiser's guests can buy their chips. A party's would have nothing to bet with.
    if terms.purse_cents or not terms.is_fundraiser:
        check_chips(terms.purse_cents, terms.chip_sign, "purse")
    check_amount(terms.target_cents, terms.sign, "target", least_cents=0)
    check_amount(terms.asking_cents, terms.sign, "asking", least_cents=0)
    if not 1 <= terms.chip_rate <= HIGHEST_CHIP_RATE:
        raise Refusal(f"{terms.sign}1 buys 1 to {HIGHEST_CHIP_RATE:,} chips.", "chip_rate")
    if len(terms.tables) > MOST_TABLES:
        raise Refusal(f"A night has {MOST_TABLES} tables at most.", "tables")
    take_rate(terms.take_percent)
    if not terms.pools or not set(terms.pools) <= tote.POOLS.keys():
        raise Refusal(f"Choose at least one pool from {', '.join(tote.POOLS)}.", "pools")


@deprecated("Use RaceNight.check_kind, which knows the race's field.", category=None)
def check_pool(terms: Terms, name: str) -> None:
    RaceNight(terms.horses, terms.take_percent).check_kind(terms.pools, name)


class NightRace(FieldRace):
    duration_ms = DURATION_MS

    def __init__(
        self,
        draw: Draw,
        horses: int,
        take_percent: int,
        names: Sequence[str] = (),
        scene: Scene = USUAL_SCENE,
        duration_ms: int | None = None,
        connections: Sequence[Connections] = (),
    ) -> None:
        super().__init__(draw, horses, names, scene, duration_ms, connections)
        self.take = take_rate(take_percent)

    @deprecated("Use RaceNight.settle.", category=None)
    def payouts(self, bets: Sequence[Bet]) -> list[int]:
        return RaceNight(len(self.order), int(self.take * 100)).settle(self, bets).payouts


class RaceNight(Rules[NightRace], frozen=True):
    name: ClassVar[str] = "night"
    title: ClassVar[str] = "Race night"
    purse_cents: ClassVar[int] = Terms().purse_cents
    most_tickets: ClassVar[int] = MOST_TICKETS_EACH
    receipt_keys: ClassVar[tuple[str, ...]] = ("horses", "take_percent")
    tick_ms: ClassVar[int] = TICK_MS

    horses: int
    take_percent: int
    sign: str = "$"
    race_title: str = msgspec.field(name="title", default="")
    names: tuple[str, ...] = ()
    seconds: int = USUAL_SECONDS
    scene: Scene = USUAL_SCENE
    # One for each horse, or none at all.
    connections: tuple[Connections, ...] = ()
    # The real money that an auction race's winning owner gets.
    share_cents: int = 0
    is_british: bool = False
    is_practice: bool = False

    def offered(self, pools: Sequence[str]) -> tuple[str, ...]:
        """Which of the night's pools this race has."""
        return british.offered(pools, self.horses) if self.is_british else tuple(pools)

    def kinds(self, pools: Sequence[str]) -> tuple[str, ...]:
        """What an order on this race may be for: one of its pools, or each way."""
        offered = self.offered(pools)
        return british.with_each_way(offered, self.horses) if self.is_british else offered

    def check_kind(self, pools: Sequence[str], kind: str) -> None:
        kinds = self.kinds(pools)
        if kind in kinds:
            return
        names = ", ".join(map(self.pool_name, kinds))
        if not self.is_british:
            raise Refusal(f"Tonight's pools are {names}.", "pool")
        is_about_places = kind in (*british.PLACE_POOLS, british.EACH_WAY)
        why = f"{british.tell_places(self.horses)} " if is_about_places else ""
        raise Refusal(f"{why}Choose one of this race's bets: {names}.", "pool")

    def pool_name(self, pool: str) -> str:
        return british.name_of(pool) if self.is_british else pool

    def describe(self, bet: Bet) -> Wording:
        return super().describe(replace(bet, kind=self.pool_name(bet.kind)))

    def heading_of(self, bet: Bet) -> str:
        return self.pool_name(bet.kind)

    def prizes(self, result: Result) -> list[Taking]:
        winner = result["order"][0] - 1
        if not (self.share_cents and (owner := self.connections[winner].owner)):
            return []
        note = f"The winning owner's share: {self.names[winner]}"
        return [Taking(Kind.PRIZE, -self.share_cents, note, owner)]

    @property
    def duration_ms(self) -> int:
        return self.seconds * 1000

    @property
    def purse_name(self) -> str:
        return "practice purse" if self.is_practice else "purse"

    @property
    def take(self) -> Fraction:
        return take_rate(self.take_percent)

    def tickets(self, order: Order) -> list[Bet]:
        """One ticket, or one at this stake on each selection of a box or each half of each way."""
        if self.is_british and order.kind == british.EACH_WAY:
            return self._each_way(order)
        pool = _pool(order.kind)
        if not order.boxed:
            pool.check(order.picks, self.horses, self.pool_name(pool.name))
        selections = pool.box(order.picks, self.horses) if order.boxed else [order.picks]
        check_stake(order.stake_cents, STAKE_LIMIT_CENTS, sign=self.sign)
        return [Bet(pool.name, selection, order.stake_cents) for selection in selections]

    def _each_way(self, order: Order) -> list[Bet]:
        place = british.place_pool(self.horses)
        if place is None:
            raise Refusal(british.tell_places(self.horses), "pool")
        if order.boxed or len(order.picks) != 1:
            raise Refusal("Pick one horse to back each way.", "picks")
        return [bet for kind in ("win", place) for bet in self.tickets(order._replace(kind=kind))]

    def check(self, bets: Sequence[Bet]) -> None:
        for bet in dict.fromkeys(bets):
            _pool(bet.kind).check(bet.picks, self.horses)
            check_stake(bet.stake_cents, STAKE_LIMIT_CENTS, sign=self.sign)

    def offer_on(self, bet: Bet) -> None:
        return None

    def race(self, draw: Draw, field: FieldType) -> NightRace:
        return NightRace(
            draw,
            self.horses,
            self.take_percent,
            self.names,
            self.scene,
            self.duration_ms,
            self.connections,
        )

    def settle(self, race: NightRace, bets: Sequence[Bet]) -> Settlement:
        self.check(bets)
        return tote.settle_race(bets, race.order, self.take)

    def at_the_gate(self, tickets: int) -> Broadcast:
        return in_the_gate(self.names, self.scene, self.duration_ms, self.connections)

    def first_three(self, result: Result) -> list[tuple[int, str]]:
        """Each one's number and name."""
        return [(number, self.names[number - 1]) for number in result["order"][:3]]

    def headline(self, result: Result) -> str:
        return self.first_three(result)[0][1]

    def tell(self, result: Result) -> str:
        return tell_finish(result)


def _pool(name: str) -> tote.Pool:
    if name not in tote.POOLS:
        raise Refusal(f"The pools are {', '.join(tote.POOLS)}.", "pool")
    return tote.POOLS[name]


@deprecated("Use RaceNight.check_kind and RaceNight.tickets.", category=None)
def make_tickets(
    terms: Terms, pool_name: str, picks: Sequence[int], stake_cents: int, boxed: bool
) -> list[Bet]:
    rules = RaceNight(terms.horses, terms.take_percent, terms.sign)
    rules.check_kind(terms.pools, pool_name)
    return rules.tickets(Order(pool_name, tuple(picks), stake_cents, boxed))
