"""A length of time, from the ways that people write one."""

import re
import unicodedata

from horses.engine.refusal import Refusal

_LONGEST_TYPED = 200
_MINUTES = r"(?:m|mins?|minutes?)\.?"
_SECONDS = r"(?:s|secs?|seconds?)\.?"
# Only quarters of a minute, since “1.30 min” may mean 78 seconds or 90.
_QUARTERS = {"0": 0, "25": 15, "5": 30, "75": 45}
_FORMS = [
    re.compile(form)
    for form in (
        rf"(?P<seconds>\d+)(?:[.,]00?)? ?(?:{_SECONDS})?",
        rf"(?:00?:)?(?P<minutes>\d*):(?P<seconds>[0-5]\d) ?(?:{_MINUTES}|{_SECONDS})?",
        rf"(?P<minutes>\d+) ?{_MINUTES}(?:,? ?(?:and )?(?P<seconds>\d+) ?(?:{_SECONDS})?)?",
        rf"(?P<minutes>\d*)[.,](?P<part>{'|'.join(_QUARTERS)}) ?{_MINUTES}",
    )
]


def read_seconds(typed: str, field: str) -> int:
    """`90`, `90 s`, `1:30`, `1 min 30` and `1.5 minutes` are 90. The caller judges its range."""
    text = unicodedata.normalize("NFKC", typed) if len(typed) <= _LONGEST_TYPED else ""
    for form in _FORMS:
        if match := form.fullmatch(" ".join(text.lower().split())):
            parts = match.groupdict()
            minutes, seconds = (int(parts.get(unit) or 0) for unit in ("minutes", "seconds"))
            return 60 * minutes + seconds + _QUARTERS[parts.get("part", "0")]
    raise Refusal("Type a length in whole seconds, such as 60, or as 1:30 or 2 min.", field)
