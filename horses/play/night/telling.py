"""Nothing that the host would miss goes before they have been told, as it stands at that moment.

A form's `told` field has the stamp of each warning that its page has shown.
"""

import hashlib
from collections.abc import Sequence

from horses.play.idempotency import Conflict

_HEADING = "This would go:"
_AGAIN = "\nPress again to go ahead."


def warning(losses: Sequence[str]) -> str:
    return "\n• ".join([_HEADING, *losses]) if losses else ""


def asking(losses: Sequence[str]) -> str:
    return warning(losses) + _AGAIN


def stamp(words: str) -> str:
    """It is the same for a warning as for the refusal that gives it."""
    bare = words.split(_HEADING, 1)[-1].removesuffix(_AGAIN)
    return hashlib.sha256(bare.encode()).hexdigest()[:12] if bare else ""


def confirm(told: str | None, losses: Sequence[str], field: str, preface: str) -> None:
    """A script, which sends no `told`, is taken at its word."""
    if told is not None and stamp(warning(losses)) not in told:
        raise Conflict(f"{preface} {asking(losses)}", field)
