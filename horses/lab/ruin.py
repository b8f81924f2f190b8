"""The exact fate of a flat stake, by counting the ways there instead of simulating."""

import math
from fractions import Fraction
from operator import add
from typing import NamedTuple

from horses.lab.experiment import Experiment


class Fate(NamedTuple):
    ruined: Fraction
    on_target: Fraction


def flat_fate(experiment: Experiment) -> Fate:
    """The chances of being ruined, and of reaching the target, within the races.

    After some races a purse depends only on how many were won. So this keeps a row of Pascal's
    triangle, the ways to each number of wins, and takes off its ends as they leave the game.
    """
    offer, stake_cents = experiment.listing.offer, experiment.first_stake_cents
    payout_cents, target_cents = offer.pays(stake_cents), experiment.target_cents or math.inf
    win, whole = offer.chance.as_integer_ratio()
    lose = whole - win

    ways, fewest = [1], 0
    ruined = on_target = 0  # both over whole ** races so far
    # The weight of one way to the fewest wins, kept up by small steps because powers are slow.
    weight = 1
    for race in range(1, experiment.races + 1):
        ways = list(map(add, [0, *ways], [*ways, 0])) if ways else []
        ruined, on_target, weight = ruined * whole, on_target * whole, weight * lose
        spent_cents = experiment.purse_cents - race * stake_cents
        if ways and spent_cents + fewest * payout_cents < stake_cents:
            ruined += ways.pop(0) * weight
            fewest, weight = fewest + 1, weight // lose * win
        most = fewest + len(ways) - 1
        richest_cents, left = spent_cents + most * payout_cents, experiment.races - race
        if ways and richest_cents >= target_cents:
            on_target += ways.pop() * win**most * lose ** (race - most)
        elif ways and (
            stake_cents <= richest_cents - left * stake_cents
            and richest_cents + left * (payout_cents - stake_cents) < target_cents
        ):
            ways.pop()  # out of reach of either end, in the races that are left
    scale = whole**experiment.races
    return Fate(Fraction(ruined, scale), Fraction(on_target, scale))
