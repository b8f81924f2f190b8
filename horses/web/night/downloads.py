"""The host's spreadsheets."""

from collections.abc import Iterator

from flask import Blueprint
from werkzeug import Response

from horses.engine.games import NIGHT
from horses.engine.settlement import Summary
from horses.engine.tote import counted_back_to
from horses.play.night.standings import Standings
from horses.store.guests import Guest
from horses.store.races import Race, State
from horses.web.night.access import hosting
from horses.web.spreadsheet import amount, download, text

blueprint = Blueprint("downloads", __name__, url_prefix="/nights/<code:code>")

RESULTS = ["race", "race name", "first", "second", "third", "pool", "pool total", "selection"]
RESULTS += ["staked on it", "price", "paid", "note"]
STANDINGS = ["rank", "name", "score", "purse", "chips given"]


def _result_rows(race: Race, summary: Summary | None) -> Iterator[list[object]]:
    rules = NIGHT.set_up(race.setup)
    start: list[object] = [race.number, text(rules.race_title)]
    if race.result is None or summary is None:
        if race.state == State.CALLED_OFF:
            yield [*start, *[""] * 9, "called off and refunded"]
        return
    start += [text(name) for _, name in rules.first_three(race.result)]
    if not summary.pools:
        yield [*start, *[""] * 6, "no bets"]
    for declared in summary.pools:
        total = amount(declared.total_cents)
        pool = [*start, rules.pool_name(declared.pool), total]
        if declared.is_refunded:
            yield [*pool, "", "", "", total, "refunded"]
        note = f"counted back to {counted_back_to(declared)}" if declared.count_back else ""
        for price in declared.prices:
            picks = " ".join(f"#{pick}" for pick in price.picks)  # "3-1" would be read as a date
            figures = price.staked_cents, price.price_cents, price.paid_cents
            yield [*pool, picks, *map(amount, figures), note]


def _standings_row(guest: Guest, table: Standings) -> list[object]:
    figures = table.scores[guest.id], guest.balance_cents, guest.gifts_cents
    return [table.ranks.get(guest.id, ""), text(guest.name), *map(amount, figures)]


@blueprint.get("/results.csv")
def results(code: str) -> Response:
    with hosting(code) as attendance:
        rows = [row for each in attendance.results() for row in _result_rows(*each)]
    return download(f"results-{code}.csv", RESULTS, rows)


@blueprint.get("/standings.csv")
def standings(code: str) -> Response:
    with hosting(code) as attendance:
        table, everyone = attendance.standings()
    rows = [_standings_row(guest, table) for guest in everyone]
    return download(f"standings-{code}.csv", STANDINGS, rows)
