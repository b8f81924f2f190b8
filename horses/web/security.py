"""The session cookie, CSRF protection, request limits and protective headers."""

from datetime import timedelta

from flask import Flask, Request, Response
from flask.sessions import SecureCookieSession, SecureCookieSessionInterface
from flask_wtf import CSRFProtect
from werkzeug.middleware.proxy_fix import ProxyFix

from horses.settings import Settings

LARGEST_REQUEST_BYTES = 256 * 1024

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
    def open_session(self, app: Flask, request: Request) -> SecureCookieSession | None:
        # These are the same for everyone, and decoding the cookie would double their cost.
        if request.path.endswith("/frame") or request.path.startswith(("/static/", "/rooms/")):
            return None
        return super().open_session(app, request)


def _protect(response: Response) -> Response:
    response.headers.extend(HEADERS)
    # Back must fetch the page again, or it would show an old balance.
    response.headers.setdefault("Cache-Control", "no-store")
    return response


def install(app: Flask, settings: Settings) -> None:
    app.config.update(
        SECRET_KEY=settings.find_secret_key(),
        SESSION_COOKIE_NAME="horses",
        SESSION_COOKIE_SAMESITE="Lax",
        SESSION_COOKIE_SECURE=settings.public_url.startswith("https:"),
        PERMANENT_SESSION_LIFETIME=timedelta(days=365),
        SESSION_REFRESH_EACH_REQUEST=False,
        MAX_CONTENT_LENGTH=LARGEST_REQUEST_BYTES,
        WTF_CSRF_TIME_LIMIT=None,  # a form left open overnight still works
    )
    if settings.proxies:
        app.wsgi_app = ProxyFix(app.wsgi_app, settings.proxies, settings.proxies)  # type: ignore[method-assign]
    app.session_interface = Sessions()
    CSRFProtect(app)
    app.after_request(_protect)
