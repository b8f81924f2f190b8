"""The takings."""

from flask import Blueprint, abort

blueprint = Blueprint("takings", __name__, url_prefix="/nights/<code:code>")


@blueprint.get("/takings")
def page(code: str) -> str:
    abort(404)


@blueprint.get("/takings.csv")
def download(code: str) -> str:
    abort(404)
