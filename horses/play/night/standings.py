"""Each guest's score and rank. Both move only when a race settles."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence, Set
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from math import floor
from typing import NamedTuple

from horses.store.database import Connection
from horses.store.night import guests
from horses.store.night.nights import Night

PODIUM_PLACES = 3


@dataclass(frozen=True)
class Standings:
    """By each guest's id. The `unranked` have had no ticket in a race that was run."""

    scores: Mapping[int, int]
    unranked: Set[int]

    @cached_property
    def ranks(self) -> dict[int, int]:
        """Equal scores share a rank, and use up the places after it: 1, 2, 2, 4."""
        scores = {key: cents for key, cents in self.scores.items() if key not in self.unranked}
        rank_for: dict[int, int] = {}
        for place, cents in enumerate(sorted(scores.values(), reverse=True), 1):
            rank_for.setdefault(cents, place)
        return {key: rank_for[cents] for key, cents in scores.items()}

    @cached_property
    def sharing(self) -> Counter[int]:
        """How many hold each rank."""
        return Counter(self.ranks.values())

    @property
    def on_podium(self) -> int:
        return sum(self.sharing[rank] for rank in range(1, PODIUM_PLACES + 1))


class TableStanding(NamedTuple):
    """`score_cents` is the mean of its ranked `guests`, rounded down."""

    rank: int
    number: int
    name: str
    guests: int
    score_cents: int


def rank_tables(
    names: Sequence[str], seating: Mapping[int, int], standings: Standings
) -> list[TableStanding]:
    """Best first. A table with no ranked guest is left out."""
    scores: dict[int, list[int]] = defaultdict(list)
    for guest_id, number in seating.items():
        if guest_id in standings.ranks and number <= len(names):
            scores[number].append(standings.scores[guest_id])
    means = {number: Fraction(sum(each), len(each)) for number, each in scores.items()}
    order = sorted(means.values(), reverse=True)
    return sorted(
        TableStanding(order.index(mean) + 1, n, names[n - 1], len(scores[n]), floor(mean))
        for n, mean in means.items()
    )


def read_standings(connection: Connection, night: Night) -> Standings:
    # The same as the purse, plus the stakes that stand, less gifts, without reading a ticket.
    gains = guests.gains(connection, night.code)
    return Standings(
        scores={key: night.terms.purse_cents + (cents or 0) for key, cents in gains.items()},
        unranked={key for key, cents in gains.items() if cents is None},
    )
