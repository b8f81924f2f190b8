"""A sweepstake, as the plain data that templates get. None of it runs ahead of the deal."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from markupsafe import Markup

from horses.engine.night.tv.sweep.game import Sweep
from horses.engine.night.tv.sweep.prizes import Prize
from horses.engine.text.names import search_key
from horses.play.night.tv.sweeps import Sweepstake
from horses.play.shown import stamp
from horses.store.races import RaceState
from horses.web.common.frames import LIVE, Viewing, frames
from horses.web.common.view_models import RaceView

# The names of the fields for the prizes, and of the places.
PRIZES = ("first", "second", "third", "last")


class Dealt(NamedTuple):
    """A horse, and who has it. One that came in after the deal has nobody."""

    horse: int
    name: str
    holders: Sequence[str]
    is_scratched: bool


class Hand(NamedTuple):
    """All of one person's entries. Their prizes are 0 until the result is official."""

    holder: str
    entries: Sequence[int]
    horses: Sequence[Dealt]
    prize_cents: int
    refund_cents: int

    @property
    def due_cents(self) -> int:
        return self.prize_cents + self.refund_cents


class PrizeView(NamedTuple):
    """`shares` has each holder and what they get. With none, `cents` is unclaimed."""

    place: int | None
    is_tied: bool
    horse: int
    name: str
    shares: Sequence[tuple[str, int]]
    cents: int

    @classmethod
    def of(cls, prize: Prize, rules: Sweep, name: str) -> "PrizeView":
        held = Counter(rules.holders[entry - 1] for entry in prize.entries)
        shares = [(holder, count * prize.cents) for holder, count in held.items()]
        return cls(prize.place, prize.is_tied, prize.horse, name, shares, prize.cents)


class SweepView(NamedTuple):
    """`hands` are by holder, in alphabetical order. `terms` has each prize's percent and worth."""

    draw: RaceView
    item: int
    number: int
    race_title: str
    stamp: str
    entries: int
    price_cents: int
    pot_cents: int
    terms: Sequence[tuple[str, int, int]]
    pays_last: bool
    thrown_out: int
    is_void: bool
    is_official: bool
    board: Sequence[Dealt]
    hands: Mapping[str, Hand]
    prizes: Sequence[PrizeView]
    paid_cents: int
    left_cents: int
    refunded_cents: int

    @property
    def due_cents(self) -> int:
        return self.paid_cents + self.refunded_cents

    @property
    def unheld(self) -> list[Dealt]:
        return [each for each in self.board if not each.holders] if self.draw.is_settled else []

    @property
    def unclaimed_cents(self) -> int:
        return sum(prize.cents for prize in self.prizes if not prize.shares)

    @classmethod
    def of(cls, sweep: Sweepstake) -> "SweepView":
        rules, payout, board = sweep.rules, sweep.payout, _board(sweep)
        is_official = bool(sweep.race and sweep.race.state == RaceState.SETTLED)
        percents = zip(PRIZES, rules.percents, strict=True)
        return cls(
            draw=RaceView.of(sweep.draw),
            item=rules.item,
            number=sweep.number,
            race_title=sweep.on_card.title,
            stamp=stamp(rules.choices),
            entries=rules.entries,
            price_cents=rules.price_cents,
            pot_cents=payout.pot_cents,
            terms=[(place, n, payout.pot_cents * n // 100) for place, n in percents if n],
            pays_last=rules.pays_last,
            thrown_out=rules.thrown_out,
            is_void=sweep.is_void,
            is_official=is_official,
            board=list(board.values()),
            hands=_hands(sweep, board, payout.prizes if is_official else ()),
            prizes=[PrizeView.of(each, rules, board[each.horse].name) for each in payout.prizes],
            paid_cents=payout.paid_cents,
            left_cents=payout.left_cents,
            refunded_cents=rules.price_cents * len(payout.refunded),
        )


def _board(sweep: Sweepstake) -> dict[int, Dealt]:
    holders: dict[int, list[str]] = {}
    for holder, hand in zip(sweep.rules.holders, sweep.hands, strict=True):
        for horse in hand:
            holders.setdefault(horse, []).append(holder)
    return {
        each.number: Dealt(each.number, each.name, holders.get(each.number, []), each.is_scratched)
        for each in sweep.on_card.runners
        if each.number in holders or not each.is_scratched
    }


def _hands(
    sweep: Sweepstake, board: Mapping[int, Dealt], prizes: Sequence[Prize]
) -> dict[str, Hand]:
    entries: dict[str, list[int]] = {}
    for entry, holder in enumerate(sweep.rules.holders, 1):
        entries.setdefault(holder, []).append(entry)
    won: Counter[int] = Counter()
    for prize in prizes:
        won.update(dict.fromkeys(prize.entries, prize.cents))
    dealt, refunded = sweep.hands, set(sweep.payout.refunded)
    return {
        holder: Hand(
            holder=holder,
            entries=theirs,
            horses=[board[horse] for horse in sorted(h for e in theirs for h in dealt[e - 1])],
            prize_cents=sum(won[entry] for entry in theirs),
            refund_cents=sweep.rules.price_cents * len(refunded.intersection(theirs)),
        )
        for holder, theirs in sorted(entries.items(), key=lambda each: search_key(each[0]))
    }


def dealing_frame(sweep: Sweepstake | None, how: Viewing = LIVE) -> Markup | None:
    if sweep and sweep.draw.state == RaceState.RUNNING:
        return frames().of_race(sweep.draw, how)
    return None
