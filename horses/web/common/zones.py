"""The time zone that a browser is in."""

from datetime import UTC, datetime, tzinfo
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from flask import request, session

# Set by zone.js.
COOKIE = "horses_zone"

# It has the old names too, such as Asia/Calcutta, which browsers still give.
_names = cache(available_timezones)


def zone() -> tzinfo:
    """The one that the browser gives, or else the last that this player's gave, or else UTC."""
    given, last = request.cookies.get(COOKIE, ""), session.get("zone", "UTC")
    if given not in _names():
        return ZoneInfo(last) if last in _names() else UTC
    # Safari keeps a script's cookie for only a week.
    if given != last and "player" in session:
        session["zone"] = given
    return ZoneInfo(given)


def local(at_ms: int) -> datetime:
    return datetime.fromtimestamp(at_ms // 1000, zone())


def is_own() -> bool:
    """Whether the browser has just given its zone, which then needs no name on its screen."""
    return request.cookies.get(COOKIE) in _names()


def name_at(at: datetime) -> str:
    """`PST`, or `Sao Paulo time` for a zone with no letters. `04:21 UTC-03` would read as UTC's."""
    name, place = at.tzname() or "", str(at.tzinfo).rpartition("/")[2]
    if name.isalpha():
        return name
    if place.startswith("GMT"):  # at sea, or set by hand
        return f"({int(name[1:])} h {'behind' if name[0] == '-' else 'ahead of'} UTC)"
    return f"{place.replace('_', ' ')} time"
