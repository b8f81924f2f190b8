"""Reading a form, acting on it once, and answering it."""

import hashlib
import json
import re
import secrets
from collections.abc import Callable, Iterable

from flask import g, make_response, redirect, request, session
from werkzeug import Response

from horses.engine.refusal import Refusal
from horses.play.limits import TooOften
from horses.play.once import AlreadyDone, Conflict, Token
from horses.play.seat import Off
from horses.web.context import player

_STATUS: dict[type[Refusal], int] = {Conflict: 409, TooOften: 429}


def new_token() -> str:
    return secrets.token_hex(16)


def field(name: str) -> str:
    return request.form.get(name, "")


def token() -> Token:
    if not re.fullmatch(r"[\w-]{8,64}", field("token")):
        raise Refusal("That form came without its one-time token. Send this one instead.")
    fields = sorted(item for item in request.form.lists() if item[0] != "csrf_token")
    sent = json.dumps([player(), request.path, fields])
    return Token(field("token"), hashlib.sha256(sent.encode()).hexdigest())


def off() -> Off:
    return Off(field("commitment"), field("client_seed"), session.get("fast", False))


def is_htmx() -> bool:
    return "HX-Request" in request.headers


def go_to(address: str) -> Response:
    """Leave for another page."""
    return Response(headers={"HX-Redirect": address}) if is_htmx() else redirect(address, 303)


def answer(
    action: Callable[[], Response | None], page: Callable[[], str], address: str
) -> Response:
    """Carry out an action and show the page at `address`, unless the action gives a reply."""
    try:
        if reply := action():
            return reply
    except AlreadyDone:
        pass
    except Refusal as refusal:
        g.refusal = refusal
        return make_response(page(), _STATUS.get(type(refusal), 422))
    return make_response(page()) if is_htmx() else redirect(address, 303)


def _was_sent(form: str) -> bool:
    """A page may have several forms with one action, so each sends its own name."""
    return "refusal" in g and request.form.get("form", form) == form


def typed(form: str, name: str, default: object = "") -> str:
    """What to show in a field: what was sent if it was refused, otherwise its default."""
    return request.form.get(name, str(default)) if _was_sent(form) else str(default)


def ticked(form: str, name: str, default: Iterable[object] = ()) -> list[str]:
    """The same, for a field with several values."""
    return request.form.getlist(name) if _was_sent(form) else list(map(str, default))


def claim_refusal(form: str | None = None, name: str | None = None) -> str:
    """The refusal's message, if it is about this form and field and hasn't been shown yet."""
    if "refusal" not in g or g.get("refusal_is_shown"):
        return ""
    if form and not (_was_sent(form) and name in (None, g.refusal.field)):
        return ""
    g.refusal_is_shown = True
    return str(g.refusal)
