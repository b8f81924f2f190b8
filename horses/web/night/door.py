"""Setting up a night, joining one, and coming back to a purse."""

from contextlib import suppress

from flask import Blueprint, abort, render_template, request, url_for
from werkzeug import Response

from horses.engine import names, tote
from horses.engine.money import read_count, read_dollars
from horses.engine.night import Terms, read_code
from horses.play.night import guest, private, setup
from horses.play.night.door import Caller, hosted_by, joined_by
from horses.play.night.meeting import NotAllowed
from horses.play.once import AlreadyDone
from horses.web import forms
from horses.web.context import address, course, known_player, player
from horses.web.night.access import night_with

blueprint = Blueprint("door", __name__)


@blueprint.get("/nights")
def setup_page() -> str:
    hosted = hosted_by(course(), player())
    return render_template("night/setup.html", usual=Terms(), hosted=hosted)


def _terms() -> Terms:
    """A field that is missing or blank takes its default."""
    usual = Terms()

    def count(name: str, default: int) -> int:
        return read_count(forms.field(name).strip().removesuffix("%") or str(default), name)

    sign = forms.field("sign").strip() or usual.sign
    purse = forms.field("purse").strip()
    # The form always sends a blank "pools", so that unticking them all differs from not saying.
    pools = set(request.form.getlist("pools") or usual.pools)
    return Terms(
        title=names.clean(forms.field("title").strip() or usual.title, "title"),
        races=count("races", usual.races),
        horses=count("horses", usual.horses),
        purse_cents=read_dollars(purse, "purse", sign=sign) if purse else usual.purse_cents,
        sign=sign,
        take_percent=count("take_percent", usual.take_percent),
        pools=tuple(name for name in tote.POOLS if name in pools),
    )


@blueprint.post("/nights")
def set_up() -> Response:
    def act() -> Response:
        race_names, horse_names = forms.field("race_names"), forms.field("horse_names")
        try:
            code = setup.set_up(
                course(),
                Caller(player(), address()),
                forms.token(),
                _terms(),
                race_names,
                horse_names,
            )
        except AlreadyDone as done:
            code = done.owner or hosted_by(course(), player())[0].code
        return forms.go_to(url_for("host.page", code=code))

    return forms.answer(act, setup_page, url_for("door.setup_page"))


@blueprint.get("/join")
def join_page() -> str:
    return render_template("night/join.html", joined=joined_by(course(), player()))


@blueprint.post("/join")
def join() -> Response:
    def act() -> Response:
        code = night_with(read_code(forms.field("code")), forms.field("room")).code
        with suppress(AlreadyDone):
            guest.join(course(), code, player(), forms.token(), forms.field("name"))
        return forms.go_to(url_for("phone.page", code=code))

    return forms.answer(act, join_page, url_for("door.join_page"))


@blueprint.get("/j/<code:code>/<key:room>")
def scanned(code: str, room: str) -> Response:
    """What the QR code holds. Its key lets a guest in even while wrong codes are being refused."""
    if private.is_guest(course(), code, known_player()):
        return forms.go_to(url_for("phone.page", code=code))
    return forms.go_to(url_for("door.join_page", code=code, room=room))


@blueprint.get("/nights/<code:code>/return/<key:key>")
def return_page(code: str, key: str) -> str:
    """Only asks: a chat app that previews the link must not use it up."""
    found = private.returning_guest(course(), code, key)
    if found is None:
        abort(410, guest.LINK_SPENT)
    return render_template("night/return.html", guest=found)


@blueprint.post("/nights/<code:code>/return/<key:key>")
def come_back(code: str, key: str) -> Response:
    def act() -> Response:
        try:
            with suppress(AlreadyDone):
                guest.come_back(course(), code, player(), forms.token(), key)
        except NotAllowed:
            abort(410, guest.LINK_SPENT)  # as for a wrong key, or codes could be guessed here
        return forms.go_to(url_for("phone.page", code=code))

    return forms.answer(act, lambda: return_page(code, key), request.path)
