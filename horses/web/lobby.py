"""The front page."""

from flask import Blueprint, flash, render_template, url_for
from werkzeug import Response

from horses.engine.games import SOLO_GAMES, Game
from horses.engine.money import money
from horses.play.table import purse_cents
from horses.web.context import course, known_player
from horses.web.forms import go_to

blueprint = Blueprint("lobby", __name__)


@blueprint.get("/")
def page() -> str:
    purses = {game.name: purse_cents(course(), known_player(), game) for game in SOLO_GAMES}
    return render_template("lobby/page.html", purses=purses)


def farewell(game: Game) -> Response:
    kept = money(purse_cents(course(), known_player(), game))
    flash(f"Thanks for playing {game.title}! Your purse of {kept} is kept for next time.")
    return go_to(url_for("lobby.page"))
