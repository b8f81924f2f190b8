"""The set-up form: the terms that it asks for, and its preview of the card."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from flask import Blueprint, render_template, request, url_for
from werkzeug import Response

from horses.engine import names, night, tote
from horses.engine.card import place_horses, place_titles
from horses.engine.durations import read_seconds
from horses.engine.lists import Change
from horses.engine.money import read_count, read_dollars
from horses.engine.night import Terms
from horses.engine.programme import scene_on_card, tell_scene
from horses.engine.refusal import Refusal
from horses.engine.running import FIELD_SIZES
from horses.play.night import setup
from horses.play.night.door import Caller, hosted_by
from horses.play.once import AlreadyDone
from horses.store.nights import Night
from horses.web import forms
from horses.web.context import address, course, player
from horses.web.filled import FRESH, Form, Forms
from horses.web.forms import Attempt

blueprint = Blueprint("setup", __name__)

_USUAL = Terms()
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
    seconds: int = _USUAL.seconds


def _count(form: Form, name: str, default: int) -> int:
    return read_count(form.value(name).strip().removesuffix("%") or str(default), name)


def _size(form: Form) -> tuple[int, int]:
    return _count(form, "races", _USUAL.races), _count(form, "horses", _USUAL.horses)


def _seconds(form: Form) -> int:
    return read_seconds(form.value("seconds").strip() or str(_USUAL.seconds), "seconds")


def read_terms(form: Form) -> Terms:
    """A field that is missing or blank takes its default."""
    sign, purse = form.value("sign").strip() or _USUAL.sign, form.value("purse").strip()
    night.check_sign(sign)
    races, horses = _size(form)
    # The form always sends a blank "pools", so that unticking them all differs from not saying.
    pools = set(form.values("pools") or _USUAL.pools)
    return Terms(
        title=names.clean(form.value("title").strip() or _USUAL.title, "title"),
        races=races,
        horses=horses,
        purse_cents=read_dollars(purse, "purse", sign=sign) if purse else _USUAL.purse_cents,
        sign=sign,
        take_percent=_count(form, "take_percent", _USUAL.take_percent),
        pools=tuple(name for name in tote.POOLS if name in pools),
        seconds=_seconds(form),
    )


def preview_card(form: Form) -> Preview:
    try:
        races, size = _size(form)
        night.check_size(races, size)
        seconds = _seconds(form)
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
    return render_template(
        "night/setup.html",
        forms=filled,
        usual=Terms(),
        preview=preview_card(filled.named("setup")),
        hosted=_listed(hosted_by(course(), player())),
        pools=[(pool.name, pool.wins_when) for pool in tote.POOLS.values()],
        field_sizes=FIELD_SIZES,
        lengths=(night.FEWEST_SECONDS, night.MOST_SECONDS),
        most={
            "races": night.MOST_RACES,
            "take_percent": night.HIGHEST_TAKE_PERCENT,
            "guests": night.MOST_GUESTS,
            "tickets_each": night.MOST_TICKETS_EACH,
            "tickets": night.MOST_TICKETS,
        },
    )


def _listed(nights: Iterable[Night]) -> list[tuple[str, str]]:
    return [(each.code, each.terms.title) for each in nights]


def _setup_form() -> Form:
    return Form("setup", request.form)


@blueprint.post("/nights/preview")
def preview() -> str:
    """The form as it was sent, with what its lists would give. Nothing is stored."""
    return page(Forms(_setup_form()))


@blueprint.post("/nights")
def set_up() -> Response:
    with Attempt("setup") as attempt:
        host, token = Caller(player(), address()), forms.token()
        lists = forms.field("race_names"), forms.field("horse_names")
        is_draft = forms.field("draft") == "on"
        terms = replace(read_terms(_setup_form()), kind="fundraiser" if is_draft else "party")
        try:
            code = setup.set_up(course(), host, token, terms, *lists, is_draft)
        except AlreadyDone as done:
            code = done.owner or hosted_by(course(), player())[0].code
        return forms.go_to(url_for("host.page", code=code))
    return attempt.answer(url_for("setup.page"), page)
