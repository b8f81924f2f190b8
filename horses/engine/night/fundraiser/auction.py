"""An auction race's lots, as the sale begins."""

from collections.abc import Sequence
from itertools import chain, repeat

from msgspec.structs import replace

from horses.engine.broadcast.running import FIELD_SIZES
from horses.engine.night.card import Auction, CardRace, Horse
from horses.engine.text.names import likeness


def begun(race: CardRace, auction: Auction, finishes: Sequence[Sequence[Horse]]) -> CardRace:
    """`finishes` has each race that was run, in its finishing order, earliest race first."""
    # An asking price is no bid, and mustn't swell the pot.
    lots = [lot if lot.is_sold else replace(lot, price_cents=0) for lot in race.horses]
    field = _winners(lots, finishes) if auction.of_winners else lots
    return replace(race, horses=tuple(field), auction=replace(auction, has_begun=True))


def _winners(lots: Sequence[Horse], finishes: Sequence[Sequence[Horse]]) -> list[Horse]:
    """With too many, the latest run. With too few, seconds make up the field, then thirds.

    A lot that was sold beforehand keeps its buyer and its price.
    """
    winners = _distinct([order[0] for order in reversed(finishes)])[: FIELD_SIZES[-1]][::-1]
    beaten = [order[place] for place in range(1, FIELD_SIZES[0]) for order in finishes]
    sold = [number for number, lot in enumerate(lots, 1) if lot.owner or lot.price_cents]
    size = max(len(winners), FIELD_SIZES[0], *sold)
    runners = _distinct([*winners, *beaten, *lots])[:size]
    return [
        replace(lot, name=runner.name, jockey=runner.jockey, silks=runner.silks)
        for lot, runner in zip(chain(lots, repeat(Horse(""))), runners, strict=False)
    ]


def _distinct(horses: Sequence[Horse]) -> list[Horse]:
    by_name: dict[str, Horse] = {}
    for horse in horses:
        by_name.setdefault(likeness(horse.name), horse)
    return list(by_name.values())
