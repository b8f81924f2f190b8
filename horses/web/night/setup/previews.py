"""What a pasted list would give, shown beside it before anything is stored."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from horses.engine.night.tv.field import Runner, check_runners, running
from horses.engine.refusal import Refusal
from horses.engine.text import names
from horses.importing import runners as listing
from horses.importing.lists import Change
from horses.web.common.form_state import FormState

_EXAMPLES = 6


class ChangeView(NamedTuple):
    where: str
    what: str
    examples: list[str]
    more: int


def changes_in(where: str, changes: Mapping[Change, list[str]]) -> list[ChangeView]:
    views = []
    for change, texts in changes.items():
        distinct = list(dict.fromkeys(texts))
        examples = [_shortened(text) for text in distinct[:_EXAMPLES]]
        views.append(ChangeView(where, change, examples, len(distinct) - len(examples)))
    return views


def _shortened(text: str) -> str:
    return text if len(text) <= names.LONGEST_NAME else f"{text[: names.LONGEST_NAME]}…"


def objection_to(form: FormState, refusal: Refusal) -> str:
    """Nothing, if the form already says it."""
    return "" if str(refusal) == form.refusal else str(refusal)


class RunnersPreview(NamedTuple):
    """It has the runners even beside an objection to them, which they may help to explain."""

    runners: Sequence[Runner] = ()
    running: int = 0
    changes: Sequence[ChangeView] = ()
    objection: str = ""

    @classmethod
    def of(cls, form: FormState) -> "RunnersPreview":
        preview, pasted = cls(), form.value(listing.FIELD)
        try:
            if pasted.strip():
                runners, changes = listing.find_runners(pasted)
                preview = cls(runners, len(running(runners)), changes_in("", changes))
                check_runners(runners, listing.FIELD)
        except Refusal as refusal:
            return preview._replace(objection=objection_to(form, refusal))
        return preview
