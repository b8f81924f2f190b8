"""The Cut: a thousand horses, halved until one is left or no winner is."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction

from horses.engine.betting import Bet, Offer, Result
from horses.engine.draw import Draw
from horses.engine.field import Field, FieldType, LinkedField, tag_winners
from horses.engine.money import DOLLAR, check_stake
from horses.engine.refusal import Refusal

LADDER = (1000, 500, 250, 125, 63, 31, 16, 8, 4, 2, 1)
HORSES = LADDER[0]
ROW = 100
PAUSE_MS = 2000
TABLE_LIMIT_CENTS = 1_000_000_000 * DOLLAR
WINNERS = {1: 500, 3: 250, 7: 125, 15: 63, 30: 31, 99: 10}
OFFERS = {
    odds: Offer(Fraction(winners, HORSES), DOLLAR, (odds + 1) * DOLLAR)
    for odds, winners in WINNERS.items()
}


def read_odds(typed: str) -> int:
    """`30`, `30:1` and `30/1` are all 30."""
    text = "".join(typed.split()).removesuffix(":1").removesuffix("/1")
    for odds in OFFERS:
        if text == str(odds):
            return odds
    raise Refusal(f"Choose the odds: {', '.join(f'{odds}:1' for odds in OFFERS)}.", "odds")


def make_bet(stake_cents: int) -> Bet:
    if stake_cents < DOLLAR:
        raise Refusal("The stake is $1 or more, or 0 to quit.", "stake")
    check_stake(stake_cents, TABLE_LIMIT_CENTS)
    return Bet("cut", (), stake_cents)


@dataclass(frozen=True, slots=True)
class Lots:
    winners: list[int]
    leaving: list[int]


def draw_lots(draw: Draw, odds: int) -> Lots:
    if odds not in WINNERS:
        raise Refusal(f"The Cut has no odds of {odds}:1.", "odds")
    return Lots(draw.shuffle(HORSES)[: WINNERS[odds]], draw.shuffle(HORSES))


def run_round(lots: Lots, field_type: FieldType) -> Iterator[Field]:
    """Yield the one field, once tagged and again after each cut, until the race ends."""
    field = field_type(HORSES)
    tag_winners(field, lots.winners)
    yield field
    winners = len(lots.winners)
    for size in LADDER[1:]:
        leaving = lots.leaving[HORSES - len(field) : HORSES - size]
        winners -= sum(horse.is_winner for horse in field.remove(leaving))
        yield field
        if not winners:
            return


@dataclass(frozen=True, slots=True)
class Board:
    """The horses still running after some cuts: `1` for a winner, `0` for the rest."""

    cuts: int
    ids: tuple[int, ...]
    digits: str

    @property
    def winners(self) -> int:
        return self.digits.count("1")

    @property
    def chance(self) -> Fraction:
        return Fraction(self.winners, len(self.ids))


class CutRace:
    def __init__(self, draw: Draw, odds: int, field_type: FieldType = LinkedField) -> None:
        self.odds = odds
        self.boards = [
            Board(
                cuts,
                tuple(horse.id for horse in field),
                "".join("1" if horse.is_winner else "0" for horse in field),
            )
            for cuts, field in enumerate(run_round(draw_lots(draw, odds), field_type))
        ]

    @property
    def won(self) -> bool:
        return self.boards[-1].digits == "1"

    @property
    def duration_ms(self) -> int:
        return self.boards[-1].cuts * PAUSE_MS

    @property
    def result(self) -> Result:
        last = self.boards[-1]
        return {"cuts": last.cuts, "survivor": last.ids[0] if len(last.ids) == 1 else None}

    def board_at(self, elapsed_ms: int) -> Board:
        return self.boards[min(elapsed_ms, self.duration_ms) // PAUSE_MS]

    def payouts(self, bets: Sequence[Bet]) -> list[int]:
        if len(bets) > 1 or any(bet != make_bet(bet.stake_cents) for bet in bets):
            raise Refusal("The Cut takes one bet, of the kind “cut”, with no picks.")
        return [OFFERS[self.odds].pays(bet.stake_cents) if self.won else 0 for bet in bets]
