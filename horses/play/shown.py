"""What the page that sent a form was showing, so that no old page acts on what it never showed.

A page names each fact that its form rests on with the `showing` macro, and the action asks
`tx.shown` whether that still holds. A script may leave any of them out.
"""

import zlib
from collections.abc import Callable, Mapping
from typing import Literal, get_args

from horses.engine.text.money import read_count

# Each is the name of a hidden field. docs/users/routes.md says which form has which.
Fact = Literal[
    "basis",
    "debt_cents",
    "held",
    "link",
    "price_cents",
    "price_list",
    "purse_cents",
    "rate",
    "restore",
    "run",
    "seen",
    "shown",
    "slip",
    "stamp",
    "told",
    "was",
    "watching",
    "who",
]
# With these a blank says that the page showed nothing. With any other it doesn't say.
_MAY_BE_BLANK = ("seen", "stamp", "told", "was")
_NUMBERS = ("debt_cents", "price_cents", "purse_cents", "rate")


def stamp(*facts: object) -> str:
    """Stands for plain data that is too long to send back."""
    return f"{zlib.crc32(repr(facts).encode()):08x}"


class Shown(dict[Fact, str]):
    @classmethod
    def among(cls, fields: Mapping[str, str]) -> "Shown":
        sent = ((fact, fields[fact]) for fact in get_args(Fact) if fact in fields)
        return cls(
            (fact, str(read_count(text, fact)) if fact in _NUMBERS else text)
            for fact, text in sent
            if text or fact in _MAY_BE_BLANK
        )

    def differs(self, fact: Fact, now: object, key: Callable[[str], str] = str) -> bool:
        return fact in self and key(self[fact]) != key(str(now))
