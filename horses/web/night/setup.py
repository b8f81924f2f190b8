"""The set-up form: the terms that it asks for, and its preview of the card."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from flask import Blueprint, render_template, request, url_for
from werkzeug import Response

from horses.engine import names, night
from horses.engine.card import place_horses, place_titles
from horses.engine.lists import Change
from horses.engine.night import Terms
from horses.engine.programme import scene_on_card, tell_scene
from horses.engine.refusal import Refusal
from horses.play.night import setup
from horses.play.night.door import Caller, hosted_by
from horses.play.once import AlreadyDone
from horses.store.nights import Night
from horses.web import forms
from horses.web.context import address, course, player
from horses.web.filled import FRESH, Form, Forms
from horses.web.forms import Attempt
from horses.web.night.term_fields import FIELDS, POOLS, RANGES, USUAL, read_terms, sign_in

blueprint = Blueprint("setup", __name__)

_EXAMPLES = 6


class RaceView(NamedTuple):
    """`horses` has the named ones, each with its number."""

    number: int
    title: str
    scene: str
    horses: list[tuple[int, str]]
    made_up: int


class ChangeView(NamedTuple):
    where: str
    what: str
    examples: list[str]
    more: int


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
_KINDS = (_PARTY, _FUNDRAISER)


def preview_card(form: Form) -> Preview:
    try:
        terms = read_terms(form, USUAL, ("races", "horses", "seconds"))
        races, size, seconds = terms.races, terms.horses, terms.seconds
        night.check_size(races, size)
        night.check_seconds(seconds)
        titles = place_titles(form.value("race_names"), races)
        horses = place_horses(form.value("horse_names"), races, size)
    except Refusal as refusal:
        return Preview(objection="" if str(refusal) == form.refusal else str(refusal))
    card = []
    for index, title in enumerate(titles.names):
        field = enumerate(horses.names[index * size : (index + 1) * size], 1)
        named = [(number, name) for number, name in field if name]
        scene = tell_scene(scene_on_card(index + 1, races))
        card.append(RaceView(index + 1, title, scene, named, size - len(named)))
    last = max((race.number for race in card if race.title or race.horses), default=0)
    changes = _changes("Races", titles.changes) + _changes("Horses", horses.changes)
    return Preview(card[:last], races - last, changes, seconds=seconds)


def _changes(where: str, changes: Mapping[Change, list[str]]) -> list[ChangeView]:
    views = []
    for change, texts in changes.items():
        distinct = list(dict.fromkeys(texts))
        examples = [_shortened(text) for text in distinct[:_EXAMPLES]]
        views.append(ChangeView(where, change, examples, len(distinct) - len(examples)))
    return views


def _shortened(text: str) -> str:
    return text if len(text) <= names.LONGEST_NAME else f"{text[: names.LONGEST_NAME]}…"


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
        usual=USUAL,
        preview=preview_card(filled.named("setup")),
        hosted=_listed(hosted_by(course(), player())),
        pools=POOLS,
        ranges=RANGES,
        most={
            "guests": night.MOST_GUESTS,
            "tickets_each": night.MOST_TICKETS_EACH,
            "tickets": night.MOST_TICKETS,
        },
    )


def _listed(nights: Iterable[Night]) -> list[tuple[str, str]]:
    return [(each.code, each.terms.title) for each in nights]


def _setup_form() -> Form:
    return Form("setup", request.form)


def _fundraiser(form: Form) -> Terms:
    usual = replace(USUAL, kind="fundraiser", sign=sign_in(form))
    return read_terms(form, usual, FIELDS)


@blueprint.post("/nights/preview")
def preview() -> str:
    """The form as it was sent, with what its lists would give. Nothing is stored."""
    return page(Forms(_setup_form()))


@blueprint.post("/nights")
def set_up() -> Response:
    is_draft = forms.field("draft") == "on"
    with Attempt((_FUNDRAISER if is_draft else _PARTY).form) as attempt:
        host, token = Caller(player(), address()), forms.token()
        lists = forms.field("race_names"), forms.field("horse_names")
        terms = _fundraiser(_setup_form()) if is_draft else read_terms(_setup_form(), USUAL, FIELDS)
        try:
            code = setup.set_up(course(), host, token, terms, *lists, is_draft)
        except AlreadyDone as done:
            code = done.owner or hosted_by(course(), player())[0].code
        return forms.go_to(url_for("host.page", code=code))
    return attempt.answer(url_for("setup.page"), page)
