"""The helpers' desk."""

from flask import Blueprint, abort

blueprint = Blueprint("desk", __name__, url_prefix="/nights/<code:code>")


@blueprint.get("/desk")
def page(code: str) -> str:
    abort(404)
