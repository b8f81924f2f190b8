"""A guest's page, and their bets."""

from collections.abc import Callable

from flask import Blueprint, abort, render_template, request, url_for
from flask.typing import ResponseReturnValue
from werkzeug import Response

from horses.play.night import guest, private
from horses.play.night.meeting import NotAllowed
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
        quote=slip.quote(moment.night.terms, snapshot.board.tote, account.guest.balance_cents),
        frame=lambda: frames().of_race(moment.race, Viewing(is_slow=True)),
    )


def _show(holder: Guest | None) -> str:
    if holder is None or holder.is_removed:
        abort(403, guest.REMOVED if holder else "Join this night first.")
    return render_account("night/phone.html", holder)


def _holder(code: str) -> Guest | None:
    return private.find_guest(course(), code, player=known_player())


@blueprint.get("")
def page(code: str) -> ResponseReturnValue:
    if holder := _holder(code):
        return _show(holder)
    return forms.go_to(url_for("door.join_page", code=night_with(code).code))


def _answer(code: str, action: Callable[[], None]) -> Response:
    kept = {key: request.form[key] for key in ("pool", "box") if key in request.form}
    address = url_for("phone.page", code=code, **kept)  # type: ignore[arg-type]
    try:
        return forms.answer(action, lambda: _show(_holder(code)), address)
    except NotAllowed:
        night_with(code)  # a stranger's wrong code counts as a guess
        raise


@blueprint.post("/bets")
def bet(code: str) -> Response:
    shown = forms.field("commitment")
    return _answer(
        code, lambda: guest.bet(course(), code, player(), forms.token(), shown, slip.read_order)
    )


@blueprint.post("/cancel")
def cancel(code: str) -> Response:
    return _answer(
        code,
        lambda: guest.cancel(course(), code, player(), forms.token(), slip.read_ticket_numbers()),
    )
