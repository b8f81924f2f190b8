"""The night's own details, which the host may change."""

from flask import Blueprint, abort

blueprint = Blueprint("details", __name__, url_prefix="/nights/<code:code>")


@blueprint.get("/details")
def page(code: str) -> str:
    abort(404)
