"""A solo game's page, and the actions that all three share."""

from collections.abc import Callable

from flask import Blueprint, render_template, session, url_for
from werkzeug import Response

from horses.engine.games import GAMES, SOLO_GAMES, Game
from horses.play import solo
from horses.play.table import look
from horses.web import forms
from horses.web.context import course, player
from horses.web.frames import frames

_NAMES = ", ".join(game.name for game in SOLO_GAMES)
blueprint = Blueprint("solo", __name__, url_prefix=f"/<any({_NAMES}):game>")


@blueprint.get("")
def page(game: str) -> str:
    table = look(course(), player(), GAMES[game])
    return render_template(
        f"{game}/page.html", table=table, frame=frames().of_race(table.shown.race)
    )


def answer(
    game: Game, action: Callable[[], Response | None], anchor: str | None = None
) -> Response:
    """Without JavaScript the page loads afresh, at `anchor` if there is one."""
    address = url_for("solo.page", game=game.name, _anchor=anchor)
    return forms.answer(action, lambda: page(game.name), address)


@blueprint.post("/new")
def new_game(game: str) -> Response:
    rules = GAMES[game]
    return answer(rules, lambda: solo.new_game(course(), player(), rules, forms.token()))


@blueprint.post("/again")
def same_again(game: str) -> Response:
    rules = GAMES[game]
    return answer(
        rules, lambda: solo.same_again(course(), player(), rules, forms.token(), forms.off())
    )


@blueprint.post("/pace")
def set_pace(game: str) -> Response:
    return answer(GAMES[game], lambda: session.update(fast=forms.field("fast") == "on"))
