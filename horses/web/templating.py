"""The names that templates may use."""

from flask import Flask
from jinja2 import StrictUndefined

from horses.engine import commands, cut, draw, exotics, games, lanes, running
from horses.engine.money import money, percent
from horses.play.replies import pricing
from horses.web import forms


def ordinal(place: int) -> str:
    suffix = {1: "st", 2: "nd", 3: "rd"}.get(0 if 11 <= place % 100 <= 13 else place % 10, "th")
    return f"{place:,}{suffix}"


def install(app: Flask) -> None:
    jinja = app.jinja_env
    jinja.undefined = StrictUndefined
    jinja.trim_blocks = jinja.lstrip_blocks = True
    jinja.filters.update(money=money, percent=percent, ordinal=ordinal, thousands="{:,}".format)
    # The engine's own tables, so that no figure on a page is typed in twice.
    jinja.globals.update(
        commands=commands,
        cut=cut,
        draw=draw,
        exotics=exotics,
        games=games,
        lanes=lanes,
        running=running,
        pricing=pricing,
    )
    jinja.globals.update(
        new_token=forms.new_token, typed=forms.typed, claim_refusal=forms.claim_refusal
    )
