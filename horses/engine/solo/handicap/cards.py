"""Makes a card from its name. This must never change, or a shared link would give another card.

It uses whole numbers and the draw alone, so it is the same on every machine.
"""

from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple, TypeVar

from horses.engine.broadcast.silks import COLOURS, PATTERNS, Silks
from horses.engine.draw import Draw
from horses.engine.solo.handicap import names
from horses.engine.solo.handicap.form import DISTANCES, GOINGS, Form, FormRunner, PastRun, Style
from horses.engine.solo.handicap.prices import Price, nearest_price

T = TypeVar("T")

RACES = 6
RUNNERS = 8
# A race's weights add up to this. It keeps the exact sums of a long history short.
WEIGHT_IN_ALL = 1000

_LOWEST_CLASS, _HIGHEST_CLASS = 74, 86
_LOST_A_STEP = 3
_FIGURE_NOISE = 2
# Together these make a book of 116%. The part that is added costs outsiders the most.
_MARKED_UP, _ADDED = Fraction(108, 100), Fraction(1, 100)
# Ratings are worked in fifths of a point. These are a thousand times 2^(n/20).
_DOUBLING = (
    *(1000, 1035, 1072, 1110, 1149, 1189, 1231, 1275, 1320, 1366),
    *(1414, 1464, 1516, 1569, 1625, 1682, 1741, 1803, 1866, 1932),
)


class Conditions(NamedTuple):
    """Each is a place in its list."""

    going: int
    distance: int


class HiddenTraits(NamedTuple):
    """What the card doesn't print."""

    class_: int
    likes: Conditions

    def rating(self, today: Conditions) -> int:
        steps = sum(abs(liked - met) for liked, met in zip(self.likes, today, strict=True))
        return self.class_ - _LOST_A_STEP * steps


class Contest(NamedTuple):
    form: Form
    weights: tuple[int, ...]


def strength(fifths: int) -> int:
    """It doubles with every four points of a rating."""
    return _DOUBLING[fifths % 20] << (fifths // 20)


def _mixed(draw: Draw, items: Sequence[T]) -> list[T]:
    return [items[place - 1] for place in draw.shuffle(len(items))]


def _between(draw: Draw, least: int, most: int) -> int:
    return least + draw.below(most - least + 1)


def _six_conditions(draw: Draw) -> list[Conditions]:
    """Each going twice and each distance twice, and no pair of them twice."""
    distances = _mixed(draw, range(3))
    pairs = [Conditions(g, distances[(g + turn) % 3]) for g in range(3) for turn in range(2)]
    return _mixed(draw, pairs)


def _past_run(draw: Draw, horse: HiddenTraits, met: Conditions) -> PastRun:
    figure = horse.rating(met) + _between(draw, -_FIGURE_NOISE, _FIGURE_NOISE)
    rivals = [_between(draw, 66, 84) for _ in range(RUNNERS - 1)]
    place = 1 + sum(rival > figure for rival in rivals)
    return PastRun(GOINGS[met.going], DISTANCES[met.distance], place, figure)


def _bookmakers_fifths(draw: Draw, horse: HiddenTraits, today: Conditions) -> int:
    """Seven parts a horse's usual rating to three parts today's, give or take a point."""
    ratings = [horse.rating(Conditions(g, d)) for g in range(3) for d in range(3)]
    return (7 * sum(ratings) + 27 * horse.rating(today)) // 18 + _between(draw, -5, 5)


def _prices(strengths: Sequence[int]) -> list[Price]:
    """The ladder's steps can push a book out of its range, and then the margin gives a little."""
    shares = [Fraction(each, sum(strengths)) for each in strengths]
    for percent in 100, 98, 102, 96, 104, 94:
        prices = [nearest_price((share * _MARKED_UP + _ADDED) * percent / 100) for share in shares]
        if 112 <= 100 * sum(price.chance for price in prices) <= 120:
            break
    return prices


def _weights(strengths: Sequence[int]) -> tuple[int, ...]:
    """The strongest takes up what rounding leaves over."""
    weights = [max(1, WEIGHT_IN_ALL * each // sum(strengths)) for each in strengths]
    weights[weights.index(max(weights))] += WEIGHT_IN_ALL - sum(weights)
    return tuple(weights)


def _silks(draw: Draw) -> list[Silks]:
    jackets = _mixed(draw, COLOURS)[:RUNNERS]
    trims = [_mixed(draw, [each for each in COLOURS if each != jacket])[0] for jacket in jackets]
    return list(map(Silks, jackets, trims, _mixed(draw, PATTERNS)))


def _contest(draw: Draw, title: str, today: Conditions, horse_names: Sequence[str]) -> Contest:
    horses = [
        HiddenTraits(
            _between(draw, _LOWEST_CLASS, _HIGHEST_CLASS), Conditions(draw.below(3), draw.below(3))
        )
        for _ in range(RUNNERS)
    ]
    runs = [tuple(_past_run(draw, h, met) for met in _six_conditions(draw)) for h in horses]
    prices = _prices([strength(_bookmakers_fifths(draw, horse, today)) for horse in horses])
    riders = zip(_mixed(draw, names.INITIALS), _mixed(draw, names.JOCKEYS), strict=False)
    jockeys = [f"{initial}. {surname}" for initial, surname in riders]
    styles = _mixed(draw, [*Style, *Style])
    parts = horse_names, jockeys, _silks(draw), styles, runs, prices
    runners = tuple(map(FormRunner, range(1, RUNNERS + 1), *parts))
    form = Form(title, GOINGS[today.going], DISTANCES[today.distance], runners)
    return Contest(form, _weights([strength(5 * horse.rating(today)) for horse in horses]))


@lru_cache(256)
def card_named(name: str) -> Sequence[Contest]:
    draw = Draw("card", name.encode(), "")
    words = zip(_mixed(draw, names.FIRSTS), _mixed(draw, names.SECONDS), strict=True)
    horses = [f"{first} {second}" for first, second in words]
    titles = zip(_mixed(draw, names.FIRSTS), _mixed(draw, names.RACES), strict=False)
    return tuple(
        _contest(draw, f"The {place} {prize}", today, horses[at * RUNNERS :][:RUNNERS])
        for at, ((place, prize), today) in enumerate(
            zip(titles, _six_conditions(draw), strict=True)
        )
    )
