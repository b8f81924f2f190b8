"""The card to and from a spreadsheet."""

import hashlib
from collections.abc import Mapping, Sequence, Set

import msgspec
from flask import Blueprint, current_app, make_response, render_template, request, url_for
from itsdangerous import BadData, URLSafeSerializer
from werkzeug import Response

from horses.engine.night.card import Entrant, Horse
from horses.engine.refusal import Refusal
from horses.importing.sheets.headings import CSV_PARTS, Role
from horses.importing.sheets.proposal import Present, parts_for, propose
from horses.importing.sheets.table import MOST_ROWS, Table
from horses.play.night.card import importing
from horses.web.common import forms, spreadsheet, uploads
from horses.web.common.form_state import FRESH, Forms, FormState
from horses.web.common.forms import Attempt
from horses.web.common.needs import LARGEST_REQUEST_BYTES, LARGEST_SHEET_BYTES, Needs, SlowWork
from horses.web.common.security import size_in_words
from horses.web.common.spreadsheet import amount, text
from horses.web.night.access import as_host, hosting
from horses.web.night.cache import night_cache
from horses.web.night.card.sheet_preview import SheetPreview
from horses.web.night.view_models import NightView

blueprint = Blueprint("sheets", __name__, url_prefix="/nights/<code:code>")

# The rest of a confirmation is its answers.
_LONGEST_CARRIED = LARGEST_REQUEST_BYTES * 3 // 4


@blueprint.app_template_global()
def sheet_limits() -> str:
    return f"{size_in_words(LARGEST_SHEET_BYTES)} and {MOST_ROWS:,} rows"


@blueprint.app_template_global()
def largest_sheet_bytes() -> int:
    return LARGEST_SHEET_BYTES


def _row(entrant: Entrant) -> list[object]:
    race_number, race, number, horse = entrant
    return [
        race_number,
        *map(text, (race.title, race.sponsor, race.prize)),
        number,
        *map(text, (horse.name, horse.owner, horse.jockey)),
        amount(horse.price_cents) if horse.price_cents else "",
        "yes" if horse.is_paid else "no" if horse.price_cents else "",
    ]


@blueprint.get("/card.csv")
@Needs(SlowWork.DOWNLOAD)
def download(code: str) -> Response:
    _, present = _read(code)
    card = present.card
    on_tv = (
        Entrant(number, race, runner.number, Horse(runner.name, jockey=runner.jockey))
        for number, race in enumerate(card.races, 1)
        for runner in race.runners
        if not runner.is_scratched
    )
    entrants = sorted([*card.entrants(), *on_tv], key=lambda each: each.race_number)
    return spreadsheet.download(f"card-{code}.csv", CSV_PARTS, map(_row, entrants))


def _read(code: str) -> tuple[NightView, Present]:
    with hosting(code) as reader:
        connection, state = reader.connection, reader.state
        night = night_cache().at(reader).night
        return night, importing.present_of(connection, state.night, state.race)


def _carrier(code: str) -> URLSafeSerializer:
    """A preview's page carries its tables, so that the server needn't keep them."""
    signing = {"digest_method": hashlib.sha256}
    return URLSafeSerializer(
        current_app.config["SECRET_KEY"], f"sheet {code}", signer_kwargs=signing
    )


def _packed(code: str, tables: Sequence[Table]) -> str:
    packed = _carrier(code).dumps(msgspec.to_builtins(tables))
    if len(packed) > _LONGEST_CARRIED:
        raise Refusal(uploads.MORE_THAN_A_CARD)
    return packed


def _carried(code: str) -> list[Table]:
    try:
        return msgspec.convert(_carrier(code).loads(forms.field("sheet")), list[Table])
    except (BadData, msgspec.ValidationError):
        raise Refusal("That preview can't be used. Paste or upload the sheet again.") from None


def _sent(wanted: Set[Role]) -> list[Table]:
    pasted, file = forms.field("pasted"), request.files.get("file")
    if file and pasted.strip():
        raise Refusal("That was both a file and pasted cells. Send one or the other.")
    if file:
        return uploads.read(file.read(), wanted)
    if not pasted.strip():
        raise Refusal("Paste the sheet's cells, or choose its file.")
    return uploads.read(pasted, wanted)


def _answers() -> Mapping[str, str]:
    return request.form.to_dict()


def _preview(code: str, filled: Forms = FRESH) -> Response:
    """Or the import form again, with the reason that there can be no preview."""
    night, present = _read(code)
    try:
        is_new = "sheet" not in request.form and request.endpoint == "sheets.preview"
        tables = _sent(parts_for(present.terms)) if is_new else _carried(code)
        shown = SheetPreview.of(
            propose(tables, _answers(), present), present, _packed(code, tables)
        )
    except Refusal as refusal:
        filled = Forms(FormState("import", request.form, str(refusal)))
        return make_response(
            render_template("night/card/sheet.html", night=night, forms=filled), 422
        )
    page = render_template(
        "night/card/sheet_preview.html", night=night, preview=shown, forms=filled
    )
    return make_response(page, 422 if shown.objection else 200)


@blueprint.post("/card")
@Needs(SlowWork.UPLOAD, takes_a_sheet=True)
def preview(code: str) -> Response:
    """Nothing is stored."""
    return _preview(code)


@blueprint.post("/card/confirm")
@Needs(SlowWork.UPLOAD)
def confirm(code: str) -> Response:
    with Attempt("confirm") as attempt, as_host(code) as tx:
        importing.confirm(tx, _carried(code), _answers())
    if attempt.refusal is None:
        return forms.go_to(url_for("card.page", code=code))
    return attempt.answer("", lambda filled: _preview(code, filled).get_data(as_text=True))
