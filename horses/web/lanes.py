"""The three buttons of Lanes."""

from flask import Blueprint
from werkzeug import Response

from horses.engine.games import LANES
from horses.play import lanes
from horses.web import forms, solo
from horses.web.context import course, player

blueprint = Blueprint("lanes", __name__, url_prefix="/lanes")


@blueprint.post("/lines")
def buy_line() -> Response:
    return solo.answer(LANES, lambda: lanes.buy_line(course(), player(), forms.field("commitment")))


@blueprint.post("/races")
def race() -> Response:
    return solo.answer(LANES, lambda: lanes.race(course(), player(), forms.token(), forms.off()))


@blueprint.post("/reset")
def reset() -> Response:
    return solo.answer(LANES, lambda: lanes.reset(course(), player(), forms.token()))
