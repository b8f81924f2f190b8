"""Finds the runners in a list pasted from a newspaper or a racing site."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from horses.engine.night.tv.field import Runner, check_runners
from horses.engine.refusal import Refusal
from horses.engine.text import names
from horses.importing import list_marks, lists
from horses.importing.lists import Change, ListReading, Row, column_headed
from horses.importing.runner_particulars import Particulars, is_a_measure

FIELD = "runners"
LONGEST_LINE = 1000

_NUMBER_HEADINGS = (r"(?:horse |card )?(?:no\.?|number|#)|cloth|pgm|program|tab", "pp|post.*")
_JOCKEY_HEADING = "jockey(?: ?/ ?weight)?|rider"
_NUMBERED = re.compile(
    r"(?:[•◦▪●*–-]\s*)?(?:(?:no\.?|post|pp|horse) ?#?|[#(\[])?(\d{1,3})([a-cx]\b)?"
    r"(?:[.)\]:,;|](?!\d)|(?=[\s(])|$)\s*(.*)",
    re.I | re.S,
)
_NOT_RUNNING = re.compile(
    r"(?:(?:non[- ]?runner|nr|reserve|scratching|scratche|withdrawal)(?:s\b:?|:)"
    r"|also[- ]eligibles\b:?|(?:also[- ]eligible|scratched|withdrawn):)\s*(.*)",
    re.I | re.S,
)


class RunnerList(NamedTuple):
    runners: Sequence[Runner]
    changes: dict[Change, list[str]]


class _Line(NamedTuple):
    text: str
    number: int | None
    rest: str

    @classmethod
    def of(cls, text: str) -> "_Line":
        found = _NUMBERED.fullmatch(text)
        if not found or is_a_measure(found[3]):
            return cls(text, None, text)
        if found[2] and cls(text, None, found[3]).has_words:
            advice = "Give each horse a number of its own."
            raise Refusal(f"“{text[:40]}” is coupled with another horse. {advice}", FIELD)
        return cls(text, int(found[1]), found[3])

    @property
    def has_words(self) -> bool:
        particulars = Particulars()
        particulars.take_in(self.rest, self.number, ListReading())
        return bool(particulars.words)


def read_runners(pasted: str) -> RunnerList:
    """In number order, and checked. A non-runner or a reserve is there, as scratched."""
    if not pasted.strip():
        raise Refusal("Paste the runners, with a number and a name on each line.", FIELD)
    listing = find_runners(pasted)
    check_runners(listing.runners, FIELD)
    return listing


def write_runners(runners: Sequence[Runner]) -> str:
    """As `read_runners` reads them."""
    cells = (
        (str(r), r.jockey and f"J: {r.jockey}", "non-runner" * r.is_scratched) for r in runners
    )
    return "\n".join(" | ".join(filter(None, each)) for each in cells)


def find_runners(pasted: str) -> RunnerList:
    reading = ListReading()
    rows = [row for row in lists.rows_of(pasted, lists.HORSES, FIELD) if any(row)]
    if any(sum(map(len, row)) > LONGEST_LINE for row in rows):
        raise Refusal("A line of that is too long. Put each runner on a line of its own.", FIELD)
    lines = _numbered([_Line.of(text) for text in _in_plain_order(rows, reading)], reading)
    entries = _gathered(lines, reading)
    # One name that ends in an initial and a word is a horse's. Most of them are jockeys'.
    if 2 * sum(each.ends_in_a_jockey for _, each in entries) > len(entries):
        for _, each in entries:
            each.part_from_jockey()
    runners = [_runner(number, each, reading) for number, each in entries if each.words]
    return RunnerList(sorted(runners, key=lambda runner: runner.number), reading.changes)


def _in_plain_order(rows: Sequence[Row], reading: ListReading) -> Iterator[str]:
    """Under a row of headings, the number and the name are moved to the front."""
    top = next((at for at, row in enumerate(rows[:10]) if _is_heading(row, at)), None)
    if top is None or len(rows[top]) == 1:
        reading.note(Change.HEADING, *rows[top] if top is not None else ())
        yield from ("\t".join(row).strip() for row in rows[0 if top is None else top + 1 :])
        return
    reading.note(Change.HEADING, *(cell for row in rows[: top + 1] for cell in row))
    wanted = _NUMBER_HEADINGS, lists.HORSES, [_JOCKEY_HEADING]
    columns = [column_headed(rows[top], headings) for headings in wanted]
    for row in rows[top + 1 :]:
        cells = dict(enumerate(row))
        number, name, jockey = (cells.pop(at, "") if at is not None else "" for at in columns)
        number = re.sub(r"[.,]0+$", "", number)  # a spreadsheet's column with decimal places
        others = (f"({cell})" for cell in cells.values() if cell)
        yield "\t".join([number, name, f"J: {jockey}" if jockey else "", *others]).strip()


def _is_heading(row: Row, at: int) -> bool:
    is_numbered = any(cell.isdecimal() for cell in row)
    is_placed = len(row) > 1 or at == 0
    return is_placed and not is_numbered and column_headed(row, lists.HORSES) is not None


def _numbered(lines: Sequence[_Line], reading: ListReading) -> list[_Line]:
    """With a number on just those lines at which a runner begins."""
    named = [line.number is not None and line.has_words for line in lines]
    # Some sites give each runner several lines, of which the first has only its number.
    alone = [_heads_a_block(lines, at) for at in range(len(lines))]
    starts = max(named, alone, key=sum)
    if sum(starts) > 1:
        pairs = zip(lines, starts, strict=True)
        return [line if is_start else _Line(line.text, None, line.text) for line, is_start in pairs]
    numbered, count = [], 0
    for marked in list_marks.split([line.text for line in lines]):
        reading.note(Change.MARK, marked.mark)
        line = _Line(marked.rest, count + 1, marked.rest)
        is_runner = line.has_words and not _NOT_RUNNING.match(line.text) and line.text[-1] != ":"
        numbered.append(line if is_runner else line._replace(number=None))
        count += is_runner
    reading.note(Change.NUMBERED, *[line.text for line in numbered if line.number == 1])
    return numbered


def _heads_a_block(lines: Sequence[_Line], at: int) -> bool:
    if lines[at].number is None or lines[at].has_words:
        return False
    if at and lines[at - 1].text.isdecimal():  # its form, or its stall
        return False
    return any(line.number is None and line.has_words for line in lines[at + 1 : at + 4])


def _gathered(lines: Sequence[_Line], reading: ListReading) -> list[tuple[int, Particulars]]:
    entries: list[tuple[int, Particulars]] = []
    is_among_the_absent = is_block = False
    for line, following in zip(lines, [*lines[1:], None], strict=False):
        if absent := _NOT_RUNNING.fullmatch(line.text):
            is_among_the_absent = not absent[1]
            _mark_absent(absent[1], entries, reading)
        elif line.number is not None:
            entries.append((line.number, Particulars(is_out=is_among_the_absent)))
            entries[-1][1].take_in(line.rest, line.number, reading)
            is_block = not line.has_words
        elif not entries:
            reading.note(Change.HEADING, line.text)
        elif _is_about_the_last(line, following, is_block):
            entries[-1][1].take_in(line.text, entries[-1][0], reading)
        else:
            reading.note(Change.NUMBERLESS, line.text)
    return entries


def _is_about_the_last(line: _Line, following: _Line | None, is_block: bool) -> bool:
    """A non-runner may have “NR” in place of its number, which says nothing of the horse above."""
    particulars = Particulars()
    particulars.take_in(line.text, None, ListReading())
    heads_a_name = following is not None and following.number is None and following.has_words
    if re.match(r"(?:n/?r|scr)\b", line.text, re.I) and (particulars.words or heads_a_name):
        return False
    return is_block or not (particulars.words or (particulars.is_out and line.text[0].isdecimal()))


def _mark_absent(
    text: str, entries: Sequence[tuple[int, Particulars]], reading: ListReading
) -> None:
    for piece in filter(str.strip, re.split(r",|;|&| and ", text)):
        key, given = names.search_key(piece), _Line.of(piece.strip()).number
        found = [
            each
            for number, each in entries
            if number == given or (each.words and key == names.search_key(each.words[0]))
        ]
        for each in found:
            each.is_out = True
        if not found:
            reading.note(Change.DETAIL, piece)


def _runner(number: int, particulars: Particulars, reading: ListReading) -> Runner:
    name, *others = particulars.words
    jockey = particulars.jockey
    if not jockey and len(others) == 1:  # of two, either could be the trainer
        jockey = others.pop()
    if len(jockey) > names.LONGEST_NAME:
        others, jockey = [*others, jockey], ""
    reading.note(Change.DETAIL, *others)
    name, jockey = names.clean(name.strip('"“”'), FIELD), names.clean_if_any(jockey, FIELD)
    return Runner(number, name, jockey, particulars.is_out)
