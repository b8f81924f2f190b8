"""The Cut's bet."""

from flask import Blueprint
from werkzeug import Response

from horses.engine.cut import read_odds
from horses.engine.games import CUT
from horses.engine.money import read_dollars
from horses.play import cut
from horses.web import forms, lobby, solo
from horses.web.context import course, player

blueprint = Blueprint("cut", __name__, url_prefix="/cut")


@blueprint.post("/races")
def bet_and_start() -> Response:
    def act() -> Response | None:
        stake_cents = read_dollars(forms.field("stake"))
        if stake_cents == 0:
            return lobby.farewell(CUT)
        odds = read_odds(forms.field("odds"))
        cut.bet_and_start(course(), player(), forms.token(), stake_cents, odds, forms.off())
        return None

    return solo.answer(CUT, act)
