"""The set-up form: the terms that it asks for, and its preview of the card."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

from flask import Blueprint, render_template, request, url_for
from werkzeug import Response

from horses.engine import night
from horses.engine.night import Terms
from horses.engine.outside.listing import read_runners
from horses.engine.pasted_card import place_horses, place_titles
from horses.engine.refusal import Refusal
from horses.engine.scene_order import scene_on_card, tell_scene
from horses.engine.tote_race import MOST_TICKETS_EACH
from horses.play.night import setup
from horses.play.night.door import Caller, hosted_by
from horses.play.once import AlreadyDone
from horses.store.nights import Night
from horses.web import forms
from horses.web.context import address, course, player
from horses.web.filled import FRESH, Form, Forms
from horses.web.forms import Attempt
from horses.web.night.previews import ChangeView, RunnersPreview, changes_in, objection_to
from horses.web.night.term_fields import FIELDS, POOLS, RANGES, USUAL, read_terms, sign_in

blueprint = Blueprint("setup", __name__)


class RaceView(NamedTuple):
    """`horses` has the named ones, each with its number."""

    number: int
    title: str
    scene: str
    horses: list[tuple[int, str]]
    made_up: int


class Preview(NamedTuple):
    """The races up to the last that has a name in it, or why the night couldn't be opened."""

    races: Sequence[RaceView] = ()
    races_left: int = 0
    changes: Sequence[ChangeView] = ()
    objection: str = ""
    seconds: int = USUAL.seconds


class Kind(NamedTuple):
    """A kind of night, and the name of the form that sets one up."""

    name: str
    form: str
    words: str
    promise: str

    @property
    def address(self) -> str:
        return url_for("setup.page", kind=None if self == _PARTY else self.name)


_PARTY = Kind("party", "setup", "A party", "Just for fun. Open it now, and race in a minute.")
_FUNDRAISER = Kind(
    "fundraiser",
    "fundraiser",
    "A fundraiser",
    "Plan ahead, with sponsors, owners and takings for a cause.",
)
_TV = Kind("tv", "tv", "A race on TV", "A tote and a sweepstake on the Derby, or any real race.")
_KINDS = (_PARTY, _FUNDRAISER, _TV)
_USUAL_TV = replace(USUAL, kind="tv", title="The big race")


def preview_card(form: Form) -> Preview:
    try:
        terms = read_terms(form, USUAL, ("races", "horses", "seconds"))
        races, size, seconds = terms.races, terms.horses, terms.seconds
        night.check_size(races, size)
        night.check_seconds(seconds)
        titles = place_titles(form.value("race_names"), races)
        horses = place_horses(form.value("horse_names"), races, size)
    except Refusal as refusal:
        return Preview(objection=objection_to(form, refusal))
    card = []
    for index, title in enumerate(titles.names):
        field = enumerate(horses.names[index * size : (index + 1) * size], 1)
        named = [(number, name) for number, name in field if name]
        scene = tell_scene(scene_on_card(index + 1, races))
        card.append(RaceView(index + 1, title, scene, named, size - len(named)))
    last = max((race.number for race in card if race.title or race.horses), default=0)
    changes = changes_in("Races", titles.changes) + changes_in("Horses", horses.changes)
    return Preview(card[:last], races - last, changes, seconds=seconds)


@blueprint.get("/nights")
def page(filled: Forms = FRESH) -> str:
    sent = filled.refused.name if filled.refused else ""
    asked = request.args.get("kind")
    kind = next((each for each in _KINDS if sent == each.form or asked == each.name), _PARTY)
    return render_template(
        "night/setup.html",
        forms=filled,
        kinds=_KINDS,
        kind=kind,
        setup=filled.named(kind.form),
        usual=_USUAL_TV if kind == _TV else USUAL,
        preview=(RunnersPreview.of if kind == _TV else preview_card)(filled.named(kind.form)),
        hosted=_listed(hosted_by(course(), player())),
        pools=POOLS,
        ranges=RANGES,
        most={
            "guests": night.MOST_GUESTS,
            "tickets_each": MOST_TICKETS_EACH,
            "tickets": night.MOST_TICKETS,
        },
    )


def _listed(nights: Iterable[Night]) -> list[tuple[str, str]]:
    return [(each.code, each.terms.title) for each in nights]


def _kind_sent() -> Kind:
    if forms.field("draft") == "on":
        return _FUNDRAISER
    return _TV if forms.field("runners").strip() or forms.field("form") == _TV.form else _PARTY


def _terms(kind: Kind) -> Terms:
    form = Form(kind.form, request.form)
    if kind == _PARTY:
        return read_terms(form, USUAL, FIELDS)
    usual = _USUAL_TV if kind == _TV else replace(USUAL, kind="fundraiser")
    return read_terms(form, replace(usual, sign=sign_in(form)), FIELDS)


@blueprint.post("/nights/preview")
def preview() -> str:
    """The form as it was sent, with what its lists would give. Nothing is stored."""
    return page(Forms(Form((_TV if _kind_sent() == _TV else _PARTY).form, request.form)))


@blueprint.post("/nights")
def set_up() -> Response:
    kind, pasted = _kind_sent(), forms.field("runners")
    with Attempt(kind.form) as attempt:
        host, token = Caller(player(), address()), forms.token()
        lists, terms = (forms.field("race_names"), forms.field("horse_names")), _terms(kind)
        runners = read_runners(pasted).runners if kind == _TV or pasted.strip() else ()
        try:
            code = setup.set_up(course(), host, token, terms, *lists, kind == _FUNDRAISER, runners)
        except AlreadyDone as done:
            code = done.owner or hosted_by(course(), player())[0].code
        return forms.go_to(url_for("host.page" if terms.has_tote else "sweep.page", code=code))
    return attempt.answer(url_for("setup.page"), page)
