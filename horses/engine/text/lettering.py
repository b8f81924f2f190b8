"""Which characters of a text can be seen."""

import re
import unicodedata

# Control characters, and the invisible ones that pad, break or reverse text.
_UNSEEN = re.compile(
    "[\0-\x08\x0e-\x1f\x7f-\x9f\xad\u034f\u061c\u17b4\u17b5\u200b\u200e\u200f\u202a-\u202e"
    "\u2060-\u206f\ufdd0-\ufdef\ufeff\ufff0-\ufffc\ufffe\uffff]"
)
# Letters and symbols to Unicode, but drawn as a gap: Hangul fillers, empty Braille and the like.
_GAPS = re.compile("[\u115f\u1160\u2800\u3164\uffa0\U00013441\U00013442\U0001d159]")
# These only choose how their neighbour is drawn. A text keeps them, for its emoji and flags.
_SELECTORS = re.compile("[\u180b-\u180f\ufe00-\ufe0f\U000e0000-\U000e0fff]")
# Not Cn, unassigned: that is what an emoji is to a Python that is older than it.
_INKLESS = frozenset(["Cc", "Cf", "Co", "Cs", "Zl", "Zp", "Zs"])


def tidy(text: str) -> str:
    """Without what can't be seen, and with a plain space for whatever looks like one."""
    return _GAPS.sub(" ", _UNSEEN.sub("", text))


def ink(text: str) -> str:
    """Only the characters that leave a mark."""
    drawn = _SELECTORS.sub("", tidy(text))
    return "".join(c for c in drawn if unicodedata.category(c) not in _INKLESS)


def is_blank(text: str) -> bool:
    """Accents with nothing to sit on count as blank."""
    return all(unicodedata.category(c).startswith("M") for c in ink(text))
