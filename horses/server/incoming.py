"""Reads a request from Granian, into the form that a WSGI app takes."""

import io
import sys
from wsgiref.types import WSGIEnvironment

from horses.server.asgi import Receive, Scope

_UNPREFIXED = {"content-type": "CONTENT_TYPE", "content-length": "CONTENT_LENGTH"}


def environ_of(scope: Scope) -> WSGIEnvironment:
    """With an empty body, until `read_body` has read it."""
    environ: WSGIEnvironment = {
        "REQUEST_METHOD": scope["method"],
        "SCRIPT_NAME": "",
        "PATH_INFO": scope["path"].encode().decode("latin-1"),
        "QUERY_STRING": scope["query_string"].decode("latin-1"),
        "SERVER_NAME": scope["server"][0],
        "SERVER_PORT": str(scope["server"][1]),
        "SERVER_PROTOCOL": f"HTTP/{scope['http_version']}",
        "REMOTE_ADDR": scope["client"][0],
        "wsgi.version": (1, 0),
        "wsgi.url_scheme": scope["scheme"],
        "wsgi.input": io.BytesIO(),
        "wsgi.input_terminated": True,
        "wsgi.errors": sys.stderr,
        "wsgi.multithread": True,
        "wsgi.multiprocess": True,
        "wsgi.run_once": False,
    }
    for name, sent in scope["headers"]:
        header, value = name.decode("latin-1"), sent.decode("latin-1")
        # X_Forwarded_For would get past a proxy, and then pass for X-Forwarded-For.
        if "_" not in header:
            key = _UNPREFIXED.get(header) or f"HTTP_{header.upper().replace('-', '_')}"
            joint = "; " if header == "cookie" else ","
            environ[key] = environ[key] + joint + value if key in environ else value
    return environ


def has_body_to_read(environ: WSGIEnvironment, most: int) -> bool:
    """The app refuses one that is declared too large without looking at it."""
    return "HTTP_TRANSFER_ENCODING" in environ or 0 < _length(environ) <= most


async def read_body(environ: WSGIEnvironment, receive: Receive, most: int) -> None:
    """Raises EOFError if it was cut short, which could turn a stake of 100 into 10.

    It stops once it has enough for the app to see that there is too much.
    """
    body, has_more = bytearray(), True
    while has_more and len(body) <= most:
        part = await receive()
        if part["type"] != "http.request":
            raise EOFError
        body += part["body"]
        has_more = part["more_body"]
    environ["wsgi.input"] = io.BytesIO(body)


def _length(environ: WSGIEnvironment) -> int:
    return int(environ.get("CONTENT_LENGTH", "0").partition(",")[0])
