"""A guest's page, and their bets."""

from collections.abc import Callable
from contextlib import suppress

from flask import Blueprint, abort, request, url_for
from flask.typing import ResponseReturnValue
from werkzeug import Response

from horses.play.night import guest, private
from horses.play.night.meeting import NotAllowed
from horses.web import forms
from horses.web.context import course, known_player, player
from horses.web.frames import Viewing, frames
from horses.web.night import slip
from horses.web.night.access import night_with
from horses.web.night.live import snapshot_of

blueprint = Blueprint("phone", __name__, url_prefix="/nights/<code:code>")


def _show(code: str, holder: str) -> str:
    # The purse is read second, so that it is never older than the page says it is.
    snapshot = snapshot_of(code)
    race = snapshot.moment.race
    account = private.account_of_player(course(), race, holder)
    if account is None:
        raise NotAllowed
    if account.guest.is_removed:
        abort(403, guest.REMOVED)
    return slip.render_page(
        "night/phone.html",
        snapshot,
        account,
        frame=lambda: frames().of_race(race, Viewing(is_slow=True)),
    )


@blueprint.get("")
def page(code: str) -> ResponseReturnValue:
    if holder := known_player():
        with suppress(NotAllowed):
            return _show(code, holder)
    return forms.go_to(url_for("door.join_page", code=night_with(code).code))


def _answer(code: str, action: Callable[[], None]) -> Response:
    kept = {key: request.form[key] for key in ("pool", "box") if key in request.form}
    address = url_for("phone.page", code=code, **kept)  # type: ignore[arg-type]
    try:
        return forms.answer(action, lambda: _show(code, player()), address)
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
