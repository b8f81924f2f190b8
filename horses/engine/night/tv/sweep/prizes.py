"""Who gets what from a sweepstake's pot. It is a sheet to pay from, and touches no purse."""

from collections.abc import Collection, Iterator, Sequence
from fractions import Fraction
from typing import NamedTuple

from horses.engine.night.tv.field import PLACES
from horses.engine.night.tv.placings import Placings
from horses.engine.night.tv.sweep.game import Sweep

Hands = Sequence[Sequence[int]]


class Prize(NamedTuple):
    """`place` is None for last. A horse that came in after the deal has no `entries`.

    `cents` is what each entry gets, or with none, what is left unclaimed.
    """

    place: int | None
    is_tied: bool
    horse: int
    entries: Sequence[int]
    cents: int


class ShareOut(NamedTuple):
    """`refunded` are the entries that leave the pot. There are no `prizes` before a result."""

    pot_cents: int
    refunded: Sequence[int]
    prizes: Sequence[Prize]

    @property
    def paid_cents(self) -> int:
        return sum(prize.cents * len(prize.entries) for prize in self.prizes)

    @property
    def left_cents(self) -> int:
        return self.pot_cents - self.paid_cents


def pay_out(
    sweep: Sweep, hands: Hands, running: Collection[int], placings: Placings | None
) -> ShareOut:
    """A race that was called off has nothing `running`."""
    refunded = [entry for entry, hand in enumerate(hands, 1) if set(hand).isdisjoint(running)]
    pot_cents = sweep.price_cents * (len(hands) - len(refunded))
    prizes = []
    for place, horses, percent in _percents(sweep, placings) if placings else ():
        for horse in horses if percent else ():
            entries = [entry for entry, hand in enumerate(hands, 1) if horse in hand]
            share = Fraction(pot_cents * percent, 100 * len(horses) * max(len(entries), 1))
            prizes.append(Prize(place, len(horses) > 1, horse, entries, share // 1))
    return ShareOut(pot_cents, refunded, prizes)


def _percents(sweep: Sweep, placings: Placings) -> Iterator[tuple[int | None, Sequence[int], int]]:
    """Horses that dead-heat add up the prizes for the places that they fill."""
    for place, horses in placings.ranked():
        yield place, horses, sum(sweep.percents[:PLACES][place - 1 :][: len(horses)])
    yield None, placings.last, sweep.percents[-1]
