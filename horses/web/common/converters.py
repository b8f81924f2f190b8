"""The kinds of thing that an address may name."""

import re

from flask import Flask
from werkzeug.routing import BaseConverter

from horses.engine.night.rules import read_code


class Key(BaseConverter):
    """A race's id, or one of a night's secret keys."""

    regex = "[0-9a-f]{24}"


class Code(BaseConverter):
    regex = "[A-Za-z0-9 -]{1,20}"

    def to_python(self, value: str) -> str:
        return read_code(value)


def install(app: Flask) -> None:
    app.url_map.converters.update(key=Key, code=Code)


def pattern_of(app: Flask, endpoint: str) -> str:
    """A route as a regular expression, for code that runs before Flask has matched the request."""
    (rule,) = app.url_map.iter_rules(endpoint)
    converters = app.url_map.converters
    return re.sub(r"<(\w+)[^>]*>", lambda part: f"({converters[part[1]].regex})", rule.rule)
