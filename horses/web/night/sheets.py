"""The card to and from a spreadsheet."""

from flask import Blueprint, abort

blueprint = Blueprint("sheets", __name__, url_prefix="/nights/<code:code>")


@blueprint.get("/card.csv")
def download(code: str) -> str:
    abort(404)
