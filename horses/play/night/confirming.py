"""Nothing that the host would miss goes before they have been told, as it stands at that moment.

A form's `told` field has the stamp of each warning that its page has shown.
"""

from collections.abc import Sequence

from horses.play.shown import stamp

_HEADING = "This would go:"
_AGAIN = "\nPress again to go ahead."


def warning(losses: Sequence[str]) -> str:
    return "\n• ".join([_HEADING, *losses]) if losses else ""


def asking(losses: Sequence[str]) -> str:
    return warning(losses) + _AGAIN


def stamp_of_warning(words: str) -> str:
    """It is the same for a warning as for the refusal that gives it."""
    bare = words.split(_HEADING, 1)[-1].removesuffix(_AGAIN)
    return stamp(bare) if bare else ""
