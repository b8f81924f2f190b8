"""Horses for sale, and the claims on them."""

from flask import Blueprint, abort

blueprint = Blueprint("owners", __name__, url_prefix="/nights/<code:code>")


@blueprint.get("/owners")
def page(code: str) -> str:
    abort(404)


@blueprint.get("/horses")
def stable(code: str) -> str:
    abort(404)
