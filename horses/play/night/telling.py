"""Nothing that the host would miss goes before they have been told, as it stands at that moment.

A form's `told` field has the stamp of each warning that its page has shown.
"""

import hashlib
from collections.abc import Sequence

from horses.play.once import Conflict

_NOT_YET = "Nothing has changed yet. "
_AGAIN = "\nPress again to go ahead."


def warning(losses: Sequence[str]) -> str:
    return "\n• ".join(["This would go:", *losses]) if losses else ""


def stamp(words: str) -> str:
    """It is the same for a warning as for the refusal that gives it."""
    bare = words.removeprefix(_NOT_YET).removesuffix(_AGAIN)
    return hashlib.sha256(bare.encode()).hexdigest()[:12] if bare else ""


def confirm(told: str | None, losses: Sequence[str], field: str = "") -> None:
    """A script, which sends no `told`, is taken at its word."""
    if told is not None and stamp(warning(losses)) not in told:
        raise Conflict(_NOT_YET + warning(losses) + _AGAIN, field)
