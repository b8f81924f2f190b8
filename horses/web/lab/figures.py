"""A run's results, laid out for its histogram and its spreadsheet."""

from collections.abc import Iterator, Sequence

from horses.engine.money import DOLLAR
from horses.lab.experiment import Experiment
from horses.lab.results import PERCENTILES, Run
from horses.web.charts import round_step
from horses.web.spreadsheet import amount

BARS = 20


def bar_edges(experiment: Experiment, runs: Sequence[Run]) -> range:
    """The same bars for every plan. The luckiest hundredth may share the last."""
    reach_cents = max(run.ends_cents[len(run.ends_cents) * 99 // 100] for run in runs)
    reach_cents = max(reach_cents, experiment.purse_cents)
    width_cents = round_step(reach_cents // (BARS - 1) + 1, DOLLAR)
    return range(0, max(reach_cents // width_cents + 2, 5) * width_cents, width_cents)


def rows(run: Run, edges: range, has_target: bool) -> Iterator[list[object]]:
    """Figure, race or bar, value, low, high."""
    shares = {"ruined": run.ruined, "ahead": run.ahead}
    for name, share in (shares | {"on target": run.on_target} if has_target else shares).items():
        yield [f"share {name}", "", *(f"{float(v):.6f}" for v in (share.value, *share.interval))]
    if run.exact:
        yield ["exact chance of ruin", "", f"{float(run.exact.ruined):.12f}", "", ""]
    if run.exact and has_target:
        yield ["exact chance of target", "", f"{float(run.exact.on_target):.12f}", "", ""]
    yield ["mean purse", run.races[-1], amount(run.mean_cents), "", ""]
    lines = {f"percentile {p}": [row[i] for row in run.fan] for i, p in enumerate(PERCENTILES)}
    lines |= {f"player {number}": list(line) for number, line in enumerate(run.singles, 1)}
    for name, line in lines.items():
        for race, cents in zip(run.races, line, strict=True):
            yield [name, race, amount(cents), "", ""]
    for edge, count in zip(edges, run.histogram(edges), strict=True):
        high = "" if edge == edges[-1] else amount(edge + edges.step - 1)
        yield ["players ending between", run.races[-1], count, amount(edge), high]
