"""The yardstick: one Flask route that does nothing, on the same server with the same settings."""

import sys

from flask import Flask

from horses.server import serve
from horses.web.common.control import Control


def load_app() -> Flask:
    app = Flask(__name__)
    app.get("/healthz")(lambda: "ok")
    return app


if __name__ == "__main__":
    serve(Control("127.0.0.1", int(sys.argv[-1])), 1, None, "tools.benchmark.bare:load_app")
