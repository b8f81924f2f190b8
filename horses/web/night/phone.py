"""A guest's page, and their bets."""

from collections.abc import Callable

from flask import Blueprint, abort, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from werkzeug import Response

from horses.engine.money import read_count
from horses.engine.night import Terms
from horses.play.night import guest, private
from horses.store.guests import Guest
from horses.web import forms
from horses.web.context import course, known_player, player
from horses.web.frames import Viewing, frames
from horses.web.night import slip
from horses.web.night.access import night_with
from horses.web.night.live import snapshot_of

blueprint = Blueprint("phone", __name__, url_prefix="/nights/<code:code>")


def render_account(template: str, holder: Guest) -> str:
    snapshot = snapshot_of(holder.code)
    moment = snapshot.moment
    account = private.account_of(course(), moment, holder)
    pool, boxed = slip.chosen_pool(moment.night.terms)
    return render_template(
        template,
        snapshot=snapshot,
        account=account,
        pool=pool,
        boxed=boxed,
        quote=slip.quote(moment.night.terms, snapshot.board.tote),
        frame=lambda: frames().of_race(moment.race, Viewing(is_slow=True)),
    )


def _guests_page(code: str) -> str:
    holder = private.find_guest(course(), code, player=known_player())
    if holder is None or holder.is_removed:
        abort(403, guest.REMOVED if holder else "Join this night first.")
    return render_account("night/phone.html", holder)


@blueprint.get("")
def page(code: str) -> ResponseReturnValue:
    if private.find_guest(course(), code, player=known_player()) is None:
        address = url_for("door.join_page", code=night_with(code).code)
        return forms.go_to(address) if forms.is_htmx() else redirect(address)
    return _guests_page(code)


@blueprint.get("/quote")
def quote(code: str) -> str:
    terms = night_with(code).terms
    found = slip.quote(terms, snapshot_of(code).board.tote)
    return render_template("night/_quote.html", quote=found, terms=terms)


def _answer(code: str, action: Callable[[Terms], None]) -> Response:
    terms = night_with(code).terms
    kept = {key: request.form[key] for key in ("pool", "box") if key in request.form}
    address = url_for("phone.page", code=code, **kept)  # type: ignore[arg-type]
    return forms.answer(lambda: action(terms), lambda: _guests_page(code), address)


@blueprint.post("/bets")
def bet(code: str) -> Response:
    def act(terms: Terms) -> None:
        order = slip.read_order(terms)
        guest.bet(course(), code, player(), forms.token(), forms.field("commitment"), order)

    return _answer(code, act)


@blueprint.post("/cancel")
def cancel(code: str) -> Response:
    def act(_: Terms) -> None:
        ticket = read_count(forms.field("ticket"), "ticket")
        guest.cancel(course(), code, player(), forms.token(), ticket)

    return _answer(code, act)
