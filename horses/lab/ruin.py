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
    # The weights of one way to the fewest wins and to the most, kept in step as powers are slow.
    low = high = 1
    for race in range(1, experiment.races + 1):
        ruined, on_target, low, high = ruined * whole, on_target * whole, low * lose, high * win
        if not ways:
            continue
        ways = list(map(add, [0, *ways], [*ways, 0]))
        poorest_cents = experiment.purse_cents - race * stake_cents + fewest * payout_cents
        richest_cents, left = (
            poorest_cents + (len(ways) - 1) * payout_cents,
            experiment.races - race,
        )
        is_on_target = richest_cents >= target_cents
        is_out_of_reach = (
            richest_cents - left * stake_cents >= stake_cents
            and richest_cents + left * (payout_cents - stake_cents) < target_cents
        )
        if is_on_target or is_out_of_reach:
            on_target += ways.pop() * is_on_target * high
            high = high // win * lose
        if poorest_cents < stake_cents:
            ruined += ways.pop(0) * low
            fewest, low = fewest + 1, low // lose * win
    scale = whole**experiment.races
    return Fate(Fraction(ruined, scale), Fraction(on_target, scale))
