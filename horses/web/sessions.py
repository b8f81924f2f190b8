"""The signed cookie that says who a browser is."""

import re
from collections.abc import Iterable
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from typing import cast

from flask import Flask, Request
from flask.sessions import SecureCookieSession, SecureCookieSessionInterface
from itsdangerous import BadSignature, URLSafeTimedSerializer

from horses.settings import Settings
from horses.web.converters import pattern_of

COOKIE = "horses"
COOKIE_LIFE = timedelta(days=365)


class Sessions(SecureCookieSessionInterface):
    """Flask's signed cookie, which public addresses don't open."""

    def __init__(self, app: Flask, public: Iterable[str]) -> None:
        self._public = re.compile("|".join(pattern_of(app, endpoint) for endpoint in public))
        self._signer = cast(URLSafeTimedSerializer, self.get_signing_serializer(app))

    def open_session(self, app: Flask, request: Request) -> SecureCookieSession | None:
        if self._public.fullmatch(request.path):
            return None
        with suppress(BadSignature):
            held, signed = self._signer.loads(
                request.cookies.get(COOKIE, ""), return_timestamp=True
            )
            # Flask's own check also refuses a cookie from a machine whose clock is a second ahead,
            # and that would part a player from their purses for good.
            if datetime.now(UTC) - signed < COOKIE_LIFE:
                return SecureCookieSession(held)
        return SecureCookieSession()


def install(app: Flask, settings: Settings, public: Iterable[str]) -> None:
    """The `public` endpoints are the same for everyone, and get no session."""
    app.config.update(
        SECRET_KEY=settings.find_secret_key(),
        SESSION_COOKIE_NAME=COOKIE,
        SESSION_COOKIE_SAMESITE="Lax",
        SESSION_COOKIE_SECURE=settings.public_url.startswith("https:"),
        PERMANENT_SESSION_LIFETIME=COOKIE_LIFE,
        SESSION_REFRESH_EACH_REQUEST=False,
    )
    app.session_interface = Sessions(app, public)
