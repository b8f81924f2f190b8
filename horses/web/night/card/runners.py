"""Pasting the runners of a race on TV onto a card."""

from functools import partial

from flask import Blueprint, abort, render_template, request, url_for
from werkzeug import Response
from werkzeug.datastructures import MultiDict

from horses.engine.text.names import clean_if_any
from horses.importing.headings import RUNNERS
from horses.importing.runners.listing import read_runners, write_runners
from horses.play.night.card import editing
from horses.play.night.card.saving import card_of, save_card
from horses.web.common import forms
from horses.web.common.form_state import FRESH, Forms, FormState
from horses.web.common.forms import Attempt
from horses.web.common.needs import takes_a_list
from horses.web.night.access import as_host, hosting
from horses.web.night.cache import night_cache
from horses.web.night.pasting import Pasting

blueprint = Blueprint("runners", __name__, url_prefix="/nights/<code:code>/card/runners")


def _item() -> int | None:
    """The id of the race whose runners are being pasted again, or None for a new race."""
    return request.values.get("race", type=int)


@blueprint.get("")
def page(code: str, filled: Forms = FRESH) -> str:
    with hosting(code) as reader:
        snapshot = night_cache().at(reader)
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
        pasting=Pasting.of(RUNNERS, form, read_runners),
    )


@blueprint.post("/preview")
@takes_a_list
def preview(code: str) -> str:
    return page(code, Forms(FormState("listing", request.form)))


@blueprint.post("")
@takes_a_list
def save(code: str) -> Response:
    with hosting(code):  # only a host's list is worth the reading
        item = _item()
    with Attempt("listing") as attempt:
        title = clean_if_any(forms.field("title"), "title")
        runners = Pasting.of(RUNNERS, FormState("listing", request.form), read_runners).taken()
        with as_host(code) as tx:
            if item:
                editing.relist(tx, item, title, runners)
            else:
                save_card(tx, editing.add_tv_race(card_of(tx), title, runners))
    if attempt.refusal is None:
        return forms.go_to(url_for("card.page", code=code))
    return attempt.answer("", partial(page, code))
