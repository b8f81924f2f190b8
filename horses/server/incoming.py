"""Reads a request from Granian, into the form that a WSGI app takes."""

import io
import sys
from wsgiref.types import WSGIEnvironment

from granian.rsgi import HTTPProtocol, ProtocolClosed, Scope  # type: ignore[attr-defined]

from horses.web.security import largest_body

_UNPREFIXED = {"content-type": "CONTENT_TYPE", "content-length": "CONTENT_LENGTH"}


def environ_of(scope: Scope) -> WSGIEnvironment:
    """With an empty body, until `read_body` has read it."""
    name, _, port = scope.server.rpartition(":")
    environ: WSGIEnvironment = {
        "REQUEST_METHOD": scope.method,
        "SCRIPT_NAME": "",
        "PATH_INFO": scope.path.encode().decode("latin-1"),
        "QUERY_STRING": scope.query_string.encode().decode("latin-1"),
        "SERVER_NAME": name.strip("[]"),
        "SERVER_PORT": port,
        "SERVER_PROTOCOL": f"HTTP/{scope.http_version}",
        "REMOTE_ADDR": scope.client.rpartition(":")[0].strip("[]"),
        "wsgi.version": (1, 0),
        "wsgi.url_scheme": scope.scheme,
        "wsgi.input": io.BytesIO(),
        "wsgi.input_terminated": True,
        "wsgi.errors": sys.stderr,
        "wsgi.multithread": True,
        "wsgi.multiprocess": True,
        "wsgi.run_once": False,
    }
    for header, value in scope.headers.items():
        # X_Forwarded_For would get past a proxy, and then pass for X-Forwarded-For.
        if "_" not in header:
            key = _UNPREFIXED.get(header) or f"HTTP_{header.upper().replace('-', '_')}"
            joint = "; " if header == "cookie" else ","
            environ[key] = environ[key] + joint + value if key in environ else value
    return environ


def has_body_to_read(environ: WSGIEnvironment) -> bool:
    """The app refuses one that is declared too large without looking at it."""
    return "HTTP_TRANSFER_ENCODING" in environ or 0 < _length(environ) <= _most(environ)


async def read_body(environ: WSGIEnvironment, protocol: HTTPProtocol) -> None:
    """Raises ProtocolClosed if it was cut short, which could turn a stake of 100 into 10."""
    is_chunked = "HTTP_TRANSFER_ENCODING" in environ
    body = await _read_chunks(protocol, _most(environ)) if is_chunked else await protocol()
    environ["wsgi.input"] = io.BytesIO(body)


def _length(environ: WSGIEnvironment) -> int:
    return int(environ.get("CONTENT_LENGTH", "0").partition(",")[0])


def _most(environ: WSGIEnvironment) -> int:
    return largest_body(environ["PATH_INFO"])


async def _read_chunks(protocol: HTTPProtocol, most: int) -> bytes:
    """Stops once it has enough for the app to see that there is too much."""
    body, has_ended = bytearray(), False
    async for chunk in protocol:
        # Granian gives one empty chunk at the end, and its only sign of a fault is another.
        if has_ended:
            raise ProtocolClosed
        has_ended = not chunk
        body += chunk
        if len(body) > most:
            break
    return bytes(body)
