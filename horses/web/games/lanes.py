"""The Lanes cabinet, and its three buttons."""

import re

from flask import Blueprint
from werkzeug import Response

from horses.engine.games import LANES
from horses.engine.lanes import FAST_ONE_IN, HOUSE_CHANCE, MOST_LINES, OFFER
from horses.play import lanes
from horses.play.table import Table
from horses.web import forms, solo
from horses.web.context import course, player
from horses.web.converters import Key
from horses.web.forms import Attempt

blueprint = Blueprint("lanes", __name__, url_prefix="/lanes")


def details(table: Table) -> dict[str, object]:
    is_full = len(table.current.tickets) == MOST_LINES
    return {
        "offer": OFFER,
        "chance_to_win": OFFER.chance * len(table.shown.tickets),
        "can_buy": not (table.is_running or table.is_over or is_full),
        "most_lines": MOST_LINES,
        "fast_one_in": FAST_ONE_IN,
        "house_chance": HOUSE_CHANCE,
    }


@blueprint.post("/lines")
def buy_line() -> Response:
    with Attempt("buy") as attempt:
        token = forms.token() if forms.field("token") else None
        lanes.buy_line(course(), player(), forms.field("commitment"), token)
    return solo.answer(LANES, attempt, "deck")


@blueprint.post("/races")
def race() -> Response:
    with Attempt("race") as attempt:
        lanes.race(course(), player(), forms.token(), forms.off(), solo.seen())
    return solo.answer(LANES, attempt)


@blueprint.post("/reset")
def reset() -> Response:
    # The race that the page was showing may have finished while this was on its way.
    watching = forms.field("watching")
    cleared = watching if re.fullmatch(Key.regex, watching) else None
    with Attempt("reset") as attempt:
        cleared = lanes.reset(course(), player(), forms.token(), solo.seen()) or cleared
    return solo.answer(LANES, attempt, "deck", cleared)
