"""The Flask app: requests in, pages out. It holds no SQL and no rules."""

import atexit
import logging

from flask import Flask

from horses.engine.games import SOLO_GAMES
from horses.lab.simulator import Simulator
from horses.play import secret_key
from horses.play.course import Course
from horses.settings import Settings
from horses.web import (
    assets,
    converters,
    errors,
    games,
    health,
    history,
    lab,
    lobby,
    night,
    polls,
    races,
    security,
    sessions,
    solo,
    templating,
)
from horses.web.frames import Frames
from horses.web.night.live import Live
from horses.web.receipts import Receipts


def create_app(course: Course | None = None) -> Flask:
    """Without a course, the app runs on the environment's settings and the real clock."""
    if course is None:
        course = Course.open(Settings.from_environment())
        atexit.register(course.database.close)
        if warning := secret_key.warning_about(course):
            logging.getLogger("horses").warning(warning)
    app = Flask(
        "horses",
        root_path=str(assets.ROOT),
        static_url_path=f"/static/{assets.version()}",
    )
    app.jinja_environment = templating.Environment
    app.extensions["course"] = course
    app.extensions["frames"] = frames = Frames(course, app)
    app.extensions["live"] = live = Live(course, app.jinja_env)
    app.extensions["receipts"] = Receipts(course)
    app.extensions["lab"] = Simulator()
    assets.install(app)
    security.install(app, course.settings)
    converters.install(app)
    for area in errors, health, history, lab, lobby, solo, races, *night.AREAS:
        app.register_blueprint(area.blueprint)
    for game in SOLO_GAMES:
        app.register_blueprint(games.module_of(game).blueprint)
    templating.install(app)
    ready: dict[str, polls.Finder] = {
        "races.frame": frames.ready,
        "screen.pulse": live.ready,
        "screen.quote": live.ready_quote,
    }
    reading: dict[str, polls.Finder] = {
        "races.frame": frames.polled,
        "screen.pulse": live.pulse,
        "screen.quote": live.quote,
    }
    sessions.install(app, course.settings, public=[*ready, "static"])
    polls.install(app, ready, reading)
    return app
