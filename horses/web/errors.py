"""The pages for requests that went wrong."""

from flask import Blueprint, current_app, render_template, request
from flask.typing import ResponseReturnValue
from flask_wtf.csrf import CSRFError
from werkzeug.exceptions import Forbidden, HTTPException

from horses.play.limits import TooOften
from horses.play.night.door import NoSuchNight
from horses.play.night.meeting import NotAllowed, NotAtTheDesk
from horses.store.database import DatabaseUnusable
from horses.web.night.access import night_with
from horses.web.security import largest_body, size_in_words

blueprint = Blueprint("errors", __name__)

_WORDS = {
    403: ("Members' enclosure", ""),
    404: ("Non-runner", "There is no page at this address. Check the link."),
    405: ("Wrong way round the course", "This address can't be used like that."),
    413: ("Too much weight", ""),
    422: ("Objection", ""),
    500: ("Stewards' inquiry", "Something went wrong on our side. Your purse is safe."),
}
_NOT_AT_THE_DESK = (
    "If you were helping, the host has withdrawn the desk link. Your earlier entries are "
    "kept, but nothing more is taken. Ask the host for the new link."
)


def _page(status: int, heading: str, message: str) -> str:
    return render_template("error.html", status=status, heading=heading, message=message)


@blueprint.app_errorhandler(HTTPException)
def http_error(error: HTTPException) -> ResponseReturnValue:
    status = error.code or 500
    heading, message = _WORDS.get(status, (error.name, ""))
    if status == 413:
        message = f"A request may carry {size_in_words(largest_body(request.path))} at most."
    return _page(status, heading, message or error.description or ""), status, error.get_headers()


@blueprint.app_errorhandler(CSRFError)
def forged_form(_: CSRFError) -> ResponseReturnValue:
    message = (
        "That form didn't come with this browser's cookie, so nothing was done. "
        "Allow cookies, open the page again and resend it."
    )
    return _page(400, "False start", message), 400


@blueprint.app_errorhandler(NotAllowed)
def not_allowed(denial: NotAllowed) -> ResponseReturnValue:
    try:
        # A wrong code counts as a guess, whichever of a night's addresses it was tried at.
        if code := (request.view_args or {}).get("code"):
            night_with(code)
    except (NoSuchNight, TooOften, DatabaseUnusable) as error:
        return current_app.handle_user_exception(error)
    if isinstance(denial, NotAtTheDesk):
        return _page(403, "The desk is closed to this browser", _NOT_AT_THE_DESK), 403
    message = (
        "This browser can't do that in this night. A guest joins with the code, "
        "and a host on another device opens the private link from the host's page."
    )
    return http_error(Forbidden(message))


@blueprint.app_errorhandler(NoSuchNight)
def no_such_night(refusal: NoSuchNight) -> ResponseReturnValue:
    return _page(404, "Non-runner", str(refusal)), 404


@blueprint.app_errorhandler(TooOften)
def too_often(refusal: TooOften) -> ResponseReturnValue:
    return _page(429, "Hold your horses", str(refusal)), 429, {"Retry-After": "60"}


@blueprint.app_errorhandler(DatabaseUnusable)
def database_unusable(error: DatabaseUnusable) -> ResponseReturnValue:
    current_app.logger.error("%s", error)
    message = "The database can't be used just now. Nothing is lost: try again in a moment."
    return _page(503, "Racing is held up", message), 503, {"Retry-After": "5"}
