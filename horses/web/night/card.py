"""The card's editor."""

from flask import Blueprint, abort

blueprint = Blueprint("card", __name__, url_prefix="/nights/<code:code>")


@blueprint.get("/card")
def page(code: str) -> str:
    abort(404)
