"""A fundraiser's real money, which Horses only writes down."""

from collections.abc import Iterable, Sequence
from enum import StrEnum
from typing import NamedTuple

from horses.engine.refusal import Refusal
from horses.engine.text.money import DOLLAR, money

LARGEST_CENTS = 1_000_000 * DOLLAR
MOST_ENTRIES = 20_000


class Kind(StrEnum):
    ADMISSION = "admission"
    SPONSOR = "sponsor"
    HORSE = "horse"
    AUCTION = "auction"
    CHIPS = "chips"
    RAFFLE = "raffle"
    DONATION = "donation"
    OTHER = "other"
    PRIZE = "prize"
    COST = "cost"

    @property
    def is_out(self) -> bool:
        return self in (Kind.PRIZE, Kind.COST)


class Taking(NamedTuple):
    """One entry. `amount_cents` is below zero for money out, and for the reversal of money in.

    It may answer to something else: `item` is the id of a horse or a race on the card, `race_id`
    is the race that won a prize, and `purse_id` is the guest who was sold `chips_cents`.
    """

    kind: Kind
    amount_cents: int
    note: str = ""
    who: str = ""
    item: int | None = None
    race_id: str | None = None
    purse_id: int | None = None
    chips_cents: int = 0
    reverses: int | None = None
    id: int = 0
    at_ms: int = 0

    def reversal(self) -> "Taking":
        return self._replace(
            amount_cents=-self.amount_cents, chips_cents=-self.chips_cents, reverses=self.id
        )


def check_amount(
    cents: int, sign: str, field: str, least_cents: int = 1, most_cents: int = LARGEST_CENTS
) -> None:
    if not least_cents <= cents <= most_cents:
        least, most = money(least_cents, sign=sign), money(most_cents, sign=sign)
        raise Refusal(f"Type an amount from {least} to {most}.", field)


def read_kind(typed: str) -> Kind:
    try:
        return Kind(typed.strip().lower())
    except ValueError:
        raise Refusal(f"Choose a kind from {', '.join(Kind)}.", "kind") from None


def standing(entries: Sequence[Taking]) -> list[Taking]:
    """Those that are neither reversals nor reversed."""
    undone = {entry.reverses for entry in entries}
    return [entry for entry in entries if entry.reverses is None and entry.id not in undone]


def totals_by_kind(entries: Iterable[Taking]) -> dict[Kind, int]:
    totals = dict.fromkeys(Kind, 0)
    for entry in entries:
        totals[entry.kind] += entry.amount_cents
    return totals
