"""The pages that are made to be printed."""

from flask import Blueprint, abort

blueprint = Blueprint("paper", __name__, url_prefix="/nights/<code:code>")


@blueprint.get("/print")
def page(code: str) -> str:
    abort(404)


@blueprint.get("/programme")
def programme(code: str) -> str:
    abort(404)


@blueprint.get("/statement")
def statement(code: str) -> str:
    abort(404)
