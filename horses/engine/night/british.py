"""The tote as a British racecourse words it."""

from collections.abc import Sequence

# Not a pool, but one order of a ticket in each of two.
EACH_WAY = "eachway"
PLACE_POOLS = ("place", "show")

_NAMES = {
    "show": "place",
    "exacta": "forecast",
    "quinella": "reverse forecast",
    "trifecta": "tricast",
    EACH_WAY: "each way",
}
_FEWEST_FOR_TWO_PLACES = 5
_FEWEST_FOR_THREE_PLACES = 8


def name_of(pool: str) -> str:
    return _NAMES.get(pool, pool)


def place_pool(horses: int) -> str | None:
    """The pool that “place” means in a field of this size. With four, it is win only."""
    if horses >= _FEWEST_FOR_THREE_PLACES:
        return "show"
    return "place" if horses >= _FEWEST_FOR_TWO_PLACES else None


def fitted(pool: str, horses: int) -> str | None:
    return place_pool(horses) if pool in PLACE_POOLS else pool


def offered(pools: Sequence[str], horses: int) -> tuple[str, ...]:
    """A host who chose either `place` or `show` gets the one that fits the field."""
    return tuple(dict.fromkeys(filter(None, (fitted(pool, horses) for pool in pools)))) or ("win",)


def with_each_way(pools: Sequence[str], horses: int) -> tuple[str, ...]:
    """The pools that are offered, and after the place pool each way, if both of its own are."""
    place = place_pool(horses)
    if place is None or not {"win", place} <= set(pools):
        return tuple(pools)
    after = pools.index(place) + 1
    return (*pools[:after], EACH_WAY, *pools[after:])


def tell_places(horses: int) -> str:
    pool = place_pool(horses)
    if pool is None:
        return f"With {horses} runners there is no place or each-way betting."
    return f"With {horses} runners, a place is the first {'two' if pool == 'place' else 'three'}."
