"""What the printouts say, as the plain data that templates get."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from horses.engine import british, tote
from horses.engine.names import likeness, search_key
from horses.engine.night import Terms
from horses.engine.racecard import Card
from horses.play.night.opening import rules_on_card
from horses.web.night.billing import Billing

_EITHER_PLACE = "Your horse is in the first two of 5 to 7 runners, or the first three of 8 or more."
_EACH_WAY = "Two bets on one horse, to win and to be placed. It costs twice your stake."
_BOX = f"Pick up to {tote.LARGEST_BOX} horses, for a ticket on every way that they could do it."


def kinds_of_bet(terms: Terms, card: Card) -> dict[str, str]:
    """Each bet that some race on the card will offer, and when it wins."""
    races = [rules_on_card(terms, card, number) for number in range(1, len(card.races) + 1)]
    offered = {pool for race in races for pool in race.offered(terms.pools)}
    pools = [pool for pool in tote.POOLS.values() if pool.name in offered]
    kinds = {races[0].pool_name(pool.name): pool.wins_when for pool in pools if pool.picks == 1}
    if terms.is_british and "place" in kinds:
        if offered >= {"place", "show"}:
            kinds["place"] = _EITHER_PLACE
        if any(british.place_pool(race.horses) is None for race in races):
            kinds["place"] += " A race of four has no place bets."
        if "win" in terms.pools:
            kinds["each way"] = _EACH_WAY
    exotics = {races[0].pool_name(pool.name): pool.wins_when for pool in pools if pool.picks > 1}
    return kinds | exotics | ({"box": _BOX} if exotics else {})


def _each_once(names: Iterable[str]) -> list[str]:
    first: dict[str, str] = {}
    for name in filter(None, names):
        first.setdefault(likeness(name), name)
    return sorted(first.values(), key=search_key)


class Thanks(NamedTuple):
    sponsors: Sequence[str]
    owners: Sequence[str]

    @classmethod
    def of(cls, card: Card) -> "Thanks":
        return cls(
            _each_once(race.sponsor for race in card.races),
            _each_once(each.horse.owner for each in card.entrants()),
        )


class Offer(NamedTuple):
    """A race on the selling sheet. Only what is unsold has a price, and 0 is none."""

    billing: Billing
    sponsorship_cents: int
    asking_cents: Sequence[int]

    @classmethod
    def of(cls, terms: Terms, card: Card, number: int) -> "Offer":
        race = card.races[number - 1]
        return cls(
            Billing.of(card, number),
            0 if race.sponsor else race.price_cents,
            [0 if h.owner else h.price_cents or terms.asking_cents for h in race.horses],
        )
