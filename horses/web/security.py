"""The session cookie, CSRF protection, request limits and protective headers."""

from copy import deepcopy
from datetime import date, timedelta
from functools import lru_cache
from typing import Any, cast

from flask import Flask, Request, Response
from flask.sessions import SecureCookieSession, SecureCookieSessionInterface
from flask_wtf import CSRFProtect
from itsdangerous import BadSignature, URLSafeTimedSerializer
from werkzeug.middleware.proxy_fix import ProxyFix

from horses.settings import Settings

LARGEST_REQUEST_BYTES = 256 * 1024
COOKIE = "horses"
COOKIE_LIFE = timedelta(days=365)
COOKIES_REMEMBERED = 4096  # two full rooms

HEADERS = {
    # Style attributes carry each horse's position. Scripts and stylesheets come only from files.
    "Content-Security-Policy": (
        "default-src 'self'; style-src-attr 'unsafe-inline'; object-src 'none'; "
        "base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
}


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


def _protect(response: Response) -> Response:
    response.headers.extend(HEADERS)
    # Back must fetch the page again, or it would show an old balance.
    response.headers.setdefault("Cache-Control", "no-store")
    return response


def install(app: Flask, settings: Settings) -> None:
    app.config.update(
        SECRET_KEY=settings.find_secret_key(),
        SESSION_COOKIE_NAME=COOKIE,
        SESSION_COOKIE_SAMESITE="Lax",
        SESSION_COOKIE_SECURE=settings.public_url.startswith("https:"),
        PERMANENT_SESSION_LIFETIME=COOKIE_LIFE,
        SESSION_REFRESH_EACH_REQUEST=False,
        MAX_CONTENT_LENGTH=LARGEST_REQUEST_BYTES,
        WTF_CSRF_TIME_LIMIT=None,  # a form left open overnight still works
    )
    if settings.proxies:
        app.wsgi_app = ProxyFix(app.wsgi_app, settings.proxies, settings.proxies)  # type: ignore[method-assign]
    app.session_interface = Sessions(app)
    CSRFProtect(app)
    app.after_request(_protect)
