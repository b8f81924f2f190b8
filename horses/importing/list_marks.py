"""The bullets, numbers and race labels that come in front of the names in a list."""

import re
from collections.abc import Sequence
from typing import NamedTuple

# Word's own bullets are in the private use area.
_BULLET = "[•◦▪▫■□●○◆◇‣\u2043∙❖➢➣➤►▸☐\uf020-\uf0ff]"
# These could start a name, so they need a space after them.
_DASH = "[-–—*·+>→✓✔☑✅]\ufe0f?"
_ROMAN = ("i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix", "x", "xi", "xii")
_LETTER = "[ivx]{2,4}|[a-z]"

_RACE = re.compile(r"race ?(?:no\.? ?|#)?(\d{1,3})(?:$| ?[.):](?!\d)| ?[-–—]\s|\t)", re.I)
_SURE = re.compile(
    rf"""
      {_BULLET} | {_DASH} (?: \s | $ )
    | [(\[]? (?P<count> \d{{1,4}} ) \ ? (?: [.):\]] (?! \d ) | \ufe0f? \u20e3 )
    | \(? (?: {_LETTER} ) \)
    | (?: (?: {_LETTER} ) \. | \# \d{{1,4}} | (?-i: [o§Øü] ) ) \t
    """,
    re.I | re.VERBOSE,
)
# As in "7 - Up" and "#1 Fan": a mark if it counts the lines off, or if every line has one.
_LIKELY = re.compile(r"(?=#\d+\s|\d+ ?[-–—]\s)#?(?P<count>\d{1,4})(?: ?[-–—])?\s")
# As in "7 Up" and "J. Smith": a mark only if it counts the lines off.
_POSSIBLE = re.compile(rf"(?P<count>\d{{1,4}}(?=\s)|(?:{_LETTER})(?=\.\s))\.?\s", re.I)
_INITIAL = re.compile(r"[A-Z]\. ")


class Marked(NamedTuple):
    mark: str
    rest: str
    number: int | None = None
    race: int | None = None


def race_named(cell: str) -> int | None:
    """3 for `Race 3`, and None for anything but a race's label."""
    label = _RACE.fullmatch(cell)
    return int(label[1]) if label else None


def is_mark(cell: str) -> bool:
    """Whether this is one, given that a tab follows it."""
    return bool(_SURE.fullmatch(cell) or _SURE.fullmatch(cell + "\t"))


def split(lines: Sequence[str], of_people: bool = False) -> list[Marked]:
    """Each line's mark and the rest. It takes the whole list to tell some marks from names."""
    found = {
        index: _SURE.match(line) or _LIKELY.match(line) or _POSSIBLE.match(line)
        for index, line in enumerate(lines)
        if line and not _RACE.match(line) and not (of_people and _INITIAL.match(line))
    }
    counted = _counted_off({index: mark["count"] for index, mark in found.items() if mark})
    all_marked = all(mark and mark.re is not _POSSIBLE for mark in found.values())
    for index, mark in found.items():
        if mark and mark.re is not _SURE and index not in counted:
            is_like_the_rest = all_marked and (len(found) > 1 or mark["count"] == "1")
            found[index] = mark if is_like_the_rest else None
    return [_split(line, found.get(index)) for index, line in enumerate(lines)]


def _counted_off(counts: dict[int, str | None]) -> set[int]:
    """The lines that are in a run of two or more from 1, a or i."""
    runs: list[list[int]] = []
    for index, count in counts.items():
        if runs and _is_nth(count, len(runs[-1]) + 1):
            runs[-1].append(index)
        elif _is_nth(count, 1):
            runs.append([index])
    return {index for run in runs if len(run) > 1 for index in run}


def _is_nth(count: str | None, n: int) -> bool:
    spellings = [str(n), chr(ord("a") + n - 1), *_ROMAN[n - 1 : n]]
    return count is not None and count.lower().lstrip("0") in spellings


def _split(line: str, mark: re.Match[str] | None) -> Marked:
    rest = line[mark.end() :].strip() if mark else line
    if label := _RACE.match(rest):
        return Marked(
            line[: len(line) - len(rest)], rest[label.end() :].strip(), race=int(label[1])
        )
    if mark is None:
        return Marked("", line)
    count = mark["count"] or ""
    return Marked(mark[0], rest, int(count) if count.isdecimal() else None)
