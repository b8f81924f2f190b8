"""The signed cookie that says who a browser is."""

from copy import deepcopy
from datetime import date, timedelta
from functools import lru_cache
from typing import Any, cast

from flask import Flask, Request
from flask.sessions import SecureCookieSession, SecureCookieSessionInterface
from itsdangerous import BadSignature, URLSafeTimedSerializer

from horses.settings import Settings

COOKIE = "horses"
COOKIE_LIFE = timedelta(days=365)
COOKIES_REMEMBERED = 4096  # two full rooms


class Sessions(SecureCookieSessionInterface):
    """Flask's signed cookie, checked once a day: each check costs as much as a whole bare route."""

    def __init__(self, app: Flask) -> None:
        self._signer = cast(URLSafeTimedSerializer, self.get_signing_serializer(app))
        self._checked = lru_cache(COOKIES_REMEMBERED)(self._check)

    def open_session(self, app: Flask, request: Request) -> SecureCookieSession | None:
        # These are the same for everyone.
        if request.path.endswith("/frame") or request.path.startswith(("/static/", "/rooms/")):
            return None
        try:
            held = self._checked(request.cookies.get(COOKIE, ""), date.today())
        except BadSignature:
            return SecureCookieSession()
        return SecureCookieSession(deepcopy(held))

    def _check(self, cookie: str, _day: date) -> Any:
        return self._signer.loads(cookie, max_age=int(COOKIE_LIFE.total_seconds()))


def install(app: Flask, settings: Settings) -> None:
    app.config.update(
        SECRET_KEY=settings.find_secret_key(),
        SESSION_COOKIE_NAME=COOKIE,
        SESSION_COOKIE_SAMESITE="Lax",
        SESSION_COOKIE_SECURE=settings.public_url.startswith("https:"),
        PERMANENT_SESSION_LIFETIME=COOKIE_LIFE,
        SESSION_REFRESH_EACH_REQUEST=False,
    )
    app.session_interface = Sessions(app)
