"""Whether this process can serve games."""

from flask import Blueprint
from werkzeug import Response

from horses.web.context import course

blueprint = Blueprint("health", __name__)


@blueprint.get("/healthz")
def check() -> Response:
    course().database.check()
    return Response("ok\n", mimetype="text/plain")
