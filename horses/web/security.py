"""CSRF protection, request limits and protective headers."""

from flask import Flask, Response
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


def _protect(response: Response) -> Response:
    response.headers.extend(HEADERS)
    # Back must fetch the page again, or it would show an old balance.
    response.headers.setdefault("Cache-Control", "no-store")
    return response


def install(app: Flask, settings: Settings) -> None:
    app.config.update(
        MAX_CONTENT_LENGTH=LARGEST_REQUEST_BYTES,
        WTF_CSRF_TIME_LIMIT=None,  # a form left open overnight still works
    )
    if settings.proxies:
        app.wsgi_app = ProxyFix(app.wsgi_app, settings.proxies, settings.proxies)  # type: ignore[method-assign]
    CSRFProtect(app)
    app.after_request(_protect)
