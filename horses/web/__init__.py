"""The Flask app: requests in, pages out. It holds no SQL and no rules."""

from flask import Flask

from horses.lab.runner import Runner
from horses.play.course import Course
from horses.settings import Settings
from horses.web import (
    assets,
    converters,
    cut,
    errors,
    exotics,
    health,
    history,
    lab,
    lanes,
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


def create_app(course: Course | None = None) -> Flask:
    """Without a course, the app runs on the environment's settings and the real clock."""
    course = course or Course.open(Settings.from_environment())
    app = Flask(
        "horses",
        root_path=str(assets.ROOT),
        static_url_path=f"/static/{assets.version()}",
    )
    app.jinja_environment = templating.Environment
    app.extensions["course"] = course
    app.extensions["frames"] = frames = Frames(course, app.jinja_env)
    app.extensions["live"] = live = Live(course, app.jinja_env)
    app.extensions["lab"] = Runner()
    assets.install(app)
    sessions.install(app, course.settings)
    security.install(app, course.settings)
    templating.install(app)
    converters.install(app)
    for area in errors, health, history, lab, lobby, solo, cut, lanes, exotics, races, *night.AREAS:
        app.register_blueprint(area.blueprint)
    key = converters.Key.regex
    app.wsgi_app = polls.in_front_of(  # type: ignore[method-assign,assignment]
        app.wsgi_app,
        {f"/races/({key})/frame": frames.polled, f"/rooms/({key})/([a-z]+)/frame": live.ready},
    )
    return app
