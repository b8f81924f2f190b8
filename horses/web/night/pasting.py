"""A form's paste or file, which its page carries from one preview to the next."""

import hashlib
from collections.abc import Callable, Mapping
from typing import Generic, NamedTuple, TypeVar

import msgspec
from flask import current_app, g, request
from itsdangerous import BadData, URLSafeSerializer
from msgspec.structs import replace

from horses.engine.refusal import Refusal
from horses.engine.text.lettering import tidy
from horses.importing.headings import RUNNERS, Purpose
from horses.importing.interview import changes_in, first_of
from horses.importing.reading import Reading, Sent, pasted
from horses.importing.sheet import Sheet
from horses.play.shown import stamp
from horses.web.common import forms, uploads
from horses.web.common.form_state import FormState

T = TypeVar("T")


class Pasting(NamedTuple, Generic[T]):
    """A browser won't send a file twice, so its form sends back what is `carried` of its `source`.

    It also sends back any corrections that were `made` to what is no longer shown.
    """

    reading: Reading[T]
    carried: str
    source: str
    made: Mapping[str, str]

    @classmethod
    def of(
        cls, purpose: Purpose, form: FormState, reader: Callable[[Sent], Reading[T]]
    ) -> "Pasting[T]":
        # A tick comes after a hidden field that stands for its absence.
        fields = dict(form.typed.items(multi=True)) if form.typed else {}
        carried, fault = _uploaded(purpose) if form.typed else ([], "")
        try:
            carried = carried or _carried(purpose, form)
            text, typed = form.value(purpose.field), list[Sheet]()
            if text.strip():
                typed = pasted(purpose, text) if purpose.is_list else uploads.read(text, purpose)
            sheets = [*carried, *(replace(each, name="What is pasted") for each in typed)]
            # A list stays in its box, but a card's cells are too many.
            carried = carried if purpose.is_list else sheets
            reading = reader(Sent(purpose, sheets, fields))
        except Refusal as refusal:
            reading = Reading(purpose, objection=str(refusal))
        reading = reading._replace(objection=fault or reading.objection)
        changes = changes_in(fields, purpose.field).items()
        made = {name: value for name, value in changes if name not in reading.shown}
        packed = _carrier().dumps(msgspec.to_builtins(carried)) if carried else ""
        return cls(reading, packed, first_of(each.name for each in carried), made)

    def taken(self) -> T:
        """What is to be stored. A file may come with no preview, so nobody has seen its accents."""
        purpose, grid, result = self.reading.purpose, self.reading.grid, self.reading.taken()
        if request.files.get(purpose.file_field) and grid and any(r.to_check for r in grid.rows):
            raise Refusal(
                "Nothing is stored yet. Check the accents, and press again.", purpose.field
            )
        if purpose is RUNNERS and not grid:
            raise Refusal(
                "Paste the runners, with a number and a name on each line.", purpose.field
            )
        return result


def is_sent(purpose: Purpose) -> bool:
    is_typed = (forms.field(purpose.field) + forms.field(purpose.carried_field)).strip()
    return bool(is_typed or request.files.get(purpose.file_field))


def _carrier() -> URLSafeSerializer:
    """It is signed, since only the reader's process can hold a sheet to its limits."""
    signing = {"digest_method": hashlib.sha256}
    return URLSafeSerializer(current_app.config["SECRET_KEY"], "sheets", signer_kwargs=signing)


def _carried(purpose: Purpose, form: FormState) -> list[Sheet]:
    packed = form.value(purpose.carried_field)
    if not packed or form.value(f"{purpose.file_field}_away") == stamp(packed):
        return []
    try:
        return msgspec.convert(_carrier().loads(packed), list[Sheet], str_keys=True)
    except (BadData, msgspec.ValidationError):
        raise Refusal("That preview can't be used. Paste or upload the sheet again.") from None


def _uploaded(purpose: Purpose) -> tuple[list[Sheet], str]:
    """Its sheets, or else its fault. It is read once, though a refused form's page asks again."""
    read: dict[str, tuple[list[Sheet], str]] = g.setdefault("uploads", {})
    if (file := request.files.get(purpose.file_field)) and purpose.name not in read:
        name = first_of([tidy(file.filename or "")])
        try:
            sheets = uploads.read(file.read(), purpose)
            read[purpose.name] = sheets if sheets[1:] else [replace(sheets[0], name=name)], ""
        except Refusal as refusal:
            read[purpose.name] = [], f"{name}: {refusal}"
    return read.get(purpose.name, ([], ""))
