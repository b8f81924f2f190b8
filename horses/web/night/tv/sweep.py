"""The host's page for a sweepstake: its entries, its deal and its sheets."""

from collections import Counter
from functools import partial
from typing import cast

from flask import Blueprint, abort, render_template, request, url_for
from werkzeug import Response
from werkzeug.datastructures import MultiDict

from horses.engine.night.tv.sweep.game import USUAL_PERCENTS, Percents
from horses.engine.text.money import read_count
from horses.importing.headings import NAMES
from horses.importing.sweep_entries import read_entries, write_entries
from horses.play.night.tv import dealing
from horses.play.night.tv.dealing import Entered
from horses.play.night.tv.sweeps import Sweepstake, race_in_view, sweeps_of
from horses.web.common import forms
from horses.web.common.context import public_address
from horses.web.common.form_state import FRESH, Forms, FormState
from horses.web.common.forms import Attempt
from horses.web.common.needs import Needs, SlowWork, takes_a_list
from horses.web.common.spreadsheet import amount, download, text
from horses.web.night.access import as_host, hosting
from horses.web.night.cache import night_cache
from horses.web.night.fields import price_text, read_price
from horses.web.night.host import controls
from horses.web.night.pasting import Pasting
from horses.web.night.snapshot import Snapshot
from horses.web.night.tv.sweep_view_models import PRIZES, SweepView, dealing_frame

blueprint = Blueprint("sweep", __name__, url_prefix="/nights/<code:code>")

HEADER = ["name", "entries", "horses", "paid in", "prize", "refund", "to pay"]


def _item() -> int | None:
    """The race's id on the card, which a night with one race on TV needn't give."""
    return request.values.get("race", type=int)


def _read(code: str) -> tuple[Snapshot, int | None, Sweepstake | None]:
    """With the number of the race that was asked for."""
    with hosting(code) as reader:
        snapshot, state = night_cache().at(reader), reader.state
        card = snapshot.overview.card
        sweeps = sweeps_of(reader.connection, state.night, card)
    asked = (n for n, race in enumerate(card.races, 1) if race.id == _item() and race.is_on_tv)
    number = next(asked, None) or race_in_view(card, state.race.number)
    return snapshot, number, sweeps.get(number or 0)


def _stored(sweep: Sweepstake | None) -> MultiDict[str, str]:
    percents = sweep.rules.percents if sweep else USUAL_PERCENTS
    fields = MultiDict(zip(PRIZES, map(str, percents), strict=True))
    if sweep:
        fields["names"] = write_entries(sweep.rules.holders)
        fields["price"] = price_text(sweep.rules.price_cents)
    return fields


@blueprint.get("/sweep")
def page(code: str, filled: Forms = FRESH) -> str:
    snapshot, number, sweep = _read(code)
    sent, races = filled.named("entries"), snapshot.overview.card.races
    form = sent if sent.typed else sent._replace(typed=_stored(sweep))
    pasting = Pasting.of(NAMES, form, read_entries)
    return render_template(
        "night/tv/sweep/page.html",
        forms=filled,
        night=snapshot.night,
        number=number,
        item=races[number - 1].id if number else None,
        others=[(n, race.id, race.title) for n, race in enumerate(races, 1) if race.is_on_tv],
        sweep=SweepView.of(sweep) if sweep else None,
        frame=dealing_frame(sweep),
        entries=form,
        is_unsaved=bool(sent.typed),
        prizes=PRIZES,
        pasting=pasting,
        counts=Counter(pasting.reading.result or ()),
    )


def _answer(code: str, attempt: Attempt) -> Response:
    return attempt.answer(url_for("sweep.page", code=code, race=_item()), partial(page, code))


@blueprint.post("/sweep/preview")
@takes_a_list
def preview(code: str) -> str:
    return page(code, Forms(FormState("entries", request.form)))


def _percent(place: str, usual: int) -> int:
    typed = request.form.get(place, str(usual)).strip().removesuffix("%")
    return read_count(typed or "0", place)


@blueprint.post("/sweep/entries")
@takes_a_list
def take_entries(code: str) -> Response:
    item = _item()
    with hosting(code) as reader:
        sign = reader.state.night.terms.sign
    with Attempt("entries") as attempt:
        entered = Entered(
            Pasting.of(NAMES, FormState("entries", request.form), read_entries).taken(),
            read_price(forms.field("price"), "price", sign),
            cast(Percents, tuple(map(_percent, PRIZES, USUAL_PERCENTS))),
        )
        with as_host(code) as tx:
            dealing.take_entries(tx, item, entered)
    return _answer(code, attempt)


@blueprint.post("/sweep")
def deal(code: str) -> Response:
    item, word = _item(), forms.field("client_seed")
    with Attempt("deal") as attempt, as_host(code) as tx:
        dealing.deal(tx, item, word)
    return _answer(code, attempt)


@blueprint.post("/sweep/hurry")
def hurry(code: str) -> Response:
    with Attempt() as attempt, as_host(code) as tx:
        dealing.hurry(tx)
    return _answer(code, attempt)


@blueprint.post("/sweep/throw-out")
def throw_out(code: str) -> Response:
    item = _item()
    with Attempt() as attempt, as_host(code) as tx:
        dealing.throw_out(tx, item)
    return _answer(code, attempt)


@blueprint.post("/sweep/screen")
def show(code: str) -> Response:
    is_shown = forms.field("shown") == "on"
    with Attempt() as attempt, as_host(code) as tx:
        dealing.show(tx, is_shown)
    return controls.answer(code, attempt)


def _shown(code: str) -> tuple[Snapshot, SweepView]:
    snapshot, _, sweep = _read(code)
    return snapshot, SweepView.of(sweep or abort(404, "This night has no sweepstake yet."))


@blueprint.get("/sweep/<any(wall, prizes):sheet>")
def paper(code: str, sheet: str) -> str:
    snapshot, sweep = _shown(code)
    return render_template(
        f"night/tv/sweep/{sheet}.html",
        night=snapshot.night,
        sweep=sweep,
        proof_at=public_address("races.page", race_id=sweep.draw.id),
    )


@blueprint.get("/sweep.csv")
@Needs(SlowWork.DOWNLOAD)
def spreadsheet(code: str) -> Response:
    _, sweep = _shown(code)
    rows = (
        [
            text(hand.holder),
            " ".join(f"#{entry}" for entry in hand.entries),
            text(
                ", ".join(
                    f"#{h.horse} {h.name}{' (scratched)' * h.is_scratched}" for h in hand.horses
                )
            ),
            amount(sweep.price_cents * len(hand.entries)),
            *map(amount, (hand.prize_cents, hand.refund_cents, hand.due_cents)),
        ]
        for hand in sweep.hands.values()
    )
    return download(f"sweepstake-{code}.csv", HEADER, rows)
