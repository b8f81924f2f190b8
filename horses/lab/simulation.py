"""Plays a staking plan for every player at once, one race at a time."""

from collections.abc import Iterable, Iterator

import numpy as np

from horses.lab.chain import follow
from horses.lab.exact import Exact
from horses.lab.experiment import PLAYERS, Experiment, Plan
from horses.lab.results import PERCENTILES, Run, Share
from horses.lab.ruin import flat_ends
from horses.lab.staking import Flags, Numbers, Staking

CHART_POINTS = 50
SINGLES = 4


def draw_wins(experiment: Experiment, players: int) -> Iterator[Flags]:
    """Who wins each race. Every plan gets the same luck from the same seed."""
    # The raw stream is the one that NumPy promises never to change, so old links still repeat.
    generator = np.random.PCG64(experiment.seed)
    threshold = np.uint64(int(experiment.listing.offer.chance * 2**64))
    for _ in range(experiment.races):
        yield generator.random_raw(players) < threshold


def play(
    experiment: Experiment,
    plan: Plan,
    players: int,
    wins: Iterable[Flags],
    races_bet: np.ndarray | None = None,
) -> Iterator[Numbers]:
    """Yield the purses at the start and after each race, as one array that keeps changing.

    Each player's bets are counted into `races_bet`.
    """
    staking = Staking(experiment, plan)
    purses = np.full(players, experiment.purse_cents, np.int64)
    lost = np.zeros(players, np.int64)
    yield purses
    for won in wins:
        units = staking.stakes(purses, lost)
        staking.settle(purses, lost, units, won)
        if races_bet is not None:
            races_bet += units > 0
        yield purses


def work_out(experiment: Experiment, plan: Plan) -> Exact:
    ends = flat_ends(experiment) if plan == Plan.FLAT else follow(experiment, plan)
    exact = Exact.of(ends, experiment, plan) if ends else Exact()
    if experiment.listing.offer.returns == 1:
        # No plan can move the average on a fair bet: the optional stopping theorem.
        return exact._replace(mean_cents=experiment.purse_cents)
    return exact


def simulate(
    experiment: Experiment, plan: Plan, players: int = PLAYERS, truth: Exact | None = None
) -> Run:
    """Pass `truth` if it has been worked out already: it is the same for every seed."""
    charted = {round(experiment.races * step / CHART_POINTS) for step in range(CHART_POINTS + 1)}
    ranks = [(players - 1) * percentile // 100 for percentile in PERCENTILES]
    fan, singles, races_bet = [], [], np.zeros(players, np.int16)
    wins = draw_wins(experiment, players)
    for race, purses in enumerate(play(experiment, plan, players, wins, races_bet)):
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
        races_bet=np.sort(races_bet).tolist(),
        truth=truth or work_out(experiment, plan),
    )
