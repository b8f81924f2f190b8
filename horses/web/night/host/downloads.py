"""The host's spreadsheets."""

from collections.abc import Iterator

from flask import Blueprint
from werkzeug import Response

from horses.engine.night.card import Card
from horses.engine.registry import NIGHT
from horses.engine.settlement import Summary
from horses.engine.tote import counted_back_to
from horses.play.night.standings import Standings
from horses.store.night.guests import Guest
from horses.store.races import Race, RaceState
from horses.web.common.needs import Needs, SlowWork
from horses.web.common.spreadsheet import amount, download, text
from horses.web.night.access import hosting

blueprint = Blueprint("downloads", __name__, url_prefix="/nights/<code:code>")

RESULTS = ["race", "race name", "first", "second", "third", "pool", "pool total", "selection"]
RESULTS += ["staked on it", "price", "paid", "note"]
BILLING = ["winning owner", "sponsor", "prize"]
STANDINGS = ["rank", "name", "score", "purse", "chips given"]


def _result_rows(race: Race, summary: Summary | None) -> Iterator[list[object]]:
    rules = NIGHT.set_up(race.setup)
    start: list[object] = [race.number, text(rules.race_title)]
    if race.result is None or summary is None:
        if race.state == RaceState.CALLED_OFF:
            yield [*start, *[""] * 9, "called off and refunded"]
        return
    placed = rules.first_three(race.result)
    start += [text(" = ".join(h.name for h in placed if h.place == place)) for place in (1, 2, 3)]
    if not summary.pools:
        yield [*start, *[""] * 6, "no bets"]
    for declared in summary.pools:
        total = amount(declared.total_cents)
        pool = [*start, rules.pool_name(declared.pool), total]
        if declared.is_refunded:
            yield [*pool, "", "", "", total, "refunded"]
        note = f"counted back to {counted_back_to(declared)}" if declared.count_back else ""
        note = note or ("dead heat" if any(horse.is_tied for horse in placed) else "")
        for price in declared.prices:
            picks = " ".join(f"#{pick}" for pick in price.picks)  # "3-1" would be read as a date
            figures = price.staked_cents, price.price_cents, price.paid_cents
            yield [*pool, picks, *map(amount, figures), note]


def _billing_cells(race: Race, card: Card) -> list[object]:
    on_card = card.races[race.number - 1]
    has_winner = race.result and on_card.horses
    owner = on_card.horses[race.finishing_order[0] - 1].owner if has_winner else ""
    return [text(owner), text(on_card.sponsor), text(on_card.prize)]


def _standings_row(guest: Guest, table: Standings, bought_cents: int) -> list[object]:
    figures = table.scores[guest.id], guest.balance_cents, guest.gifts_cents - bought_cents
    return [table.ranks.get(guest.id, ""), text(guest.name), *map(amount, figures)]


@blueprint.get("/results.csv")
@Needs(SlowWork.DOWNLOAD)
def results(code: str) -> Response:
    with hosting(code) as reader:
        terms, so_far, card = reader.state.night.terms, reader.results(), reader.card()
    rows = [
        row + (_billing_cells(race, card) if terms.has.owners else [])
        for race, summary in so_far
        for row in _result_rows(race, summary)
    ]
    header = RESULTS + (BILLING if terms.has.owners else [])
    return download(f"results-{code}.csv", header, rows)


@blueprint.get("/standings.csv")
@Needs(SlowWork.DOWNLOAD)
def standings(code: str) -> Response:
    with hosting(code) as reader:
        terms, bought = reader.state.night.terms, reader.chips_bought()
        table, everyone = reader.standings()
    header, rows = STANDINGS, [_standings_row(guest, table, bought[guest.id]) for guest in everyone]
    if terms.has.takings or terms.tables:
        header = [*STANDINGS, "table", "chips bought"]
        for row, guest in zip(rows, everyone, strict=True):
            row += [text(terms.table_name(guest.table_number)), amount(bought[guest.id])]
    return download(f"standings-{code}.csv", header, rows)
