"""Finds a sweepstake's entries in a pasted list of names."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from horses.engine.night.tv.sweep.game import MOST_ENTRIES
from horses.engine.refusal import Refusal
from horses.engine.text import names
from horses.importing import lists
from horses.importing.lists import Change, Row, column_headed

FIELD = "names"

_NAME_HEADINGS = ("(?:full |first )?names?", "who|guests?|entrants?|players?")
_COUNT_HEADING = "(?:(?:no\\.?|number) of )?(?:entries|tickets|horses|goes)|qty|quantity|how many"
_ENTRIES = "(?: (?:entry|entries|tickets?|horses?|goes))"
_COUNTED = (
    re.compile(r"(?P<name>.+?)(?: [x*]| ?×|,|:| [-–=]) ?(?P<count>\d{1,9})" + f"{_ENTRIES}?", re.I),
    re.compile(rf"(?P<name>.+?) ?\(x? ?(?P<count>\d{{1,9}}){_ENTRIES}?\)", re.I),
    re.compile(rf"(?P<name>.+?) (?P<count>\d{{1,9}})(?:x|{_ENTRIES})", re.I),
    re.compile(r"(?P<count>\d{1,9}) ?[x×] (?P<name>.+)", re.I),
)
_PAID = re.compile(r"(?<=\S)(?: [-–]|,| ?\() ?((?:un|not )?paid|owes)\)?$", re.I)


class Entries(NamedTuple):
    """`holders` has a name for each entry. One person's entries are together."""

    holders: tuple[str, ...]
    changes: dict[Change, list[str]]


def read_entries(pasted: str) -> Entries:
    rows = _with_counts_joined(lists.rows_of(pasted, _NAME_HEADINGS, FIELD))
    reading = lists.read("\n".join(map("\t".join, rows)), _NAME_HEADINGS, FIELD, of_people=True)
    lines = [line.name for line in reading.lines if line.name]
    counts: Counter[str] = Counter()
    spellings: dict[str, str] = {}
    for text in (text for line in lines for text in _across(line, is_alone=len(lines) == 1)):
        if paid := _PAID.search(text):
            reading.note(Change.PAYMENT, paid[1])
        name, count = _counted(_PAID.sub("", text))
        if not count:
            reading.note(Change.NONE_BOUGHT, text)
        counts[spellings.setdefault(names.likeness(name), name)] += count
    if (total := counts.total()) > MOST_ENTRIES:
        raise Refusal(f"That is {total:,} entries. A sweepstake takes {MOST_ENTRIES}.", FIELD)
    return Entries(tuple(counts.elements()), reading.changes)


def write_entries(holders: Sequence[str]) -> str:
    """As `read_entries` reads them."""
    counts = Counter(holders).items()
    return "\n".join(name if _counted(name) == (name, n) else f"{name} x{n}" for name, n in counts)


def _with_counts_joined(rows: list[Row]) -> list[Row]:
    """A column is taken for counts if its heading says so, or if it has only names beside it."""
    top = next((row for row in rows if any(row)), [])
    name, count = column_headed(top, _NAME_HEADINGS), column_headed(top, [_COUNT_HEADING])
    if name is None and all(len(row) <= 2 for row in rows):
        name, count = 0, 1
    if name is None or count is None:
        return rows
    for row in rows:
        if max(name, count) < len(row) and row[name] and row[count].isdecimal():
            row[name], row[count] = f"{row[name]} x{row[count]}", ""
    return rows


def _across(line: str, is_alone: bool) -> list[str]:
    """In a list of lines, “Smith, Ann” is one person."""
    pieces = [piece for piece in re.split(r"[,;](?! ?\d+(?:$|[,;]))", line) if piece.strip()]
    return pieces if is_alone or len(pieces) > 2 else [line]


def _counted(text: str) -> tuple[str, int]:
    text = " ".join(names.clean(text, FIELD, names.LONGEST_PHRASE).split())
    found = next(filter(None, (pattern.fullmatch(text) for pattern in _COUNTED)), None)
    name, count = (found["name"], int(found["count"])) if found else (text, 1)
    return names.clean(name, FIELD), count
