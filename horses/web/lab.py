"""The odds lab. A run's address holds all its parameters, so it can be shared and repeated."""

import secrets
from collections.abc import Iterator, Sequence
from typing import cast

from flask import Blueprint, abort, current_app, g, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from horses.engine.money import DOLLAR, read_count, read_dollars
from horses.engine.refusal import Refusal
from horses.engine.running import check_field
from horses.lab import experiment as limits
from horses.lab import odds
from horses.lab.experiment import Experiment, Plan
from horses.lab.lessons import LESSONS
from horses.lab.results import PERCENTILES, Run
from horses.lab.runner import Busy, Runner
from horses.web.charts import round_step
from horses.web.spreadsheet import amount, download

blueprint = Blueprint("lab", __name__)

BARS = 20
_USUAL = Experiment()
_COME_BACK = {"Refresh": "1", "Retry-After": "1"}


def fields_of(experiment: Experiment) -> dict[str, str]:
    fields = {
        "bet": experiment.bet,
        "horses": experiment.horses,
        "purse": experiment.purse_cents // DOLLAR,
        "target": (experiment.target_cents or 0) // DOLLAR or "",
        "races": experiment.races,
        "plan": experiment.plans[0],
        "versus": "".join(experiment.plans[1:]),
        "stake": experiment.stake_cents // DOLLAR,
        "share": experiment.share_percent,
        "seed": experiment.seed,
    }
    return {name: str(value) for name, value in fields.items()}


def _fields() -> dict[str, str]:
    """What the address says, with the default for anything that it leaves blank."""
    usual = fields_of(_USUAL)
    return {
        name: request.args.get(name, "").strip().lower() or value for name, value in usual.items()
    }


def _read(fields: dict[str, str]) -> Experiment:
    try:
        plans = tuple(dict.fromkeys(Plan(fields[n]) for n in ("plan", "versus") if fields[n]))
    except ValueError:
        raise Refusal(f"The plans are {', '.join(Plan)}.", "plan") from None
    # Lanes has one stake, so whatever was left in that field doesn't matter.
    stake = fields_of(_USUAL)["stake"] if fields["bet"] == "lanes" else fields["stake"]
    return Experiment(
        bet=fields["bet"],
        horses=read_count(fields["horses"], "horses"),
        purse_cents=read_dollars(fields["purse"], "purse"),
        target_cents=read_dollars(fields["target"], "target") if fields["target"] else None,
        races=read_count(fields["races"], "races"),
        plans=plans,
        stake_cents=read_dollars(stake),
        share_percent=read_count(fields["share"].removesuffix("%"), "share"),
        seed=read_count(fields["seed"], "seed"),
    )


def _run(experiment: Experiment) -> list[Run]:
    return cast(Runner, current_app.extensions["lab"]).run(experiment)


def _address(endpoint: str, fields: dict[str, str]) -> str:
    return url_for(endpoint, **{name: value for name, value in fields.items() if value})  # type: ignore[arg-type]


def _edges(experiment: Experiment, runs: Sequence[Run]) -> range:
    """The same bars for every plan. The luckiest hundredth may share the last."""
    reach_cents = max(run.ends_cents[len(run.ends_cents) * 99 // 100] for run in runs)
    reach_cents = max(reach_cents, experiment.purse_cents)
    width_cents = round_step(reach_cents // (BARS - 1) + 1, DOLLAR)
    return range(0, max(reach_cents // width_cents + 2, 5) * width_cents, width_cents)


@blueprint.get("/lab")
def page() -> ResponseReturnValue:
    fields = _fields()
    is_asked = "bet" in request.args
    if is_asked and not request.args.get("seed", "").strip():
        return redirect(_address("lab.page", fields | {"seed": str(secrets.randbelow(10**6))}))
    experiment, runs, status = _USUAL, [], 200
    try:
        asked = _read(fields)
        check_field(asked.horses)
        experiment = asked
        runs = _run(experiment) if is_asked else []
    except Refusal as refusal:
        g.refusal, status = refusal, 422
    except Busy:
        status = 429
    html = render_template(
        "lab/page.html",
        fields=fields | {"seed": request.args.get("seed", "") if status != 200 else ""},
        experiment=experiment,
        runs=runs,
        is_busy=status == 429,
        edges=_edges(experiment, runs) if runs else None,
        csv_address=_address("lab.figures", fields),
        address_of_run=_address("lab.page", fields_of(experiment)),
        again_address=_address("lab.page", fields | {"seed": ""}),
        lessons={ask: _address("lab.page", fields_of(how)) for ask, how in LESSONS.items()},
        limits=limits,
        odds=odds,
        percentiles=PERCENTILES,
    )
    return html, status, _COME_BACK if status == 429 else {}


def _rows(run: Run, edges: range, has_target: bool) -> Iterator[list[object]]:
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


@blueprint.get("/lab.csv")
def figures() -> ResponseReturnValue:
    try:
        experiment = _read(_fields())
        runs = _run(experiment)
    except Refusal as refusal:
        abort(422, str(refusal))
    except Busy:
        return "Another run is under way. Trying again…", 429, _COME_BACK
    edges, has_target = _edges(experiment, runs), experiment.target_cents is not None
    rows = [[run.plan, *row] for run in runs for row in _rows(run, edges, has_target)]
    header = ["plan", "figure", "race", "value", "low", "high"]
    return download(f"lab-{experiment.bet}-{experiment.seed}.csv", header, rows)
