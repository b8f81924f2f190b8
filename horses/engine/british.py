"""The tote as a British racecourse words it."""

from collections.abc import Sequence

_NAMES = {"show": "place", "exacta": "forecast", "quinella": "reverse forecast"}
_NAMES["trifecta"] = "tricast"
_FEWEST_FOR_TWO_PLACES = 5
_FEWEST_FOR_THREE_PLACES = 8


def name_of(pool: str) -> str:
    return _NAMES.get(pool, pool)


def place_pool(horses: int) -> str | None:
    """The pool that “place” means in a field of this size. With four, it is win only."""
    if horses >= _FEWEST_FOR_THREE_PLACES:
        return "show"
    return "place" if horses >= _FEWEST_FOR_TWO_PLACES else None


def offered(pools: Sequence[str], horses: int) -> tuple[str, ...]:
    """A host who chose either `place` or `show` gets the one that fits the field."""
    fitting = (place_pool(horses) if pool in ("place", "show") else pool for pool in pools)
    return tuple(dict.fromkeys(filter(None, fitting))) or ("win",)
