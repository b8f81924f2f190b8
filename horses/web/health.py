"""Whether this process can serve games."""

from flask import Blueprint
from werkzeug import Response

from horses.web.common.context import services

blueprint = Blueprint("health", __name__)


@blueprint.get("/healthz")
def check() -> Response:
    services().database.check()
    return Response("ok\n", mimetype="text/plain")
