"""A card's name: a date, for the card of that day, or letters."""

import re
import secrets
from contextlib import suppress
from datetime import UTC, date, datetime

from horses.engine.refusal import Refusal

# No vowels, so that it spells nothing.
_LETTERS = "bcdfghjklmnpqrstvwxz"
_LONGEST_TYPED = 300


def day_at(now_ms: int) -> str:
    """In UTC, so that every server has the same card at the same moment."""
    return datetime.fromtimestamp(now_ms // 1000, UTC).date().isoformat()


def random_name() -> str:
    return "".join(secrets.choice(_LETTERS) for _ in range(7))


def read_name(typed: str, today: str) -> str:
    """It may come inside a link, or with the punctuation that followed one in a message."""
    text = (
        typed.rpartition("card=")[2].strip(" \t\n.,!)").lower()
        if len(typed) <= _LONGEST_TYPED
        else ""
    )
    if text == "today":
        return today
    if re.fullmatch(r"[a-z]{3,20}", letters := re.sub("[ '’-]", "", text)):
        return letters
    if (day := _day_in(text)) is None:
        raise Refusal(f"A card's name is a date, such as {today}, or 3 to 20 letters.", "card")
    if day > today:
        raise Refusal("That day's card isn't out yet. Each comes out at midnight, UTC.", "card")
    return day


def _day_in(text: str) -> str | None:
    with suppress(ValueError):
        if found := re.fullmatch(r"(20\d\d)[-/. ](\d\d?)[-/. ](\d\d?)", text):
            return date(*map(int, found.groups())).isoformat()
    return None
