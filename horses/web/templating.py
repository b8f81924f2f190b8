"""How Jinja is set up, and the names that templates may use."""

from collections.abc import MutableMapping
from typing import Any

from flask import Flask, templating
from jinja2 import StrictUndefined

from horses.engine import commands, cut, draw, exotics, games, lanes, names, night, running, tote
from horses.engine.betting import sign_of
from horses.engine.money import money, percent
from horses.play.replies import pricing
from horses.web import charts, forms
from horses.web.night import access


class Environment(templating.Environment):
    def make_globals(self, d: MutableMapping[str, Any] | None) -> dict[str, Any]:
        # Jinja's own is a ChainMap, which it walks at every import: a tenth of a page's cost.
        return {**self.globals, **(d or {})}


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
        charts=charts,
        commands=commands,
        cut=cut,
        draw=draw,
        exotics=exotics,
        games=games,
        lanes=lanes,
        names=names,
        nights=night,
        running=running,
        tote=tote,
        pricing=pricing,
        sign_of=sign_of,
    )
    helpers = forms.claim_refusal, forms.is_htmx, forms.new_token, forms.ticked, forms.typed
    addresses = access.phones_can_reach, access.public_address, access.qr_code
    jinja.globals.update({helper.__name__: helper for helper in (*helpers, *addresses)})
