"""The Cut's page, and its bet."""

from flask import Blueprint
from werkzeug import Response

from horses.engine.registry import CUT
from horses.engine.solo.cut import HORSES, OFFERS, PAUSE_MS, TABLE_LIMIT_CENTS, WINNERS, read_odds
from horses.engine.text.money import DOLLAR, read_dollars
from horses.play.solo import cut
from horses.play.solo.state import SoloState
from horses.web import lobby
from horses.web.common import forms
from horses.web.common.context import player, services
from horses.web.common.forms import Attempt
from horses.web.solo import views as solo

blueprint = Blueprint("cut", __name__, url_prefix="/cut")

FIRST_STAKE_CENTS = 10 * DOLLAR


def _winnings_cents(odds: int, stake_cents: int) -> int:
    return OFFERS[odds].pays(stake_cents) - stake_cents


def details(state: SoloState) -> dict[str, object]:
    # The slip starts from the race on show, so a new game's is blank.
    shown = state.shown
    odds = CUT.set_up(shown.race.setup).odds if shown.tickets else CUT.odds
    most_cents = min(state.balance_cents, TABLE_LIMIT_CENTS)
    stake_cents = shown.staked_cents or FIRST_STAKE_CENTS
    if most_cents and not state.is_running:
        stake_cents = min(stake_cents, most_cents)
    return {
        "choices": [
            (each, WINNERS[each], offer, _winnings_cents(each, offer.stake_cents))
            for each, offer in OFFERS.items()
        ],
        "odds": odds,
        "stake_cents": stake_cents,
        "to_win_cents": _winnings_cents(odds, stake_cents),
        "most_cents": most_cents,
        "finish": shown.race.result,
        "horses": HORSES,
        "pause_s": PAUSE_MS // 1000,
        "table_limit_cents": TABLE_LIMIT_CENTS,
    }


@blueprint.post("/races")
def bet_and_start() -> Response:
    with Attempt("bet") as attempt:
        stake_cents = read_dollars(forms.field("stake"))
        if stake_cents == 0:
            return lobby.farewell(CUT)
        odds = read_odds(forms.field("odds"))
        cut.bet_and_start(services(), player(), forms.token(), stake_cents, odds, forms.off())
    return solo.answer(CUT, attempt)
