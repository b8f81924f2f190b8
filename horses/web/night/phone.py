"""A guest's page, and their bets."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

from flask import Blueprint, abort, render_template, url_for
from flask.typing import ResponseReturnValue
from markupsafe import Markup
from werkzeug import Response

from horses.play.night import guest
from horses.play.night.attendance import Account, Attendance, attend
from horses.play.night.board import Stage
from horses.play.night.meeting import NotAllowed
from horses.store.guests import Guest
from horses.web import forms
from horses.web.context import course, known_player, player
from horses.web.filled import FRESH, Forms
from horses.web.forms import Attempt
from horses.web.frames import Viewing, frames
from horses.web.night import slip
from horses.web.night.access import night_with
from horses.web.night.account import AccountView
from horses.web.night.live import live
from horses.web.night.past import PastRace
from horses.web.night.shown import GuestView
from horses.web.night.snapshot import Snapshot

blueprint = Blueprint("phone", __name__, url_prefix="/nights/<code:code>")


def _frame(snapshot: Snapshot) -> Markup | None:
    race, stage = snapshot.moment.race, snapshot.moment.stage
    if stage == Stage.CLOSED:
        return snapshot.shared("gate", frames().of_race, race)
    is_on = stage in (Stage.RUNNING, Stage.FINISH, Stage.RESULT)
    return frames().of_race(race, Viewing(is_slow=True)) if is_on else None


def _result(snapshot: Snapshot) -> Markup | None:
    if snapshot.moment.stage not in (Stage.FINISH, Stage.RESULT):
        return None
    return snapshot.shared("result", snapshot.render, "night/_result.html")


def _leaderboard(snapshot: Snapshot, reader: Guest) -> Markup | None:
    """It is the same for everyone who isn't on it."""
    if not snapshot.overview.leaders:
        return None
    marked = reader.id if snapshot.overview.lists(reader) else None
    return snapshot.shared(
        ("leaders", marked), snapshot.render, "night/_leaderboard.html", marked=marked
    )


def _account_of(attendance: Attendance, holder: str) -> Account:
    account = attendance.account_of_player(holder)
    if account is None:
        raise NotAllowed
    if account.guest.is_removed:
        abort(403, guest.REMOVED)
    return account


def _show(code: str, holder: str, filled: Forms, was_placed: bool = False) -> str:
    with attend(course(), code) as attendance:
        account, snapshot = _account_of(attendance, holder), live().at(attendance)
    here = url_for("phone.page", code=code)
    return render_template(
        "night/phone.html",
        forms=filled,
        here=here,
        account=AccountView.of(account, snapshot.night.names, snapshot.overview.standings),
        slip=slip.lay_out(snapshot, account.spendable_cents, filled, here, was_placed),
        frame=_frame(snapshot),
        result=_result(snapshot),
        leaderboard=_leaderboard(snapshot, account.guest),
        **snapshot.for_page("phone"),
    )


def _show_past(code: str, holder: str) -> str:
    with attend(course(), code) as attendance:
        reader, snapshot = _account_of(attendance, holder).guest, live().at(attendance)
        so_far, standings = attendance.past_of(reader), snapshot.overview.standings
    return render_template(
        "night/past.html",
        night=snapshot.night,
        guest=GuestView.of(reader, standings),
        races=[PastRace.of(account, summary, standings) for account, summary in so_far],
    )


def _show_or_join(code: str, show: Callable[[str, str], str]) -> ResponseReturnValue:
    if holder := known_player():
        with suppress(NotAllowed):
            return show(code, holder)
    return forms.go_to(url_for("door.join_page", code=night_with(code).code))


@blueprint.get("")
def page(code: str) -> ResponseReturnValue:
    return _show_or_join(code, partial(_show, filled=FRESH))


@blueprint.get("/tickets")
def past(code: str) -> ResponseReturnValue:
    return _show_or_join(code, _show_past)


def _answer(code: str, attempt: Attempt, was_placed: bool = False) -> Response:
    address = slip.still_laid_out(url_for("phone.page", code=code))
    return attempt.answer(address, partial(_show, code, player(), was_placed=was_placed))


@blueprint.post("/bets")
def bet(code: str) -> Response:
    with Attempt("bet") as attempt:
        order = slip.read_order(code)
        guest.place(course(), code, player(), forms.token(), forms.field("commitment"), order)
    return _answer(code, attempt, was_placed=not attempt.refusal)


@blueprint.post("/cancel")
def cancel(code: str) -> Response:
    with Attempt() as attempt:
        guest.cancel(course(), code, player(), forms.token(), slip.read_ticket_numbers())
    return _answer(code, attempt)
