"""A race by its id: its page, its polled frame, its receipt, and the skip to its finish."""

from flask import Blueprint, abort, jsonify, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from werkzeug import Response

from horses.engine.registry import GAMES
from horses.play import watch
from horses.play.idempotency import Conflict
from horses.play.solo import actions as play
from horses.store.races import CLOCK_SKEW_MS, Race
from horses.web.common import forms
from horses.web.common.context import known_player, services
from horses.web.common.forms import Attempt
from horses.web.common.frames import Viewing, frames
from horses.web.common.needs import Needs, SlowWork
from horses.web.common.templating import folder_of
from horses.web.common.view_models import GameView, RaceView, TicketView
from horses.web.night.tv.race_page import details_of
from horses.web.receipts import is_large, receipts
from horses.web.solo import views as solo

blueprint = Blueprint("races", __name__, url_prefix="/races/<key:race_id>")


def _race(race_id: str) -> Race:
    return watch.find_race(services(), race_id) or abort(404)


def _is_mine(race: Race) -> bool:
    return race.owner == known_player()


def _viewing() -> Viewing:
    return Viewing.from_query(request.query_string.decode("latin-1"))


@blueprint.get("")
def page(race_id: str) -> ResponseReturnValue:
    report = watch.report_on(services(), race_id, known_player()) or abort(404)
    race = report.race
    is_mine, rules = _is_mine(race), race.rules
    # Without JavaScript a player watches here, and is sent back to the game at the finish.
    if is_mine and "back" in request.args and race.result:
        return redirect(url_for("solo.page", game=race.game), 303)
    now_ms, how = services().now_ms(), _viewing()
    start_ms = how.replay_from_ms
    if "replay" in request.args and (start_ms is None or start_ms > now_ms + CLOCK_SKEW_MS):
        return redirect(url_for("races.page", race_id=race_id, replay=now_ms))
    is_replay = race.result and start_ms and now_ms - start_ms < services().draw(race).duration_ms
    return render_template(
        [f"{folder_of(rules)}/race.html", "races/page.html"],
        game=GameView.of(rules),
        race=RaceView.of(race),
        frame=frames().of_race(race, how) if rules.is_drawn else None,
        details=details_of(race),
        is_mine=is_mine,
        is_replay=bool(is_replay),
        told=rules.tell(race.result) if race.result else "",
        night_code=race.owner if report.is_guest else "",
        totals=report.summary,
        fancies=report.fancies,
        own=[TicketView.of(ticket, rules) for ticket in report.own],
        tickets=[TicketView.of(ticket, rules) for ticket in report.tickets],
        ticket_count=report.placed,
        is_large=is_large(race),
    )


@blueprint.get("/frame")
def frame(race_id: str) -> ResponseReturnValue:
    """Only for what `polls` passes on: a race that has only just started, or hasn't."""
    race = _race(race_id)
    return frames().partial(race, _viewing()) if race.rules.is_drawn else abort(404)


@blueprint.post("/skip")
def skip(race_id: str) -> Response:
    race = _race(race_id)
    if not _is_mine(race):
        abort(403, "Only the player whose race this is can skip to its finish.")
    game = GAMES[race.game]
    with Attempt() as attempt:
        play.skip(services(), game, race, forms.token())
    return solo.answer(game, attempt)


@blueprint.get("/receipt.json")
@Needs(SlowWork.RECEIPT)
def download_receipt(race_id: str) -> ResponseReturnValue:
    race = _race(race_id)
    try:
        # Said at once, where reading its tickets would take a while.
        if not race.has_finished(services().now_ms()):
            raise Conflict(watch.NO_RECEIPT_YET)
        return receipts().reply(race)
    except Conflict as refusal:
        return jsonify(error=str(refusal)), 409
