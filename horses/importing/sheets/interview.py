"""What the host is asked about a sheet, and told."""

import hashlib
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import NamedTuple, TypeVar

from horses.engine.refusal import Refusal
from horses.engine.text.names import likeness

T = TypeVar("T")

MOST_QUESTIONS = 100
_ROWS_NAMED = 12


class Question(NamedTuple):
    """With no `options` the answer is typed, and `fault` says what was wrong with it."""

    key: str
    text: str
    options: Sequence[str]
    answer: str
    is_open: bool
    fault: str = ""


class Note(NamedTuple):
    where: str
    why: str


class Unanswered(Exception):
    """Nothing more can be read until it is."""


def rows_named(rows: Iterable[str]) -> str:
    """`Row 4`, or `Rows 4–6 and 9`."""
    runs: list[list[str]] = []
    for at in dict.fromkeys(rows):
        if runs and runs[-1][-1].isdecimal() and at == str(int(runs[-1][-1]) + 1):
            runs[-1].append(at)
        else:
            runs.append([at])
    named = [run[0] if len(run) == 1 else f"{run[0]}–{run[-1]}" for run in runs[:_ROWS_NAMED]]
    if more := sum(map(len, runs[_ROWS_NAMED:])):
        named.append(f"{more:,} more")
    return ("Row " if sum(map(len, runs)) == 1 else "Rows ") + listed(named)


def listed(words: Sequence[str]) -> str:
    return " and ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))


class Interview:
    """A sheet is read afresh with each set of answers, and a question is known by its words.

    So an answer never passes to another question, when an earlier answer changes what is asked.
    """

    def __init__(self, answers: Mapping[str, str]) -> None:
        self._answers = answers
        self._asked: dict[str, Question] = {}
        self._rows_by_reason: dict[str, list[str]] = {}
        self._notes: list[Note] = []

    @property
    def questions(self) -> list[Question]:
        return list(self._asked.values())

    @property
    def is_open(self) -> bool:
        return any(question.is_open for question in self._asked.values())

    @property
    def notes(self) -> list[Note]:
        by_row = [Note(rows_named(rows), why) for why, rows in self._rows_by_reason.items()]
        return self._notes + by_row

    def note(self, where: str, why: str) -> None:
        self._notes.append(Note(where, why))

    def note_row(self, at: str, why: str) -> None:
        self._rows_by_reason.setdefault(why, []).append(at)

    def choose(self, text: str, options: Mapping[str, T], *, has_default: bool = False) -> T:
        """The first option stands in until there is an answer."""
        key, labels = self._key(text), list(options)
        answer = self._answers.get(key, "")
        if answer not in options:
            answer = labels[0] if has_default else ""
        self._asked[key] = Question(key, text, labels, answer, is_open=not answer)
        return options[answer or labels[0]]

    def is_same_person(self, was: str, now: str) -> bool:
        """Of a name on the card, and the one that the sheet has in its place."""
        if not (was and now) or likeness(was) == likeness(now):
            return likeness(was) == likeness(now)
        question = f"The card has “{was}” where the sheet has “{now}”."
        return self.choose(question, {"It is the same person": True, "It is somebody else": False})

    def insist(self, text: str, options: Mapping[str, T]) -> T:
        chosen = self.choose(text, options)
        if self._asked[self._key(text)].is_open:
            raise Unanswered
        return chosen

    def have_typed(self, text: str, suggestion: str, read: Callable[[str], T]) -> T:
        """`read` must accept a blank, which stands in until there is an answer."""
        key = self._key(text)
        question = Question(key, text, (), self._answers.get(key, suggestion), is_open=True)
        try:
            value = read(self._answers.get(key, ""))
            self._asked[key] = question._replace(is_open=key not in self._answers)
        except Refusal as refusal:
            value, self._asked[key] = read(""), question._replace(fault=str(refusal))
        return value

    def _key(self, text: str) -> str:
        key = "answer-" + hashlib.sha256(text.encode()).hexdigest()[:10]
        if len(self._asked) >= MOST_QUESTIONS and key not in self._asked:
            raise Refusal(
                f"That sheet raises more than {MOST_QUESTIONS} questions. "
                "Check that each heading is above the right column."
            )
        return key
