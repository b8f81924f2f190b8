"""The takings, for the hosts and the desk."""

from datetime import UTC
from functools import partial

from flask import Blueprint, render_template, request, url_for
from werkzeug import Response

from horses.engine.night.fundraiser.takings import MOST_ENTRIES, Kind, read_kind
from horses.engine.text.money import read_count
from horses.play.night.fundraiser import takings, till
from horses.web.common import forms, spreadsheet
from horses.web.common.context import player
from horses.web.common.form_state import FRESH, Forms
from horses.web.common.forms import Attempt
from horses.web.common.needs import Needs, SlowWork
from horses.web.common.spreadsheet import amount, text
from horses.web.night.access import as_desk, as_host, at_the_desk
from horses.web.night.fields import read_amount
from horses.web.night.fundraiser.books import EntryView, Totals, frame_of

blueprint = Blueprint("takings", __name__, url_prefix="/nights/<code:code>")

ENTRIES_SHOWN = 50
COLUMNS = ["Entry", "Time (UTC)", "Kind", "Amount", "Who", "Note", "Chips", "Reverses"]


def _before() -> int | None:
    """An entry's number, to page."""
    number = request.args.get("before", 0, int)
    return number if number > 1 else None


@blueprint.get("/takings")
def page(code: str, filled: Forms = FRESH) -> str:
    with at_the_desk(code) as reader:
        frame, entries, present = frame_of(reader), reader.takings(), reader.guest_names()
    terms, before = reader.state.night.terms, _before()
    earlier = EntryView.all_of(entries)[: before - 1 if before else None]
    return render_template(
        "night/fundraiser/takings/page.html",
        forms=filled,
        totals=Totals.of(entries, terms.target_cents),
        entries=earlier[-ENTRIES_SHOWN:][::-1],
        latest=entries[-1] if entries else None,
        entered=len(entries),
        most_entries=MOST_ENTRIES,
        before=before,
        present=present,
        kinds=list(Kind),
        shows_total=terms.shows_total,
        **frame,
    )


def _answer(code: str, attempt: Attempt) -> Response:
    return attempt.answer(url_for("takings.page", code=code, before=_before()), partial(page, code))


@blueprint.post("/takings")
def enter(code: str) -> Response:
    with Attempt("entry") as attempt:
        kind, cents = read_kind(forms.field("kind")), read_amount(code)
        with as_desk(code) as tx:
            takings.enter(tx, kind, cents, forms.field("note"), forms.field("who"))
    return _answer(code, attempt)


@blueprint.post("/takings/reverse")
def reverse(code: str) -> Response:
    with Attempt() as attempt:
        entry_id = read_count(forms.field("entry"), "entry")
        with as_desk(code) as tx:
            till.reverse(tx, entry_id, player())
    return _answer(code, attempt)


@blueprint.post("/takings/screen")
def show_total(code: str) -> Response:
    with Attempt() as attempt, as_host(code) as tx:
        takings.show_total(tx, forms.field("shown") == "on")
    return _answer(code, attempt)


def _row(entry: EntryView) -> list[object]:
    taking = entry.taking
    return [
        entry.number,
        f"{entry.at.astimezone(UTC):%Y-%m-%d %H:%M:%S}",
        taking.kind,
        amount(taking.amount_cents),
        text(taking.who),
        text(taking.note),
        amount(taking.chips_cents) if taking.chips_cents else "",
        entry.reverses or "",
    ]


@blueprint.get("/takings.csv")
@Needs(SlowWork.DOWNLOAD)
def download(code: str) -> Response:
    with at_the_desk(code) as reader:
        entries = EntryView.all_of(reader.takings())
    return spreadsheet.download(f"takings-{code}.csv", COLUMNS, map(_row, entries))
