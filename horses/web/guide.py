"""The organiser's guide."""

from flask import Blueprint

blueprint = Blueprint("guide", __name__)
