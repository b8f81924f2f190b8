"""Tables, and who sits at them."""

from flask import Blueprint, abort

from horses.engine.money import read_count
from horses.web import forms

blueprint = Blueprint("tables", __name__, url_prefix="/nights/<code:code>")


def read_table() -> int | None:
    typed = forms.field("table").strip()
    return read_count(typed, "table") if typed else None


@blueprint.get("/tables")
def page(code: str) -> str:
    abort(404)


@blueprint.get("/table")
def choose(code: str) -> str:
    abort(404)
