"""The host's spreadsheets."""

from collections.abc import Iterator

from flask import Blueprint
from werkzeug import Response

from horses.play.night import private
from horses.play.night.board import Tote, moment_of
from horses.store.races import State
from horses.web.context import course
from horses.web.night.access import hosted_night
from horses.web.spreadsheet import amount, download, text

blueprint = Blueprint("downloads", __name__, url_prefix="/nights/<code:code>")

RESULTS = ["race", "race name", "first", "second", "third", "pool", "pool total", "selection"]
RESULTS += ["staked on it", "price", "paid", "note"]


def _settled(code: str) -> str:
    """So that a race that has just finished is in the figures."""
    return moment_of(course(), hosted_night(code).code).night.code


def _result_rows(tote: Tote) -> Iterator[list[object]]:
    race = tote.race
    start: list[object] = [race.number, text(race.setup["title"])]
    if race.result is None:
        if race.state == State.CALLED_OFF:
            yield [*start, *[""] * 9, "called off and refunded"]
        return
    start += [text(race.setup["names"][horse - 1]) for horse in race.result["order"][:3]]
    if not tote.total_cents:
        yield [*start, *[""] * 6, "no bets"]
    for dividend in tote.dividends:
        total = amount(dividend.total_cents)
        pool = [*start, dividend.pool.name, total]
        if dividend.is_refunded:
            yield [*pool, "", "", "", total, "refunded"]
        note = f"counted back to {dividend.count_back.words}" if dividend.count_back else ""
        for picks, price_cents in dividend.prices.items():
            staked_cents = tote.stakes[dividend.pool.name][picks]
            figures = staked_cents, price_cents, dividend.pays(picks, staked_cents)
            # "3-1" would be read as a date.
            yield [*pool, " ".join(f"#{pick}" for pick in picks), *map(amount, figures), note]


@blueprint.get("/results.csv")
def results(code: str) -> Response:
    rows = [row for tote in private.results(course(), _settled(code)) for row in _result_rows(tote)]
    return download(f"results-{code}.csv", RESULTS, rows)


@blueprint.get("/standings.csv")
def standings(code: str) -> Response:
    rows = [
        [rank, text(g.name), *map(amount, (g.score_cents, g.balance_cents, g.gifts_cents))]
        for rank, g in private.standings(course(), _settled(code))
    ]
    return download(
        f"standings-{code}.csv", ["rank", "name", "score", "purse", "chips given"], rows
    )
