"""Gives each runner a line of its own, and quiets the lines that can't name one."""

import re
from collections import Counter
from collections.abc import Callable, Container, Sequence
from dataclasses import dataclass
from itertools import pairwise, takewhile
from statistics import mode
from typing import TypeVar

from horses.engine.night.tv.field import FEWEST_RUNNERS
from horses.importing.grid import Row
from horses.importing.headings import RUNNERS
from horses.importing.interview import Interview, first_of
from horses.importing.lists import CHAT_STAMP, split_marks
from horses.importing.people import is_a_sentence, is_personal, share_personal
from horses.importing.runners.pieces import LABEL, Kind, Piece, pieces_of, texts_of
from horses.importing.sheet import check_list

T = TypeVar("T")

_NUMBERS = Kind.NUMBER, Kind.BRACKETED, Kind.POST
# These can start a name, so they need a colon or a tab after them.
_LABEL = re.compile(
    rf"(?<!\S)(?!(?:horse|name|no\.?|number|post|runner)(?: [^-–=]|$))"
    rf"(?=(?-i:[A-Z])[\w:])({LABEL})(?::| [-–=])?(?:\s|$)",
    re.I,
)
_NUMBER_RUN_ON = re.compile(r"^\d\d?(?=[A-Z][a-zA-Z'’ ]{3})")


@dataclass(eq=False)
class Line:
    at: int
    text: str
    pieces: list[Piece]

    @property
    def name(self) -> str:
        return next((piece.text for piece in self.pieces if piece.kind is Kind.WORDS), "")

    @property
    def number(self) -> int:
        """The one in front, or else 0."""
        is_numbered = self.pieces and self.pieces[0].kind in _NUMBERS
        return int(re.sub(r"\D", "", self.pieces[0].text)) if is_numbered else 0

    @property
    def is_priced(self) -> bool:
        return bool(self.name and texts_of(self.pieces, Kind.ODDS))


def cut(items: list[T], starts: Container[T]) -> list[list[T]]:
    """What is before the first start, and then from each start to the next."""
    places = [n for n, item in enumerate(items) if item in starts]
    return [items[a:b] for a, b in pairwise([0, *places, len(items)])]


def up_to_each(items: list[T], is_last: Callable[[T], object]) -> list[list[T]]:
    """Each item that `is_last`, with those between it and the one before."""
    ends = [n + 1 for n, item in enumerate(items) if is_last(item)]
    return [items[a:b] for a, b in pairwise([0, *ends])]


def headings_in(text: str) -> list[str]:
    """Nothing, unless that is what the line is."""
    words = re.findall(r"[\w#']+", text.replace("M/L", "ML"))
    known = list(filter(RUNNERS.words_of, words))
    return known if len(known) > 0.6 * len(words) and not re.search(r"\d|: ", text) else []


def lines_of(rows: Sequence[Row], interview: Interview) -> list[Line]:
    texts = _labelled(_unmarked([CHAT_STAMP.sub("", "\t".join(row.texts)) for row in rows]))
    lines = [Line(int(row.at), t, pieces_of(t)) for row, t in zip(rows, texts, strict=True)]
    _quieten(lines)
    parted = _side_by_side(lines) or _at_one_price(lines, interview)
    lines = [part for line in lines for part in parted.get(line, [line])]
    check_list(0, len(lines))
    return lines


def _unmarked(texts: list[str]) -> list[str]:
    """Without a list's letters, and with a space in `1Tin Kettle`."""
    if sum(bool(_NUMBER_RUN_ON.match(text)) for text in texts) >= FEWEST_RUNNERS:
        return [_NUMBER_RUN_ON.sub(r"\g<0> ", text) for text in texts]
    marks = split_marks(texts)
    lettered = sum(bool(each.mark) and not each.number for each in marks)
    return [each.rest for each in marks] if lettered > sum(map(bool, texts)) / 2 else texts


def _labelled(texts: list[str]) -> list[str]:
    """A label that keeps coming back needs no colon, and may stand above what it labels."""
    seen = Counter(word for text in texts for word in _LABEL.findall(text))
    for n, below in pairwise([n for n, text in enumerate(texts) if text]):
        alone = _LABEL.fullmatch(texts[n])
        if alone and seen[alone[1]] > 2 and not _LABEL.match(texts[below]):
            texts[n], texts[below] = f"{texts[n]} {texts[below]}", ""
    return [_LABEL.sub(lambda m: f"{m[1]}: " if seen[m[1]] > 2 else m[0], text) for text in texts]


def _quieten(lines: Sequence[Line]) -> None:
    """Headings, comments, labelled details and a site's buttons have words, but name no horse."""
    seen = Counter(line.name for line in lines)
    headings = [len(headings_in(line.text)) for line in lines]
    timed = [line for line in lines if re.match(r"\d+[.:]\d", line.text)]  # or else priced
    for n, line in enumerate(lines):
        is_heading = headings[n] and (n < 2 or sum(headings[n - 1 : n + 2]) > 1)
        is_heading = is_heading or (n < 3 and timed == [line])
        is_clutter = seen[line.name] > 2 and not is_personal(line.name)
        if line.number or texts_of(line.pieces, Kind.HORSE):
            continue
        if _is_a_comment(line):
            line.pieces = [Piece(Kind.OTHER, line.text)]
        elif is_heading or is_clutter or re.match(rf"(?:{LABEL}) ?:", line.text, re.I):
            for piece in line.pieces:
                piece.kind = Kind.OTHER if piece.kind is Kind.WORDS else piece.kind


def _is_a_comment(line: Line) -> bool:
    """It starts as a sentence does, and not with a name and its price."""
    start = [*line.pieces[:1], *takewhile(lambda piece: piece.is_joined, line.pieces[1:])]
    is_priced = start[1:] and start[1].kind is Kind.ODDS and start[0].text.istitle()
    is_long = re.search(r"( \S+){4}|[.!?]$", line.text)
    return bool(is_long and not is_priced and is_a_sentence(" ".join(texts_of(start, Kind.WORDS))))


def _apart(line: Line, text: str) -> list[Line]:
    """A line for each name in `text`, with the number or the price that is in front of it."""
    text = re.sub(r"^[^\d:,]{3,40}: (?!.*:)", "", text)  # a forecast's title
    pieces, starts = line.pieces if text == line.text else pieces_of(text), set()
    for *lead, name in up_to_each(pieces, lambda piece: piece.kind is Kind.WORDS)[1:]:
        if alike := [piece for piece in lead if piece.kind is pieces[0].kind]:
            starts.add(alike[-1])
        elif not line.number:  # a figure may start the name, as in “7 Wonders”
            starts.add(lead[-1] if name.is_joined and lead and not lead[-1].is_joined else name)
    return [Line(line.at, " ".join(p.text for p in each), each) for each in cut(pieces, starts)]


def _side_by_side(lines: list[Line]) -> dict[Line, list[Line]]:
    """The lines that plainly have several runners, as in two columns, or a betting forecast."""
    apart = {line: parts for line in lines if (parts := _apart(line, line.text))[1:]}
    are_few = sum(bool(line.text) for line in lines) < FEWEST_RUNNERS
    numbered = {line: apart.get(line, [line]) for line in lines if line.number and line.name}
    numbers = [part.number for parts in numbered.values() for part in parts]
    if len(numbers) > 2:
        are_counted = sorted(numbers) == list(range(1, len(numbers) + 1))
        return numbered if are_counted or (are_few and numbers == sorted(numbers)) else {}
    if are_few and any(len(parts) >= FEWEST_RUNNERS for parts in apart.values()):
        return apart
    prices = {line: sum(part.is_priced for part in parts) for line, parts in apart.items()}
    is_a_forecast = any(count > 2 and line.name for line, count in prices.items())
    return {line: apart[line] for line in apart if is_a_forecast and prices[line]}


def _at_one_price(lines: list[Line], interview: Interview) -> dict[Line, list[Line]]:
    """Some horses may share a price, and so a line. If the price is last, "and" is in a name."""
    priced = [line for line in lines if line.is_priced and not line.number]
    first, shared = mode([line.pieces[0].kind for line in priced] or [None]), {}
    for line in (line for line in priced if line.pieces[0].kind is first):
        text = re.sub(" & | and ", ", ", line.text) if first is Kind.ODDS else line.text
        if (parts := _apart(line, text))[1:]:
            shared[line] = parts
    are_jockeys = share_personal(parts[1].name for parts in shared.values()) > 0.6
    if len(shared) in (0, len(priced)) or are_jockeys:
        return {}
    horses = first_of((part.name for parts in shared.values() for part in parts), 4)
    options = {f"Horses: {horses}": shared, "Only one horse": {}}
    return interview.choose(f"What is in row {next(iter(shared)).at}?", options)
