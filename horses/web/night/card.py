"""The card's editor. It is one form, so each of its buttons saves all that has been typed."""

from collections.abc import Callable
from functools import partial

from flask import Blueprint, render_template, request, url_for
from werkzeug import Response

from horses.engine.night import Terms
from horses.engine.racecard import Card
from horses.play.night import editing
from horses.play.night.attendance import Attendance
from horses.play.night.cards import save_card, started
from horses.play.night.losses import Losses
from horses.play.night.owners import read_market
from horses.web import forms
from horses.web.filled import FRESH, Forms
from horses.web.forms import Attempt
from horses.web.needs import Needs
from horses.web.night.access import hosting, presiding
from horses.web.night.card_fields import KINDS, fields_of, revised
from horses.web.night.card_shown import CardView
from horses.web.night.live import live
from horses.web.revision import Revision, filled_in

blueprint = Blueprint("card", __name__, url_prefix="/nights/<code:code>")


@blueprint.get("/card")
def page(code: str, filled: Forms = FRESH) -> str:
    with hosting(code) as attendance:
        snapshot, claims = live().at(attendance), read_market(attendance).waiting
        run, stamp = started(attendance.connection, code), _stamp(attendance)
    card, night = snapshot.overview.card, snapshot.moment.night
    return render_template(
        "night/card/page.html",
        forms=filled,
        night=snapshot.night,
        editor=filled_in(filled.named("card"), fields_of(card, night.terms)),
        card=CardView.of(card, snapshot.moment.race.number, night.has_ended, run, claims),
        kinds=KINDS,
        stamp=stamp,
    )


def _stamp(attendance: Attendance) -> str:
    """A long card is dear to draw, and the night's edition rises with every sale of chips."""
    market, race = read_market(attendance), attendance.moment.race
    shown = market.card, market.terms, market.has_ended, list(market.waiting)
    return forms.stamp_of(*shown, race.id, race.has_started, race.is_over)


@blueprint.get("/card/news")
def news(code: str) -> Response:
    with hosting(code) as attendance:
        return forms.news(_stamp(attendance) == request.args.get("stamp"))


def _save(
    code: str, change: Callable[[Card, Terms], Card], anchor: str | None = None, leaving: int = 0
) -> Response:
    revision = Revision()
    with Attempt("card") as attempt, presiding(code) as meeting:
        card = change(revised(meeting, revision, leaving), meeting.night.terms)
        meeting.confirm(Losses.at(meeting).of_changing(card), f"leaving-{leaving}")
        save_card(meeting, card)
    address = url_for("card.page", code=code, _anchor=anchor)
    return revision.answer(attempt, address, partial(page, code))


@blueprint.post("/card/races")
@Needs(takes_a_sheet=True)
def save(code: str) -> Response:
    return _save(code, lambda card, _: card)


@blueprint.post("/card/races/new")
@Needs(takes_a_sheet=True)
def add_race(code: str) -> Response:
    return _save(code, lambda card, terms: editing.add_race(card, terms.horses), "card-end")


@blueprint.post("/card/races/<int:race>/<any(earlier, later):way>")
@Needs(takes_a_sheet=True)
def move_race(code: str, race: int, way: str) -> Response:
    places = -1 if way == "earlier" else 1
    return _save(code, lambda card, _: editing.move_race(card, race, places), f"race-{race}")


@blueprint.post("/card/races/<int:race>/remove")
@Needs(takes_a_sheet=True)
def remove_race(code: str, race: int) -> Response:
    return _save(code, lambda card, _: editing.remove_race(card, race), leaving=race)


@blueprint.post("/card/races/<int:race>/horses")
@Needs(takes_a_sheet=True)
def add_horse(code: str, race: int) -> Response:
    return _save(code, lambda card, _: editing.add_horse(card, race), f"race-{race}")


@blueprint.post("/card/races/<int:race>/horses/<int:horse>/remove")
@Needs(takes_a_sheet=True)
def remove_horse(code: str, race: int, horse: int) -> Response:
    def change(card: Card, _: Terms) -> Card:
        return editing.remove_horse(card, race, horse)

    return _save(code, change, f"race-{race}", leaving=horse)
