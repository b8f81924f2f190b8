"""Finds a sweepstake's entries in a list of names."""

import re
from collections import Counter
from collections.abc import Sequence

from horses.engine.night.tv.sweep.game import MOST_ENTRIES
from horses.engine.refusal import Refusal
from horses.engine.text import names
from horses.importing import cells, lists
from horses.importing.contents import clean_names, read_cells
from horses.importing.grid import Column, Grid, Row
from horses.importing.headings import NAMES, Purpose, Role, key_of
from horses.importing.interview import Interview, first_of, rows_named
from horses.importing.people import is_a_sentence, is_personal
from horses.importing.reading import Reading, Sent, read, written

_HOW_MANY = rf"(?:\d{{1,9}}(?:[.,]0+)?(?![.,/:–-]?\d)|\b(?:{cells.COUNTS})\b)"
_GOES = r"(?:entry|entries|tickets?|horses?|goe?s?|shares?|picks?)\b"
_SERIALS = r"\d{1,9}(?: ?(?:[-–,&]|and|to) ?#?\d{1,9})*"
_TICKETS = rf"(?:tickets? ?(?:no\.?s? ?|numbers? |#)?|#|no\. ?){_SERIALS}"
_COUNT = rf"[x×*] ?{_HOW_MANY}|{_HOW_MANY}(?: ?[x×@](?!\w)| {_GOES})|{_TICKETS}"
_REMARK = (
    r"(?:(?:un|not |has )?paid|pd|owes|to pay|will pay)\b|[£$€]\d|[✓✔✅❌]|<?\S{1,64}@\w|\d\d?:\d\d"
)
_COUNTED = [
    re.compile(pattern, re.I)
    for pattern in (
        rf"(?P<count>{_HOW_MANY} ?(?:[x×]|{_GOES}))(?: for| -|:)? (?P<name>.+)",
        rf"(?P<name>.+?)(?:[ ,:(=–-]{{1,6}}|(?=×))(?P<count>{_COUNT})",
        rf"(?P<name>.+?)(?:,|(?<!\d):| ?[(=]| [-–]) ?"
        rf"(?P<count>{_HOW_MANY}(?!, ?\d)|{_SERIALS})(?![\w:])",
    )
]
_IN_A_CELL = re.compile(rf"[x×*]? ?({_HOW_MANY})(?:\D*|\W+(?:[(@]|{_GOES}|{_REMARK}).*)", re.I)
_COUNT_OR_TICKET = Role.ENTRIES, Role.TICKETS
_BARE = re.compile(r"(?P<before>\d\d? )?(?P<name>\D+)(?(before)| \d\d?(?:[.,]0+)?)")
_NUMBERED_THING = re.compile(r"table|team|year|class|room|flat|guest|player|ward|unit", re.I)
_REPLY = re.compile(r"^(?:i|yes)\b|\b(?:me|please|pls|us)\b", re.I)
_BEFORE_A_REMARK = re.compile(rf"(?<=\S)(?:[ ,:(–-]{{1,6}}(?={_REMARK})|(?=[✓✔✅❌]))", re.I)


def read_entries(sent: Sent) -> Reading[tuple[str, ...]]:
    """A name for each entry. One person's entries are together."""
    return read(sent, _lay_out, _holders)


def write_entries(holders: Sequence[str]) -> str:
    counts = Counter(holders).items()
    lines = (name if count == 1 else f"{name} x{count}" for name, count in counts)
    table = ((name, "", count) for name, count in counts)
    return written(NAMES, read_entries, tuple(holders), lines, table)


def _lay_out(rows: list[Row], purpose: Purpose, interview: Interview) -> Grid:
    is_table = purpose.heading_row(row.texts for row in rows)[0] > 1
    grid, name = lists.lay_out(rows if is_table else _one_to_a_row(rows, interview), purpose)
    if not grid.under(grid.of(Role.ENTRIES)):
        _find_counts(grid, name)
    for column in grid.columns if grid.under(grid.of(Role.ENTRIES)) else ():
        column.maybe = () if column.maybe == _COUNT_OR_TICKET else column.maybe
    counts, remarks = grid.ensure(Role.ENTRIES), grid.add("Remark")
    plain = [row for row in grid.body if not (row[counts] or cells.is_total(row[name]))]
    for row in plain:
        _take_apart(row, name, counts, remarks)
    if counts.is_made and _may_be_serials(grid.under(counts)):
        counts.heading, counts.role, counts.maybe = "The list", None, _COUNT_OR_TICKET
    _ask_about_bare_numbers([row for row in plain if not row[counts]], name, counts, interview)
    if not is_table:
        sure = (r.texts[1:] or is_personal(r[name]) or cells.is_total(r[name]) for r in grid.body)
        lists.doubt_titles(grid, name, [bool(each) or None for each in sure])
    return grid


def _one_to_a_row(rows: list[Row], interview: Interview) -> list[Row]:
    """Several may share a line. But in a list of lines, “Smith, Ann” is one person."""
    is_alone = sum(bool(row.cells) for row in rows) == 1
    people = {row: _people_in(row, is_alone) for row in rows}
    pairs = [row for row in rows if len(people[row]) == 2 and ";" not in row.texts[0]]
    count = 0
    for row in [row for row in pairs if " " in people[row][0] and not is_alone][:1]:
        first, both = first_of(people[row][:1]), first_of([", ".join(people[row])])
        options = {f"Two people: {first_of(people[row])}": 2, f"Only {first}": 1}
        count = interview.choose(f"Who is in row {row.at}?", options | {f"One person: {both}": 0})
    people |= {row: people[row][:count] for row in pairs if not is_alone}
    return [new for row in rows for new in [Row(row.at, {0: p}) for p in people[row]] or [row]]


def _people_in(row: Row, is_alone: bool) -> list[str]:
    """Nothing, unless there seem to be several."""
    if len(row.cells) != 1 or lists.CHAT_STAMP.match(text := row.texts[0]):
        are_whole = all(" " in cell and is_personal(cell) for cell in row.texts)
        return row.texts if are_whole and len(row.cells) > 1 else []
    no_name = rf" *(?:x? ?\d+(?![.)] \w| ?[x×] \w)|{_REMARK}|[js]n?r\b|$)|[^(]{{0,60}}\)"
    no_name += "| *(?-i:[a-z])" if text[0].isupper() and ";" not in text else ""
    found = re.split(
        rf"{';' if ';' in text[:-1] else ','}(?!{no_name})|(?<=[\d)]) and (?=[A-Z])",
        text,
        flags=re.I,
    )
    if len(found) > 2 or (is_alone and found[1:]):  # as in "So far: Ann, Bo and Cy."
        found[0] = re.sub(r"^[^\d:]+: (?=\D)", "", found[0])
        found[-1:] = re.sub(r"(?<=[a-z]{2})\.$", "", found[-1]).rsplit(" and ", 1)
    found = [part.strip() for part in found if part.strip()]
    return found if found[1:] else []


def _find_counts(grid: Grid, name: Column) -> None:
    """Among the columns that their headings don't account for."""
    is_a_count = re.compile(rf"{_IN_A_CELL.pattern}|{_TICKETS}|{_SERIALS}", re.I).fullmatch
    for column in grid.columns:
        is_unknown = not (column.role or column.is_made or NAMES.words_of(column.heading))
        if (is_unknown or Role.ENTRIES in column.maybe) and grid.is_mostly(column, is_a_count):
            top = grid.body[0]
            if not (grid.is_headed or is_a_count(top[column])) and cells.is_worded(top[column]):
                top.skipped = "The headings."
            found = grid.under(column)
            is_beside = column.place == name.place + 1 and not (column.heading or top.skipped)
            is_likely = is_beside or (not is_unknown and key_of(column.heading).endswith("s"))
            if is_likely and not (
                grid.of(Role.ENTRIES) or _may_be_serials(found, 4 if is_beside else 10)
            ):
                column.role = Role.ENTRIES
            is_a_tally = column.place < name.place and found == cells.counting(len(found))
            column.maybe = () if is_a_tally else _COUNT_OR_TICKET


def _may_be_serials(found: Sequence[str], most: int = 4) -> bool:
    """Or sums of money. Counts soon repeat, and somebody's is no more than `most`."""
    if any(re.fullmatch(_COUNT, cell, re.I) or cells.is_worded(cell) for cell in found):
        return False
    numbers = sorted(map(int, re.findall(r"(?<!\d[.,])\d{1,9}", " ".join(found))))
    if len(numbers) != len(found) or len(numbers) < 2:
        return len(numbers) > len(found)
    is_a_run = numbers == list(range(numbers[0], numbers[0] + len(numbers)))
    return numbers[0] > most or (is_a_run and (len(numbers) > 3 or numbers[0] > 4))


def _parted(text: str) -> tuple[str, str, str]:
    """The name, the count, and any remark."""
    name, count, rest = text, "", ""
    if found := next(filter(None, (each.match(text) for each in _COUNTED)), None):
        name, count, rest = found["name"], found["count"], text[found.end() :]
    name, *remark = _BEFORE_A_REMARK.split(name, maxsplit=1)
    if whose := re.fullmatch(rf"\)? ?(\((?!(?i:{_REMARK}|cash))[A-Z][^()]*\))", rest):
        name, rest = f"{name} {whose[1]}", ""  # which Ann, as in "Ann x2 (Sales)"
    return name, count, " ".join([*remark, rest]).strip(" (),.–-")


def _take_apart(row: Row, name: Column, counts: Column, remarks: Column) -> None:
    """A line that may be no entry is marked as such."""
    text = row[name].removeprefix("@")
    sender = next(filter(None, (lists.CHAT_STAMP.match(f"{cell} ") for cell in row.texts)), None)
    if sender and (_REPLY.search(text) or re.search(r"^\W*(?:x?\d|in\b)", text, re.I)):
        number = re.search(rf"(?<![£$€\d]){_HOW_MANY}", text, re.I)
        row[name], row[counts], row[remarks] = sender[1], number[0] if number else "", text
        row.skipped, row.is_doubtful = "Only a message.", True
        return
    row[name], row[counts], row[remarks] = who, count, remark = _parted(text)
    is_prose = is_a_sentence(who) and who.count(" ") > 1 and not (is_personal(who) or count)
    is_a_reply = _REPLY.search(who) and " " in who and not who.istitle()
    if re.fullmatch(r".*:|[-=_*~ ]+", who) and not is_personal(who):
        row.skipped = "A heading."
    elif is_prose or is_a_reply or re.search(rf"\b[x×] ?\d|\d {_GOES}", remark):
        row.skipped, row.is_doubtful = "A remark.", True


def _ask_about_bare_numbers(
    rows: Sequence[Row], name: Column, counts: Column, interview: Interview
) -> None:
    """“Ann 2” may have two entries, unless there is another Ann."""
    stems = {row: found["name"] for row in rows if (found := _BARE.fullmatch(row[name]))}
    seen = Counter([*stems.values(), *(row[name] for row in rows)])
    parted = {
        row: (stem, row[name].replace(stem, "").strip())
        for row, stem in stems.items()
        if seen[stem] == 1 and not _NUMBERED_THING.fullmatch(stem)
    }
    if parted:
        options = {
            f"A count: {first_of(map(' ×'.join, parted.values()))}": parted,
            "A ticket's number, or something else": {r: (s, "") for r, (s, _) in parted.items()},
            f"Part of the name: {first_of(row[name] for row in parted)}": {},
        }
        for row, both in interview.choose("What is the number beside a name?", options).items():
            row[name], row[counts] = both


def _tickets(cell: str) -> int:
    """`7, 11-13` is four."""
    spans = re.findall(r"(\d{1,9})(?: ?(?:[-–]|to) ?#?(\d{1,9}))?", cell)
    return sum(abs(int(last or first) - int(first)) + 1 for first, last in spans)


def _count(cell: str) -> int | None:
    if re.fullmatch(_TICKETS, cell, re.I):
        return _tickets(cell)
    found = _IN_A_CELL.fullmatch(cell)
    if cell and not found:
        raise Refusal(f"{cells.quoted(cell)} is not a number of entries.")
    return cells.count_in(re.split("[.,]", found[1])[0]) if found else None


def _holders(grid: Grid, interview: Interview) -> tuple[str, ...]:
    rows = [row for row in grid.used if row.cells]
    clean_names(rows, Role.NAME, interview)
    given = read_cells(
        (row for row in rows if row.said[Role.NAME]), Role.ENTRIES, _count, interview
    )
    column, usual = grid.of(Role.ENTRIES), 1
    blank = [
        row.at
        for row, count in given.items()
        if count is None and not (row.said[Role.TICKETS] or row.exact >= {Role.ENTRIES})
    ]
    if column and column.heading and not column.is_made and 0 < len(blank) < len(given):
        question = f"{rows_named(blank)}: the count is blank. How many entries is that?"
        usual = interview.choose(question, {"One": 1, "None": 0})
    counts: Counter[str] = Counter()
    spellings: dict[str, str] = {}
    for row in rows:
        name, count = row.said[Role.NAME], given.get(row, 0)
        count = (_tickets(row.said[Role.TICKETS]) or usual) if count is None else count
        if count == 0:
            interview.note_row(row.at, "It has no entries." if name else "It has no name.")
        counts[spellings.setdefault(names.likeness(name), name)] += count
    if (total := counts.total()) > MOST_ENTRIES:
        raise Refusal(f"That is {total:,} entries. A sweepstake takes {MOST_ENTRIES}.")
    return tuple(counts.elements())
