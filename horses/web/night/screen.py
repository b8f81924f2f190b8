"""The big screen, and the public parts that every page of a night asks for."""

from flask import Blueprint, abort, render_template, request
from flask.typing import ResponseReturnValue

from horses.web.frames import frames
from horses.web.night import slip
from horses.web.night.access import night_with
from horses.web.night.live import live, snapshot_of

blueprint = Blueprint("screen", __name__)


@blueprint.get("/nights/<code:code>/screen")
def page(code: str) -> str:
    snapshot = snapshot_of(night_with(code, request.args.get("room", "")).code)
    race = snapshot.moment.race
    return render_template(
        "night/screen.html", snapshot=snapshot, frame=lambda: frames().of_race(race)
    )


# By the room's key and not its code, so that a poll needs neither a session nor a guess limit.
@blueprint.get("/rooms/<key:room>/<any(phone, screen, host):view>/frame")
def pulse(room: str, view: str) -> ResponseReturnValue:
    return (live().polled(room) or abort(404)).pulse(view)


@blueprint.get("/rooms/<key:room>/quote")
def quote(room: str) -> str:
    snapshot = live().polled(room) or abort(404)
    terms = snapshot.moment.night.terms
    found = slip.quote(terms, snapshot.board.tote, request.args.get("purse", type=int))
    return render_template("night/_quote.html", quote=found, terms=terms)
