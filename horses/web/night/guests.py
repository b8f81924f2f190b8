"""One guest's page, in the host's hands or at the desk, and what is done for them there."""

from contextlib import AbstractContextManager
from functools import partial

from flask import Blueprint, abort, render_template, request, url_for
from werkzeug import Response

from horses.engine.money import read_count, read_dollars
from horses.engine.names import likeness
from horses.play.night import desk, host, takings
from horses.play.night.attendance import Attendance
from horses.play.night.books import Books
from horses.play.night.door import terms_of
from horses.play.night.meeting import Meeting
from horses.store.guests import Guest
from horses.web import forms
from horses.web.context import course
from horses.web.filled import FRESH, Forms
from horses.web.forms import Attempt
from horses.web.night import host as controls
from horses.web.night import slip
from horses.web.night.access import at_the_desk, hosting, presiding, serving
from horses.web.night.account import AccountView
from horses.web.night.books import Owed, Till
from horses.web.night.fields import read_amount, read_table
from horses.web.night.links import secret_link
from horses.web.night.live import live

_PREFIX = "/guests/<int(min=1, max=9223372036854775807):guest_id>"
# Within the host's blueprint and the desk's, so the endpoints are `host.guest.…`, `desk.guest.…`.
blueprint = Blueprint("guest", __name__, url_prefix=_PREFIX)
desk_blueprint = Blueprint("guest", __name__, url_prefix=_PREFIX)


def _is_at_the_desk() -> bool:
    return request.blueprint == "desk.guest"


def _reading(code: str) -> AbstractContextManager[Attendance]:
    return at_the_desk(code) if _is_at_the_desk() else hosting(code)


def _acting(code: str) -> AbstractContextManager[Meeting]:
    return serving(code) if _is_at_the_desk() else presiding(code)


def _punter(meeting: Meeting, guest_id: int) -> Guest:
    guest = host.guest_by_id(meeting, guest_id)
    if _is_at_the_desk():
        desk.check_has_no_phone(guest)
    return guest


@blueprint.get("")
@desk_blueprint.get("")
def page(code: str, guest_id: int, filled: Forms = FRESH, was_placed: bool = False) -> str:
    with _reading(code) as attendance:
        snapshot, account = live().at(attendance), attendance.account_of_guest(guest_id)
        if account is None:
            abort(404)
        guest, sales = account.guest, Books(attendance).sales_to(account.guest)
    here, key = url_for(".page", code=code, guest_id=guest_id), guest.return_key
    owed = [s for s in snapshot.overview.card.owed() if likeness(s.who) == likeness(guest.name)]
    laid_out = slip.lay_out(snapshot, account.spendable_cents, filled, here, was_placed)
    if _is_at_the_desk():
        template, link = "night/desk/guest.html", None
    else:
        template = "night/guest.html"
        link = secret_link("door.return_page", code, key, "QR code back to this purse")
    return render_template(
        template,
        forms=filled,
        here=here,
        account=AccountView.of(account, snapshot.overview.standings),
        stamp=account.stamp,
        slip=None if _is_at_the_desk() and guest.player else laid_out,
        link=link,
        till=Till.of(snapshot.moment.night.terms, sales),
        owed=Owed.among(owed),
        **snapshot.for_page("host"),
    )


@blueprint.get("/news")
@desk_blueprint.get("/news")
def news(code: str, guest_id: int) -> Response:
    """A guest's own bet is no new edition, which the whole room would fetch. So this page asks."""
    with _reading(code) as attendance:
        account = attendance.account_of_guest(guest_id)
    is_current = account and account.stamp == request.args.get("stamp")
    return forms.news(bool(is_current))


def _answer(code: str, guest_id: int, attempt: Attempt, was_placed: bool = False) -> Response:
    address = slip.still_laid_out(url_for(".page", code=code, guest_id=guest_id))
    return attempt.answer(address, partial(page, code, guest_id, was_placed=was_placed))


@blueprint.post("/sales")
@desk_blueprint.post("/sales")
def sell(code: str, guest_id: int) -> Response:
    with Attempt("sell") as attempt:
        cents, shown = read_amount(code), forms.field("rate")
        rate = read_count(shown, "rate") if shown else None
        with _acting(code) as meeting:
            takings.sell(meeting, host.guest_by_id(meeting, guest_id), cents, rate)
    return _answer(code, guest_id, attempt)


@blueprint.post("/reverse")
@desk_blueprint.post("/reverse")
def reverse(code: str, guest_id: int) -> Response:
    with Attempt() as attempt:
        entry_id = read_count(forms.field("entry"), "entry")
        with _acting(code) as meeting:
            takings.reverse(meeting, entry_id, host.guest_by_id(meeting, guest_id))
    return _answer(code, guest_id, attempt)


@blueprint.post("/table")
@desk_blueprint.post("/table")
def seat(code: str, guest_id: int) -> Response:
    with Attempt("seat") as attempt:
        table = read_table()
        with _acting(code) as meeting:
            desk.seat(meeting, host.guest_by_id(meeting, guest_id), table)
    return _answer(code, guest_id, attempt)


@blueprint.post("/name")
def rename(code: str, guest_id: int) -> Response:
    name = forms.field("name")
    with Attempt("rename") as attempt, presiding(code) as meeting:
        host.rename(meeting, host.guest_by_id(meeting, guest_id), name)
    return _answer(code, guest_id, attempt)


@blueprint.post("/chips")
def give(code: str, guest_id: int) -> Response:
    with Attempt("chips") as attempt:
        sign = terms_of(course(), code).chip_sign
        cents = read_dollars(forms.field("amount"), "amount", sign=sign)
        with presiding(code) as meeting:
            host.give(meeting, host.guest_by_id(meeting, guest_id), cents)
    return _answer(code, guest_id, attempt)


@blueprint.post("/bets")
@desk_blueprint.post("/bets")
def bet(code: str, guest_id: int) -> Response:
    with Attempt("bet") as attempt:
        shown, order = forms.field("commitment"), slip.read_order(code)
        with _acting(code) as meeting:
            host.bet_for(meeting, _punter(meeting, guest_id), shown, order)
    return _answer(code, guest_id, attempt, was_placed=not attempt.refusal)


@blueprint.post("/cancel")
@desk_blueprint.post("/cancel")
def cancel(code: str, guest_id: int) -> Response:
    with Attempt() as attempt:
        numbers = slip.read_ticket_numbers()
        with _acting(code) as meeting:
            host.cancel_for(meeting, _punter(meeting, guest_id), numbers)
    return _answer(code, guest_id, attempt)


@blueprint.post("/remove")
def remove(code: str, guest_id: int) -> Response:
    with Attempt() as attempt, presiding(code) as meeting:
        host.remove(meeting, host.guest_by_id(meeting, guest_id))
    return controls.answer(code, attempt)
