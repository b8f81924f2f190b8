"""The Sprint's page, its bet and its start."""

from flask import Blueprint
from werkzeug import Response

from horses.engine.betting import Order
from horses.engine.registry import GAMES
from horses.engine.text.money import read_count, read_dollars
from horses.play.solo import actions as play
from horses.play.solo.state import SoloState
from horses.web.common import forms
from horses.web.common.context import player, services
from horses.web.common.forms import Attempt
from horses.web.solo import views as solo

blueprint = Blueprint("sprint", __name__, url_prefix="/sprint")
SPRINT = GAMES["sprint"]


def details(state: SoloState) -> dict[str, object]:
    return {"kinds": ["win", "each way"]}


@blueprint.post("/bets")
def bet() -> Response:
    with Attempt("bet") as attempt:
        horse = read_count(forms.field("horse"), "horse")
        order = Order(forms.field("kind"), (horse,), read_dollars(forms.field("stake")))
        play.bet(services(), player(), SPRINT, forms.token(), order, forms.off())
    return solo.answer(SPRINT, attempt)


@blueprint.post("/races")
def start() -> Response:
    with Attempt("off") as attempt:
        play.start(services(), player(), SPRINT, forms.token(), forms.off())
    return solo.answer(SPRINT, attempt)
