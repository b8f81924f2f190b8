"""Pasting an outside race's runners onto a card."""

from functools import partial

from flask import Blueprint, abort, render_template, request, url_for
from werkzeug import Response
from werkzeug.datastructures import MultiDict

from horses.engine.names import clean_if_any
from horses.engine.outside.listing import read_runners, write_runners
from horses.play.night import editing
from horses.play.night.cards import card_of, save_card
from horses.web import forms
from horses.web.filled import FRESH, Form, Forms
from horses.web.forms import Attempt
from horses.web.night.access import hosting, presiding
from horses.web.night.live import live
from horses.web.night.previews import RunnersPreview

blueprint = Blueprint("runners", __name__, url_prefix="/nights/<code:code>/card/runners")


def _item() -> int | None:
    """The id of the race whose runners are being pasted again, or None for a new race."""
    return request.values.get("race", type=int)


@blueprint.get("")
def page(code: str, filled: Forms = FRESH) -> str:
    with hosting(code) as attendance:
        snapshot = live().at(attendance)
    form, item = filled.named("listing"), _item()
    listed: list[str] = []
    if item and form.typed is None:
        races = (race for race in snapshot.overview.card.races if race.id == item and race.runners)
        race = next(races, None) or abort(404)
        stored = MultiDict({"title": race.title, "runners": write_runners(race.runners)})
        form, listed = form._replace(typed=stored), editing.as_listed(race)
    return render_template(
        "night/card/runners.html",
        forms=filled,
        night=snapshot.night,
        listing=form,
        item=item,
        listed=listed,
        preview=RunnersPreview.of(form),
    )


@blueprint.post("/preview")
def preview(code: str) -> str:
    return page(code, Forms(Form("listing", request.form)))


@blueprint.post("")
def save(code: str) -> Response:
    with hosting(code):  # only a host's list is worth the reading
        item = _item()
    with Attempt("listing") as attempt:
        title = clean_if_any(forms.field("title"), "title")
        runners = read_runners(forms.field("runners")).runners
        with presiding(code) as meeting:
            if item:
                editing.relist(meeting, item, title, runners)
            else:
                save_card(meeting, editing.add_outside_race(card_of(meeting), title, runners))
    if attempt.refusal is None:
        return forms.go_to(url_for("card.page", code=code))
    return attempt.answer("", partial(page, code))
