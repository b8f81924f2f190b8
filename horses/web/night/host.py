"""The host's controls: for the races, and for each guest."""

from collections.abc import Callable

from flask import Blueprint, abort, redirect, render_template, request, url_for
from werkzeug import Response

from horses.engine.money import read_count, read_dollars
from horses.play.night import host, private
from horses.play.night.meeting import Meeting
from horses.store.guests import Guest
from horses.web import forms
from horses.web.context import course, player
from horses.web.night import slip
from horses.web.night.access import hosted_night, night_with
from horses.web.night.live import snapshot_of

blueprint = Blueprint("host", __name__, url_prefix="/nights/<code:code>")
GUEST = "/guests/<int(min=1, max=9223372036854775807):guest_id>"


@blueprint.get("/host")
def page(code: str) -> str:
    snapshot = snapshot_of(hosted_night(code).code)
    guests = private.guest_list(course(), code, request.args.get("find", ""))
    return render_template("night/host.html", snapshot=snapshot, guests=guests)


@blueprint.get("/host/<key:key>")
def take_control(code: str, key: str) -> Response:
    """The private link. It redirects at once, so that the key doesn't stay in the address bar."""
    host.take_control(course(), night_with(code, key).code, player(), key)
    return redirect(url_for("host.page", code=code), 303)


@blueprint.get(GUEST)
def guest_page(code: str, guest_id: int) -> str:
    snapshot = snapshot_of(hosted_night(code).code)
    account = private.account_of_guest(course(), snapshot.moment.race, guest_id)
    return slip.render_page("night/guest.html", snapshot, account or abort(404))


def _answer(code: str, action: Callable[[Meeting], object], guest_id: int = 0) -> Response:
    """Act as the host, then show the host's page, or a guest's."""
    hosted_night(code)

    def act() -> None:
        with host.preside(course(), code, player(), forms.token()) as meeting:
            action(meeting)

    if guest_id:
        address = url_for("host.guest_page", code=code, guest_id=guest_id)
        return forms.answer(act, lambda: guest_page(code, guest_id), address)
    return forms.answer(act, lambda: page(code), url_for("host.page", code=code))


def _for_guest(code: str, guest_id: int, action: Callable[[Meeting, Guest], None]) -> Response:
    return _answer(
        code, lambda meeting: action(meeting, host.guest_by_id(meeting, guest_id)), guest_id
    )


@blueprint.post("/close")
def close(code: str) -> Response:
    def act(meeting: Meeting) -> None:
        seconds = read_count(forms.field("seconds") or "0", "seconds")
        host.close(meeting, forms.field("commitment"), seconds)

    return _answer(code, act)


@blueprint.post("/stop-countdown")
def stop_countdown(code: str) -> Response:
    return _answer(code, host.stop_countdown)


@blueprint.post("/races")
def start(code: str) -> Response:
    word = forms.field("client_seed")
    return _answer(code, lambda meeting: host.start(meeting, forms.field("commitment"), word))


@blueprint.post("/call-off")
def call_off(code: str) -> Response:
    return _answer(code, lambda meeting: host.call_off(meeting, forms.field("commitment")))


@blueprint.post("/next")
def open_next(code: str) -> Response:
    return _answer(code, host.open_next)


@blueprint.post("/end")
def end(code: str) -> Response:
    return _answer(code, host.end)


@blueprint.post("/lock")
def lock(code: str) -> Response:
    return _answer(code, lambda meeting: meeting.announce(is_locked=forms.field("locked") == "on"))


@blueprint.post("/guests")
def add_guest(code: str) -> Response:
    return _answer(code, lambda meeting: meeting.admit(forms.field("name"), None))


@blueprint.post(f"{GUEST}/name")
def rename(code: str, guest_id: int) -> Response:
    name = forms.field("name")
    return _for_guest(code, guest_id, lambda meeting, guest: host.rename(meeting, guest, name))


@blueprint.post(f"{GUEST}/chips")
def give(code: str, guest_id: int) -> Response:
    def act(meeting: Meeting, guest: Guest) -> None:
        sign = meeting.night.terms.sign
        host.give(meeting, guest, read_dollars(forms.field("amount"), "amount", sign=sign))

    return _for_guest(code, guest_id, act)


@blueprint.post(f"{GUEST}/bets")
def bet(code: str, guest_id: int) -> Response:
    def act(meeting: Meeting, guest: Guest) -> None:
        meeting.bet(guest, forms.field("commitment"), slip.read_order(meeting.night.terms))

    return _for_guest(code, guest_id, act)


@blueprint.post(f"{GUEST}/cancel")
def cancel(code: str, guest_id: int) -> Response:
    def act(meeting: Meeting, guest: Guest) -> None:
        meeting.cancel(guest, slip.read_ticket_numbers())

    return _for_guest(code, guest_id, act)


@blueprint.post(f"{GUEST}/remove")
def remove(code: str, guest_id: int) -> Response:
    return _answer(code, lambda meeting: host.remove(meeting, host.guest_by_id(meeting, guest_id)))
