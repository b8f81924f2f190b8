"""The time zone that a browser is in."""

from datetime import UTC, datetime, tzinfo
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from flask import request

# Set by zone.js.
COOKIE = "horses_zone"

_names = cache(available_timezones)


def zone() -> tzinfo:
    name = request.cookies.get(COOKIE, "")
    return ZoneInfo(name) if name in _names() else UTC


def local(at_ms: int) -> datetime:
    return datetime.fromtimestamp(at_ms // 1000, zone())
