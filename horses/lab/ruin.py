"""The exact fate of a flat stake, by counting the ways there instead of simulating."""

import math
from collections import Counter
from operator import add

from horses.lab.exact import Ends
from horses.lab.experiment import Experiment


def flat_ends(experiment: Experiment) -> Ends:
    """After some races a purse depends only on how many were won.

    So this keeps a row of Pascal's triangle, the ways to each number of wins, and takes off its
    ends as they leave the game.
    """
    offer, stake_cents = experiment.listing.offer, experiment.first_stake_cents
    payout_cents, target_cents = offer.pays(stake_cents), experiment.target_cents or math.inf
    win, whole = offer.chance.as_integer_ratio()
    lose = whole - win
    purses: Counter[int] = Counter()
    races: Counter[int] = Counter()

    def stop(cents: int, weight: int) -> None:
        purses[cents] += weight
        races[race] += weight

    ways, race, poorest_cents = [1], 0, experiment.purse_cents
    # The weights of one way to the fewest wins and to the most, kept in step as powers are slow.
    low = high = whole**experiment.races
    while ways and race < experiment.races:
        ways, race = list(map(add, [0, *ways], [*ways, 0])), race + 1
        poorest_cents -= stake_cents
        low, high = low // whole * lose, high // whole * win
        if (richest_cents := poorest_cents + (len(ways) - 1) * payout_cents) >= target_cents:
            stop(richest_cents, ways.pop() * high)
            high = high // win * lose
        if poorest_cents < stake_cents:
            stop(poorest_cents, ways.pop(0) * low)
            poorest_cents, low = poorest_cents + payout_cents, low // lose * win
    for more_wins, count in enumerate(ways):
        stop(poorest_cents + more_wins * payout_cents, count * low)
        low = low // lose * win
    return Ends(purses, races)
