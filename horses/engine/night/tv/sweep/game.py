"""A sweepstake's terms. Its deal is stored, shown and checked as a race with no bets is."""

from collections.abc import Sequence
from typing import Annotated, ClassVar, Self

from msgspec import Meta
from msgspec.structs import replace

from horses.engine.betting import Bet, Result
from horses.engine.draw import Draw
from horses.engine.night.roll import Roll
from horses.engine.night.tv.field import Runner
from horses.engine.night.tv.race import Numbers
from horses.engine.night.tv.sweep.deal import Deal, Dealing, board_of
from horses.engine.refusal import Refusal
from horses.engine.rules import Rules
from horses.engine.settlement import Settlement
from horses.engine.solo.cut_field import FieldType
from horses.engine.text.names import likeness

MOST_ENTRIES = 500

# For first, second, third and last.
Percents = tuple[int, int, int, int]
USUAL_PERCENTS: Percents = (60, 25, 15, 0)


class Sweep(Rules[Deal], frozen=True):
    """`item` is its race's id on the card. `thrown_out` counts that race's earlier deals.

    A receipt has no `names` for the runners, nor `holders` for the entries. `links` has each
    holder who is a guest, with their id, and `namesakes` is as on a card.
    """

    name: ClassVar[str] = "sweep"
    title: ClassVar[str] = "Sweepstake"
    purse_cents: ClassVar[int] = 0
    most_tickets: ClassVar[int] = 0
    receipt_format: ClassVar[int] = 2
    receipt_keys: ClassVar[tuple[str, ...]] = ("runners", "entries")
    tick_ms: ClassVar[int] = 250

    runners: Numbers
    entries: Annotated[int, Meta(ge=1, le=MOST_ENTRIES)]
    names: tuple[str, ...] = ()
    holders: tuple[str, ...] = ()
    price_cents: int = 0
    percents: Percents = USUAL_PERCENTS
    sign: str = "$"
    item: int = 0
    thrown_out: int = 0
    links: tuple[tuple[str, int], ...] = ()
    namesakes: tuple[int, ...] = ()

    @property
    def horses(self) -> dict[int, str]:
        return dict(zip(self.runners, self.names or [""] * len(self.runners), strict=True))

    @property
    def pays_last(self) -> bool:
        return self.percents[-1] > 0

    @property
    def choices(self) -> object:
        """All that the host can set."""
        return self.holders, self.price_cents, self.percents, self.thrown_out

    @property
    def race_name(self) -> str:
        return "the draw"

    def linked(self, roll: Roll) -> Self:
        """With the links that make themselves, and without those to guests who have gone."""
        had = {likeness(holder): key for holder, key in self.links}
        named = [(holder, had.get(likeness(holder))) for holder in dict.fromkeys(self.holders)]
        ids = zip(named, roll.link(named, self.namesakes), strict=True)
        return replace(self, links=tuple((holder, key) for (holder, _), key in ids if key))

    def holders_of(self, guest_id: int) -> list[str]:
        return [holder for holder, key in self.links if key == guest_id]

    def renumbered(self, runners: Sequence[Runner]) -> list[Runner]:
        """Those that were dealt under another number, which is what a hand goes by."""
        dealt = {likeness(name): number for number, name in self.horses.items()}
        return [r for r in runners if dealt.get(likeness(r.name), r.number) != r.number]

    def check(self, bets: Sequence[Bet]) -> None:
        if bets:
            raise Refusal("A sweepstake has no bets.")

    def race(self, draw: Draw, field: FieldType) -> Deal:
        if len(self.horses) < len(self.runners):
            raise Refusal("A runner is listed twice.")
        return Deal(draw, self.horses, self.holders or [""] * self.entries)

    def settle(self, race: Deal, bets: Sequence[Bet]) -> Settlement:
        self.check(bets)
        return Settlement.of([], [])

    def at_the_gate(self, tickets: int) -> Dealing:
        total = max(self.entries, len(self.runners))
        return Dealing("Nothing is dealt yet.", None, 0, total, board_of(self.horses, []))

    def headline(self, result: Result) -> str:
        return "Dealt"

    def tell(self, result: Result) -> str:
        return "the horses that each entry has, as listed here"


def check_percents(percents: Percents) -> None:
    if not 1 <= sum(percents) <= 100:
        raise Refusal(f"The prizes add up to {sum(percents)}%. They can be 1% to 100%.", "first")
