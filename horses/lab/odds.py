"""Every fixed-odds bet of the solo games, read from the engine's own tables."""

import math
from dataclasses import dataclass
from fractions import Fraction

from horses.engine.betting import Offer
from horses.engine.broadcast.running import check_field
from horses.engine.registry import SOLO_GAMES
from horses.engine.solo import exotics


@dataclass(frozen=True, slots=True)
class ListedBet:
    """A bet, and its game's rule for stakes: any whole number of `unit_cents` up to the limit."""

    game: str
    unit_cents: int
    key: str
    name: str
    offer: Offer
    limit_cents: int
    proviso: str

    @property
    def has_one_stake(self) -> bool:
        return self.limit_cents == self.unit_cents

    @property
    def net_odds(self) -> Fraction:
        return Fraction(self.offer.payout_cents, self.offer.stake_cents) - 1

    @property
    def kelly_share(self) -> Fraction:
        """The share of a purse that makes it grow fastest: the edge over the odds."""
        return max(Fraction(0), (self.offer.returns - 1) / self.net_odds)


def listings(horses: int) -> dict[str, ListedBet]:
    """`horses` is the size of the field, in a game where the player chooses it."""
    check_field(horses)
    return {
        each.key: ListedBet(game.title, game.smallest_stake_cents, **each._asdict())
        for game in SOLO_GAMES
        for each in game.set_up(game.setup | {"horses": horses}).standing_offers()
    }


@dataclass(frozen=True, slots=True)
class SureThing:
    """Every box of one kind at once, of which exactly one must win."""

    tickets: int
    cost_cents: int
    payout_cents: int


def every_box(kind: str, horses: int) -> SureThing:
    wager = exotics.WAGERS[kind]
    tickets = math.comb(horses, wager.places)
    return SureThing(tickets, tickets * wager.cost_cents, wager.offer(horses).payout_cents)
