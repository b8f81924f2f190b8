"""The host's page for one guest, and what the host does for them."""

from functools import partial

from flask import Blueprint, abort, render_template, request, url_for
from werkzeug import Response

from horses.engine.money import read_dollars
from horses.play.night import host
from horses.play.night.door import terms_of
from horses.web import forms
from horses.web.context import course
from horses.web.filled import FRESH, Forms
from horses.web.forms import Attempt
from horses.web.night import host as controls
from horses.web.night import slip
from horses.web.night.access import hosting, presiding, secret_link
from horses.web.night.account import AccountView
from horses.web.night.live import live

# Within the host's blueprint, so its endpoints are `host.guest.…`.
blueprint = Blueprint(
    "guest", __name__, url_prefix="/guests/<int(min=1, max=9223372036854775807):guest_id>"
)


@blueprint.get("")
def page(code: str, guest_id: int, filled: Forms = FRESH, was_placed: bool = False) -> str:
    with hosting(code) as attendance:
        snapshot, account = live().at(attendance), attendance.account_of_guest(guest_id)
    if account is None:
        abort(404)
    here, key = url_for(".page", code=code, guest_id=guest_id), account.guest.return_key
    return render_template(
        "night/guest.html",
        forms=filled,
        here=here,
        account=AccountView.of(account, snapshot.night.names, snapshot.overview.standings),
        stamp=account.stamp,
        slip=slip.lay_out(snapshot, account.spendable_cents, filled, here, was_placed),
        link=secret_link("door.return_page", code, key, "QR code back to this purse"),
        **snapshot.for_page("host"),
    )


@blueprint.get("/news")
def news(code: str, guest_id: int) -> Response:
    """A guest's own bet is no new edition, which the whole room would fetch. So this page asks."""
    with hosting(code) as attendance:
        account = attendance.account_of_guest(guest_id)
    is_current = account and account.stamp == request.args.get("stamp")
    return Response(status=204, headers={} if is_current else {"HX-Trigger": "page:stale"})


def _answer(code: str, guest_id: int, attempt: Attempt, was_placed: bool = False) -> Response:
    address = slip.still_laid_out(url_for(".page", code=code, guest_id=guest_id))
    return attempt.answer(address, partial(page, code, guest_id, was_placed=was_placed))


@blueprint.post("/name")
def rename(code: str, guest_id: int) -> Response:
    name = forms.field("name")
    with Attempt("rename") as attempt, presiding(code) as meeting:
        host.rename(meeting, host.guest_by_id(meeting, guest_id), name)
    return _answer(code, guest_id, attempt)


@blueprint.post("/chips")
def give(code: str, guest_id: int) -> Response:
    with Attempt("chips") as attempt:
        cents = read_dollars(forms.field("amount"), "amount", sign=terms_of(course(), code).sign)
        with presiding(code) as meeting:
            host.give(meeting, host.guest_by_id(meeting, guest_id), cents)
    return _answer(code, guest_id, attempt)


@blueprint.post("/bets")
def bet(code: str, guest_id: int) -> Response:
    with Attempt("bet") as attempt:
        shown, order = forms.field("commitment"), slip.read_order(code)
        with presiding(code) as meeting:
            meeting.bet(host.guest_by_id(meeting, guest_id), shown, order)
    return _answer(code, guest_id, attempt, was_placed=not attempt.refusal)


@blueprint.post("/cancel")
def cancel(code: str, guest_id: int) -> Response:
    with Attempt() as attempt:
        numbers = slip.read_ticket_numbers()
        with presiding(code) as meeting:
            meeting.cancel(host.guest_by_id(meeting, guest_id), numbers)
    return _answer(code, guest_id, attempt)


@blueprint.post("/remove")
def remove(code: str, guest_id: int) -> Response:
    with Attempt() as attempt, presiding(code) as meeting:
        host.remove(meeting, host.guest_by_id(meeting, guest_id))
    return controls.answer(code, attempt)
