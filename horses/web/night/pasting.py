"""A form's paste or file, which its page carries from one preview to the next."""

import hashlib
from collections.abc import Callable
from typing import Generic, NamedTuple, TypeVar

import msgspec
from flask import current_app, g, request
from itsdangerous import BadData, URLSafeSerializer
from msgspec.structs import replace

from horses.engine.refusal import Refusal
from horses.engine.text.lettering import tidy
from horses.importing.headings import RUNNERS, Purpose
from horses.importing.reading import Reading, Sent, pasted
from horses.importing.sheet import Sheet
from horses.play.shown import stamp
from horses.web.common import uploads
from horses.web.common.form_state import FormState

T = TypeVar("T")

_PASTED = "What is pasted"


class Pasting(NamedTuple, Generic[T]):
    """`carried` is for the form to send back, since a browser won't send a file twice."""

    reading: Reading[T]
    carried: str = ""

    @classmethod
    def of(
        cls, purpose: Purpose, form: FormState, reader: Callable[[Sent], Reading[T]]
    ) -> "Pasting[T]":
        try:
            sent, carried = sent_for(purpose, form)
        except Refusal as refusal:
            carried = form.value(purpose.carried_field)
            return cls(Reading(purpose, objection=str(refusal)), carried)
        return cls(reader(sent), carried)

    def taken(self) -> T:
        """What is to be stored. A file may come with no preview, so nobody has seen its accents."""
        purpose, grid = self.reading.purpose, self.reading.grid
        if request.files.get(purpose.file_field) and grid and any(r.to_check for r in grid.rows):
            raise Refusal(
                "Nothing is stored yet. Check the accents, and press again.", purpose.field
            )
        if purpose is RUNNERS and not self.reading.is_begun:
            raise Refusal(
                "Paste the runners, with a number and a name on each line.", purpose.field
            )
        return self.reading.taken()


def is_sent(purpose: Purpose) -> bool:
    typed = (
        request.form.get(field, "").strip() for field in (purpose.field, purpose.carried_field)
    )
    return any(typed) or bool(request.files.get(purpose.file_field))


def _carrier() -> URLSafeSerializer:
    """It is signed, since only the reader's process can hold a sheet to its limits."""
    signing = {"digest_method": hashlib.sha256}
    return URLSafeSerializer(current_app.config["SECRET_KEY"], "sheets", signer_kwargs=signing)


def sent_for(purpose: Purpose, form: FormState) -> tuple[Sent, str]:
    """With what is to be carried. A list stays in its box, but a card's cells are too many."""
    text, carried = form.value(purpose.field), form.value(purpose.carried_field)
    sheets = _uploaded(purpose) if form.typed is not None else []
    if carried and not sheets and form.value(f"{purpose.file_field}_away") != stamp(carried):
        try:
            sheets = msgspec.convert(_carrier().loads(carried), list[Sheet])
        except (BadData, msgspec.ValidationError):
            raise Refusal("That preview can't be used. Paste or upload the sheet again.") from None
    if text.strip() and not purpose.is_list:
        sheets = [*sheets, *(replace(each, name=_PASTED) for each in uploads.read(text, purpose))]
    carried = _carrier().dumps(msgspec.to_builtins(sheets)) if sheets else ""
    if purpose.is_list:
        sheets = [*sheets, *(replace(each, name=_PASTED) for each in pasted(purpose, text))]
    # A tick comes after a hidden field that stands for its absence.
    fields = dict(form.typed.items(multi=True)) if form.typed else {}
    return Sent(purpose, sheets, fields), carried


def _uploaded(purpose: Purpose) -> list[Sheet]:
    """It is read once, though a refused form's page asks again."""
    read: dict[str, list[Sheet] | Refusal] = g.setdefault("uploads", {})
    if (file := request.files.get(purpose.file_field)) and purpose.name not in read:
        name = " ".join(tidy(file.filename or "").split())[:60]
        try:
            sheets = uploads.read(file.read(), purpose)
            read[purpose.name] = [replace(each, name=each.name or name) for each in sheets]
        except Refusal as refusal:
            read[purpose.name] = refusal
    if isinstance(found := read.get(purpose.name, []), Refusal):
        raise found
    return found
