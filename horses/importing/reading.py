"""Takes sheets through a grid, and the host's corrections to it, to what they were brought for."""

import csv
import io
from collections.abc import Callable, Container, Iterable, Mapping, Sequence
from typing import Generic, NamedTuple, TypeVar

from horses.engine.refusal import Refusal
from horses.engine.text.lettering import is_blank
from horses.importing import cells, contents, corrections
from horses.importing.grid import Grid, Row
from horses.importing.headings import NAMES, RUNNERS, Purpose, Role
from horses.importing.interview import Interview, Question, Unanswered, first_of, rows_named
from horses.importing.sheet import EXTENT, Sheet, sheet_in, worth_reading
from horses.importing.tables import tabled

T = TypeVar("T")


class Sent(NamedTuple):
    """The sheets that are `worth_reading`, and the form that has the answers and corrections."""

    purpose: Purpose
    sheets: Sequence[Sheet]
    form: Mapping[str, str]


class Reading(NamedTuple, Generic[T]):
    """It has a `result` once enough is known, which is only a guess until it `is_ready`.

    `shown` has the names of the fields in its questions and its grid.
    """

    purpose: Purpose
    grid: Grid | None = None
    result: T | None = None
    questions: Sequence[Question] = ()
    notes: Sequence[tuple[str, str]] = ()
    objection: str = ""
    shown: Container[str] = ()

    @property
    def open_questions(self) -> list[Question]:
        return [question for question in self.questions if question.is_open]

    @property
    def is_begun(self) -> bool:
        return bool(self.grid or self.questions or self.objection)

    @property
    def is_ready(self) -> bool:
        return self.result is not None and not (self.objection or self.open_questions)

    def taken(self) -> T:
        """What is to be stored."""
        for question in self.open_questions:
            raise Refusal(
                f"Nothing is stored until you answer: {question.text}", self.purpose.field
            )
        if self.objection or self.result is None:
            raise Refusal(self.objection, self.purpose.field)
        return self.result


def read(
    sent: Sent,
    lay_out: Callable[[list[Row], Purpose, Interview], Grid],
    finish: Callable[[Grid, Interview], T],
) -> Reading[T]:
    purpose, interview = sent.purpose, Interview(sent.form, sent.purpose.field)
    grid, result = None, None
    try:
        if sent.sheets:
            rows = _rows(sent, interview)
            grid = _as_written(rows, purpose) or lay_out(rows, purpose, interview)
            corrections.apply(grid, purpose, interview)
            contents.fill_in(grid, purpose, interview)
            if not all(sheet.is_unicode for sheet in sent.sheets):
                contents.point_at_accents(grid, interview)
        result = finish(grid or Grid([], []), interview)
    except Unanswered:
        pass
    except Refusal as refusal:
        interview.objection = str(refusal)
    asked = list(interview.asked.values())
    return Reading(
        purpose, grid, result, asked, interview.notes, interview.objection, interview.shown
    )


def pasted(purpose: Purpose, text: str) -> list[Sheet]:
    return worth_reading([sheet_in(text, purpose)], purpose) if not is_blank(text) else []


def written(
    purpose: Purpose,
    reader: Callable[[Sent], Reading[T]],
    stored: T,
    lines: Iterable[str],
    table: Iterable[Iterable[object]],
) -> str:
    """What is stored, for its box: as `lines` if they read back just so, or else as a table."""
    text = "\n".join(lines)
    again = reader(Sent(purpose, pasted(purpose, text), {}))
    if again.is_ready and again.result == stored:
        return text
    file = io.StringIO()
    writer = csv.writer(file, delimiter=";", quoting=csv.QUOTE_NONNUMERIC, lineterminator="\n")
    writer.writerows([purpose.roles, *table])
    return file.getvalue()


def _as_written(rows: list[Row], purpose: Purpose) -> Grid | None:
    """Nothing, unless it is `written`'s table. That has a heading for every role."""
    if purpose not in (RUNNERS, NAMES) or not rows or rows[0].texts != list(purpose.roles):
        return None
    for row in rows:
        row.exact.update(purpose.roles)
    return tabled(rows, purpose)


def _rows(sent: Sent, interview: Interview) -> list[Row]:
    options = {sheet.name: [sheet] for sheet in sent.sheets if not sheet.is_too_large}
    for sheet in sent.sheets:
        if sheet.is_too_large:
            interview.note(f"Sheet {cells.quoted(sheet.name)}", f"Too large to read: {EXTENT}.")
    if len(options) > 1 and Role.RACE in sent.purpose.roles:
        tops = {name: _top(each, sent.purpose) for name, (each,) in options.items()}
        alike = [options[name][0] for name in options if tops[name] == [*tops.values()][-1]]
        if len(alike) > 1:
            span = f"from {alike[0].name} to {alike[-1].name}"
            options[f"All {len(alike)} {span}, as a race each"] = alike
    chosen, *others = options.values()
    if others:
        chosen = interview.insist("Which of these is to be read?", options)
    rows = []
    for number, sheet in enumerate(chosen, 1):
        own = [
            Row(str(at), {place: cell for place, cell in enumerate(line) if cell})
            for at, line in enumerate(sheet.rows, 1)
        ]
        for index, row in enumerate(own):
            row.merged = sheet.merged.get(index, ())
        if len(chosen) > 1:
            label = sheet.name if cells.announces_a_race(sheet.name) else f"Race {number}"
            rows.append(Row(f"1 of {sheet.name}", {0: label}))
            for row in own:
                row.at += f" of {sheet.name}"
        hidden = [own[index] for index in sheet.hidden if index < len(own) and own[index].cells]
        if hidden:
            which = f"{rows_named(row.at for row in hidden)}, hidden in the sheet"
            shown = first_of(" ".join(row.texts) for row in hidden)
            hidden = interview.choose(f"{which}: {shown}", {"Leave out": hidden, "Read too": []})
        rows += [row for row in own if row not in hidden]
    return rows


def _top(sheet: Sheet, purpose: Purpose) -> list[str]:
    count, top = purpose.heading_row(sheet.rows)
    return sheet.rows[top] if count else []
