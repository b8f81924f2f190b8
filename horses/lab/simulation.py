"""Plays a staking plan for every player at once, one race at a time, in whole cents."""

from collections.abc import Callable, Iterable, Iterator
from fractions import Fraction

import numpy as np
from numpy.typing import NDArray

from horses.lab.experiment import PLAYERS, Experiment, Plan
from horses.lab.results import PERCENTILES, Run, Share
from horses.lab.ruin import flat_fate

Numbers = NDArray[np.int64]
Flags = NDArray[np.bool_]

CHART_POINTS = 50
SINGLES = 4


def draw_wins(experiment: Experiment, players: int) -> Iterator[Flags]:
    """Who wins each race. Every plan gets the same luck from the same seed."""
    # The raw stream is the one that NumPy promises never to change, so old links still repeat.
    generator = np.random.PCG64(experiment.seed)
    threshold = np.uint64(int(experiment.listing.offer.chance * 2**64))
    for _ in range(experiment.races):
        yield generator.random_raw(players) < threshold


def _scale(numbers: Numbers, by: Fraction) -> Numbers:
    """Rounded down."""
    scaled = numbers if by.numerator == 1 else numbers * by.numerator
    return scaled if by.denominator == 1 else scaled // by.denominator


def _staking(experiment: Experiment, plan: Plan) -> Callable[[Numbers, Numbers], Numbers | int]:
    """From each purse and the units it lost on the last race, the units that it stakes next."""
    listing = experiment.listing
    unit = Fraction(1, listing.unit_cents)
    first = experiment.first_stake_cents // listing.unit_cents
    share = Fraction(experiment.share_percent, 100)
    target_cents = experiment.target_cents
    net_odds = listing.net_odds

    def bold(purses: Numbers, _: Numbers) -> Numbers:
        if target_cents is None:
            return _scale(purses, unit)
        enough = -_scale(purses - target_cents, unit / net_odds)  # rounded up
        return np.minimum(enough, _scale(purses, unit))

    share_of_cents, kelly_of_cents = share * unit, listing.kelly_share * unit
    plans: dict[Plan, Callable[[Numbers, Numbers], Numbers | int]] = {
        Plan.FLAT: lambda purses, lost: first,
        Plan.SHARE: lambda purses, lost: np.maximum(_scale(purses, share_of_cents), 1),
        Plan.MARTINGALE: lambda purses, lost: np.minimum(
            np.maximum(lost * 2, first), _scale(purses, unit)
        ),
        Plan.KELLY: lambda purses, lost: _scale(purses, kelly_of_cents),
        Plan.BOLD: bold,
    }
    return plans[plan]


def play(
    experiment: Experiment, plan: Plan, players: int, wins: Iterable[Flags]
) -> Iterator[Numbers]:
    """Yield the purses at the start and after each race, as one array that keeps changing."""
    listing = experiment.listing
    stakes = _staking(experiment, plan)
    unit_cents, floor_cents = listing.unit_cents, experiment.floor_cents(plan)
    most_units = listing.limit_cents // unit_cents
    payout_of_unit = (listing.net_odds + 1) * unit_cents
    purses = np.full(players, experiment.purse_cents, np.int64)
    lost = np.zeros(players, np.int64)
    yield purses
    for won in wins:
        playing = purses >= floor_cents
        if experiment.target_cents:
            playing &= purses < experiment.target_cents
        units = np.minimum(stakes(purses, lost), most_units) * playing
        winning = units * won
        if plan == Plan.MARTINGALE:
            lost = units - winning
        purses += _scale(winning, payout_of_unit)
        units *= unit_cents
        purses -= units
        yield purses


def simulate(experiment: Experiment, plan: Plan, players: int = PLAYERS) -> Run:
    charted = {round(experiment.races * step / CHART_POINTS) for step in range(CHART_POINTS + 1)}
    ranks = [(players - 1) * percentile // 100 for percentile in PERCENTILES]
    fan, singles = [], []
    for race, purses in enumerate(play(experiment, plan, players, draw_wins(experiment, players))):
        if race in charted:
            ordered = np.sort(purses)
            fan.append(ordered[ranks].tolist())
            singles.append(purses[:SINGLES].tolist())

    def share(flags: Flags) -> Share:
        return Share(int(flags.sum()), players)

    target_cents = experiment.target_cents
    return Run(
        plan=plan,
        races=sorted(charted),
        fan=fan,
        singles=list(zip(*singles, strict=True)),
        ends_cents=ordered.tolist(),
        ruined=share(ordered < experiment.floor_cents(plan)),
        ahead=share(ordered > experiment.purse_cents),
        on_target=share(ordered >= target_cents) if target_cents else Share(0, players),
        exact=flat_fate(experiment) if plan == Plan.FLAT else None,
    )
