"""A run's results, laid out for its histogram and its spreadsheet."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from horses.engine.text.money import DOLLAR
from horses.lab.experiment import Experiment
from horses.lab.results import PERCENTILES, Run
from horses.web.common.charts import round_step
from horses.web.common.spreadsheet import amount

BARS = 20


class Bars(NamedTuple):
    """The same for every plan. The last bar is drawn up to `end_cents`, but has no upper edge."""

    edges_cents: Sequence[int]
    end_cents: int
    is_logarithmic: bool


def _typical_cents(run: Run) -> int:
    """The middle purse of those that still hold a dollar, or else 0."""
    left = run.ends_cents[bisect_left(run.ends_cents, DOLLAR) :]
    return left[len(left) // 2] if left else 0


def bars_for(experiment: Experiment, runs: Sequence[Run]) -> Bars:
    """The luckiest hundredth may share the last bar.

    Where equal bars would crowd most of a plan's survivors into the first, each bar doubles.
    """
    reach_cents = max(run.ends_cents[len(run.ends_cents) * 99 // 100] for run in runs)
    reach_cents = max(reach_cents, experiment.purse_cents)
    width_cents = round_step(reach_cents // (BARS - 1) + 1, DOLLAR)
    if any(0 < _typical_cents(run) < width_cents for run in runs):
        doubling = [DOLLAR << power for power in range((reach_cents // DOLLAR).bit_length() + 1)]
        return Bars([0, *doubling], 2 * doubling[-1], is_logarithmic=True)
    end_cents = max(reach_cents // width_cents + 2, 5) * width_cents
    return Bars(range(0, end_cents, width_cents), end_cents, is_logarithmic=False)


def _estimates(run: Run, has_target: bool) -> Iterator[list[object]]:
    found, last = run.figures(), run.races[-1]
    shares = [("ruined", "ruin", found.ruined), ("ahead", "ending ahead", found.ahead)]
    shares += [("on target", "target", found.on_target)] * has_target
    for name, _, share in shares:
        yield [f"share {name}", "", *(f"{float(value):.6f}" for value in share[:3])]
    for _, name, share in shares:
        if share.exact is not None:
            yield [f"exact chance of {name}", "", f"{float(share.exact):.12f}", "", ""]
    for name, cents in ("mean purse", found.mean_cents), ("median purse", found.median_cents):
        yield [name, last, *(amount(round(value)) for value in cents[:3])]
        if cents.exact is not None:
            yield [f"exact {name}", last, amount(round(cents.exact)), "", ""]
    for name, races in ("mean races", found.mean_races), ("median races", found.median_races):
        yield [name, last, *(f"{float(value):.4f}" for value in races[:3])]
        if races.exact is not None:
            yield [f"exact {name}", last, f"{float(races.exact):.4f}", "", ""]


def rows(run: Run, edges_cents: Sequence[int], has_target: bool) -> Iterator[list[object]]:
    """Figure, race or bar, value, low, high."""
    yield from _estimates(run, has_target)
    lines = {f"percentile {p}": [row[i] for row in run.fan] for i, p in enumerate(PERCENTILES)}
    lines |= {f"player {number}": list(line) for number, line in enumerate(run.singles, 1)}
    for name, line in lines.items():
        for race, cents in zip(run.races, line, strict=True):
            yield [name, race, amount(cents), "", ""]
    spans = pairwise([*edges_cents, 0])
    for (edge, under), count in zip(spans, run.histogram(edges_cents), strict=True):
        high = amount(under - 1) if under else ""
        yield ["players ending between", run.races[-1], count, amount(edge), high]
