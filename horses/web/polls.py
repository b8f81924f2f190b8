"""Answers polls in front of Flask, whose request context costs more than the poll itself.

A poll is public and has no session, form or error page to need one. Anything that isn't a plain
success, such as an unknown race, is left to the app.
"""

import re
import zlib
from collections.abc import Callable, Iterable
from functools import cached_property
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from markupsafe import Markup

from horses.web.security import HEADERS

_HEADERS = [
    *HEADERS.items(),
    ("Content-Type", "text/html; charset=utf-8"),
    ("Cache-Control", "no-store"),
    ("Vary", "Accept-Encoding"),
]
_TAKES_GZIP = re.compile(r"\bgzip\b(?!\s*;\s*q=0(\.0*)?\s*(,|$))")


class Partial:
    """Rendered once, and compressed once, for everyone who polls it."""

    def __init__(self, html: str, is_last: bool = False) -> None:
        self.html = Markup(html)
        self._headers = [*_HEADERS, ("HX-Trigger", "finish")] if is_last else _HEADERS

    @cached_property
    def _gzipped(self) -> bytes:
        return zlib.compress(self.html.encode(), level=1, wbits=31)

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        if _TAKES_GZIP.search(environ.get("HTTP_ACCEPT_ENCODING", "")):
            body, coding = self._gzipped, [("Content-Encoding", "gzip")]
        else:
            body, coding = self.html.encode(), []
        start_response("200 OK", [*self._headers, *coding, ("Content-Length", str(len(body)))])
        return [body]


Finder = Callable[..., Partial | None]


def in_front_of(app: WSGIApplication, routes: dict[str, Finder]) -> WSGIApplication:
    """Each finder takes its pattern's groups and the query, and gives None to pass."""
    patterns = [(re.compile(pattern), find) for pattern, find in routes.items()]

    def answer(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        if environ["REQUEST_METHOD"] == "GET":
            for pattern, find in patterns:
                match = pattern.fullmatch(environ["PATH_INFO"])
                if match and (partial := find(*match.groups(), environ.get("QUERY_STRING", ""))):
                    return partial(environ, start_response)
        return app(environ, start_response)

    return answer
