"""An import's preview, as plain data."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from horses.engine.night.card import Card, CardRace, Horse
from horses.importing.card.losses import Reversal, losses, reversals
from horses.importing.card.proposal import Present, Proposal
from horses.importing.reading import Reading
from horses.play.night.card.importing import basis_of
from horses.play.shown import stamp


class HorsePreview(NamedTuple):
    number: int
    horse: Horse
    row: str
    is_made_up: bool


class ProposedRace(NamedTuple):
    number: int
    race: CardRace
    horses: Sequence[HorsePreview]
    is_fixed: bool
    is_unread: bool


class SheetPreview(NamedTuple):
    """`basis` and `shown` are for its form to send back. The sums include sponsorships."""

    basis: str
    shown: str
    is_unchanged: bool
    races: Sequence[ProposedRace]
    horses: int
    unsold: int
    paid_cents: int
    owed_cents: int
    losses: Mapping[int, Sequence[str]]
    reversals: Sequence[Reversal]
    reversed_cents: int

    @classmethod
    def of(cls, reading: Reading[Proposal], present: Present) -> "SheetPreview":
        proposal = reading.result or Proposal(Card(), {}, set(), set())
        old, card = present.card, proposal.card
        undone = reversals(old, card) if reading.is_ready else []
        return cls(
            basis=basis_of(present),
            shown=stamp(card),
            is_unchanged=card == old,
            races=[_race(n, race, proposal, present) for n, race in enumerate(card.races, 1)],
            horses=sum(len(race.horses) for race in card.races),
            unsold=sum(not each.horse.owner for each in card.entrants()),
            paid_cents=card.paid_cents,
            owed_cents=card.owed_cents,
            losses=losses(old, card, present.terms.sign) if reading.is_ready else {},
            reversals=undone,
            reversed_cents=sum(each.sale.price_cents for each in undone),
        )


def _race(number: int, race: CardRace, proposal: Proposal, present: Present) -> ProposedRace:
    horses = [
        HorsePreview(n, horse, proposal.rows.get((number, n), ""), horse.id in proposal.made_up)
        for n, horse in enumerate(race.horses, 1)
    ]
    return ProposedRace(number, race, horses, number in present.fixed, number in proposal.unread)
