"""A player's bets, as a page and as a spreadsheet."""

from datetime import UTC, datetime

from flask import Blueprint, abort, render_template, request, url_for
from werkzeug import Response

from horses.engine.games import GAMES
from horses.engine.money import read_count
from horses.engine.refusal import Refusal
from horses.play import history
from horses.play.history import Holding
from horses.store.history import PastBet
from horses.store.races import State
from horses.web.context import course, known_player
from horses.web.spreadsheet import amount, download

blueprint = Blueprint("history", __name__)

PAGE = 25
HEADER = ["ticket", "placed (UTC)", "game", "bet", "picks", "stake", "chance", "expected payout"]
HEADER += ["outcome", "payout", "race"]


def _holdings() -> list[Holding]:
    game = request.args.get("game", "").lower()
    if game and game not in GAMES:
        abort(404)
    chosen = [GAMES[game]] if game else list(GAMES.values())
    return history.holdings_of(course(), known_player(), chosen)


@blueprint.app_template_filter()
def outcome(past: PastBet) -> str:
    if past.ticket.refunded:
        return "refunded"
    if past.state != State.SETTLED:
        return "standing"
    return "paid" if past.ticket.payout_cents else "lost"


@blueprint.app_template_filter()
def moment(ms: int) -> str:
    return f"{datetime.fromtimestamp(ms / 1000, UTC):%Y-%m-%d %H:%M:%S}"


@blueprint.get("/history")
def page() -> str:
    try:
        before = read_count(request.args.get("before") or "0", "before")
    except Refusal:
        abort(404)
    holdings = _holdings()
    bets = history.bets_of(course(), holdings, before, PAGE + 1)
    return render_template(
        "history/page.html",
        records=history.records_of(course(), holdings),
        bets=bets[:PAGE],
        older=bets[PAGE - 1].ticket.number if len(bets) > PAGE else None,
    )


def _row(past: PastBet, races_url: str) -> list[object]:
    ticket, bet, game = past.ticket, past.ticket.bet, GAMES[past.game]
    # The field may have changed since a bet was refunded, and its odds with it.
    offer = None if ticket.refunded else game.offer(past.setup, bet)
    # Decimals and "#1 #2", since a spreadsheet would read 1/12 and 1-2 as dates.
    chance = f"{float(offer.chance):.6f}" if offer else ""
    expected = f"{float(offer.expects(bet.stake_cents) / 100):.4f}" if offer else ""
    back_cents = bet.stake_cents if ticket.refunded else ticket.payout_cents
    return [
        ticket.number,
        moment(past.placed_ms),
        game.title,
        f"odds {past.setup['odds']} to 1" if bet.kind == "cut" else bet.kind,
        " ".join(f"#{pick}" for pick in bet.picks),
        amount(bet.stake_cents),
        chance,
        expected,
        outcome(past),
        "" if outcome(past) == "standing" else amount(back_cents),
        races_url + ticket.race_id,
    ]


@blueprint.get("/history.csv")
def spreadsheet() -> Response:
    races_url = url_for("races.page", race_id="", _external=True)
    rows = (_row(past, races_url) for past in history.every_bet(course(), _holdings()))
    return download("history.csv", HEADER, rows)
