"""A time of day as people type it, and how long it is until then."""

import re

from horses.engine.refusal import Refusal

_HOUR_S, _DAY_S = 3600, 86_400
# A time so recent is a slip, and taking it for tomorrow's would leave betting open for the race.
_JUST_PAST_S = 3 * _HOUR_S
_TIME = re.compile(r"(\d\d?)(?:[:.h ]?([0-5]\d)(?::00)?)? ?(?:([ap])\.? ?m?\.?)?")


def seconds_until(typed: str, field: str, local_s: int) -> int:
    """`local_s` is the typist's own clock. `4:30` is whichever of the day's two comes next."""
    waits = [(hour * _HOUR_S + s - local_s) % _DAY_S for hour, s in _readings(typed, field)]
    if min(waits) == 0 or max(waits) > _DAY_S - _JUST_PAST_S:
        advice = "Add am or pm, or choose" if waits[1:] else "Choose"
        raise Refusal(f"{typed.strip()} has just gone. {advice} a later time.", field)
    return min(waits)


def _readings(typed: str, field: str) -> list[tuple[int, int]]:
    found = _TIME.fullmatch(" ".join(typed[:40].lower().split()))
    if not found or int(found[1]) > (12 if found[3] else 23):
        raise Refusal("Type a time of day, such as 4:30 pm or 16:30.", field)
    hour, seconds = int(found[1]), 60 * int(found[2] or 0)
    if found[3]:
        return [(hour % 12 + 12 * (found[3] == "p"), seconds)]
    is_either = hour <= 12 and not found[1].startswith("0")
    return [(hour % 12, seconds), (hour % 12 + 12, seconds)] if is_either else [(hour, seconds)]
