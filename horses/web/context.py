"""What a view needs to know: the course, and who is playing."""

import secrets
from typing import cast

from flask import current_app, session

from horses.play.course import Course


def course() -> Course:
    return cast(Course, current_app.extensions["course"])


def known_player() -> str | None:
    return cast(str | None, session.get("player"))


def player() -> str:
    """This browser's player, made on first use. The cookie says who, and never what they have."""
    if "player" not in session:
        session["player"] = secrets.token_hex(16)
        session.permanent = True
    return cast(str, session["player"])
