"""The big screen, and the public parts that every page of a night asks for."""

from flask import Blueprint, abort, render_template, request
from flask.typing import ResponseReturnValue

from horses.play.night.attendance import attend
from horses.play.night.board import Stage
from horses.play.night.door import check_caller
from horses.store.nights import Slide
from horses.web.context import course, public_address
from horses.web.frames import frames
from horses.web.night import slip
from horses.web.night.access import caller
from horses.web.night.links import qr_code, way_in
from horses.web.night.live import live
from horses.web.night.sweep_shown import dealing_frame

blueprint = Blueprint("screen", __name__)


@blueprint.get("/nights/<code:code>/screen")
def page(code: str) -> str:
    who, key = caller(), request.args.get("room", "")
    with attend(course(), code) as attendance:
        night, race, stage = (
            attendance.moment.night,
            attendance.moment.race,
            attendance.moment.stage,
        )
        check_caller(attendance.connection, who, night, key, attendance.moment.now_ms)
        snapshot = live().at(attendance)
    evening = snapshot.evening
    is_covered = evening.slide or evening.has_tote_board
    is_on = stage in (Stage.CLOSED, Stage.RUNNING, Stage.FINISH) and not is_covered
    is_early = stage == Stage.BETTING or evening.slide == Slide.WELCOME
    if snapshot.night.outside:
        frame = dealing_frame(snapshot.overview.sweep)
        is_early = is_early and not evening.fills_screen
    else:
        frame = frames().of_race(race) if is_on else None
    is_inviting = is_early and not night.is_locked
    return render_template(
        "night/screen.html",
        frame=frame,
        join_at=public_address("door.join_page").partition("//")[2],
        join_qr=qr_code(way_in(night), "QR code to join this night") if is_inviting else None,
        **snapshot.for_page("screen"),
    )


# By the room's key and not its code, so that a poll needs neither a session nor a guess limit.
@blueprint.get("/rooms/<key:room>/<any(phone, screen, host):view>/frame")
def pulse(room: str, view: str) -> ResponseReturnValue:
    return (live().polled(room) or abort(404)).pulse(view)


@blueprint.get("/rooms/<key:room>/quote")
def quote(room: str) -> ResponseReturnValue:
    return slip.quoted(live().polled(room) or abort(404), request.query_string.decode("latin-1"))
