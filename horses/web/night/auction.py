"""The auction."""

from flask import Blueprint

blueprint = Blueprint("auction", __name__, url_prefix="/nights/<code:code>")
