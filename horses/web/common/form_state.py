"""What a page's forms should hold when it is shown: what was typed, and why it was refused."""

from collections.abc import Iterable
from typing import NamedTuple

from werkzeug.datastructures import MultiDict


class FormState(NamedTuple):
    """`typed` is None for a fresh form. `fault` is the field that its refusal is about, if any."""

    name: str
    typed: MultiDict[str, str] | None = None
    refusal: str = ""
    fault: str = ""

    def value(self, field: str, default: object = "") -> str:
        return str(default) if self.typed is None else self.typed.get(field, str(default))

    def values(self, field: str, default: Iterable[object] = ()) -> list[str]:
        return list(map(str, default)) if self.typed is None else self.typed.getlist(field)

    def refusal_of(self, field: str) -> str:
        return self.refusal if self.fault == field else ""


class Forms(NamedTuple):
    """All of a page's forms. They are fresh, except for the one that was just refused."""

    refused: FormState | None = None

    def named(self, name: str) -> FormState:
        return self.refused if self.refused and self.refused.name == name else FormState(name)


FRESH = Forms()
