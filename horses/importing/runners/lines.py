"""Gives each runner a line of its own, and quiets the lines that can't name one."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, pairwise
from statistics import mode

from horses.engine.night.tv.field import FEWEST_RUNNERS
from horses.importing.grid import Row
from horses.importing.headings import RUNNERS
from horses.importing.interview import Interview, first_of
from horses.importing.lists import CHAT_STAMP, split_marks
from horses.importing.people import is_a_sentence, is_personal, share_personal
from horses.importing.runners.pieces import LABEL, Kind, Piece, pieces_of
from horses.importing.sheet import check_list

_NUMBERS = Kind.NUMBER, Kind.BRACKETED, Kind.POST
# These can start a name, so they need a colon or a tab after them.
_LABEL = re.compile(
    rf"(?<!\S)(?!(?:horse|name|no\.?|number|post|runner)(?: |$))"
    rf"(?=(?-i:[A-Z])[\w:])({LABEL}):?(?:\s|$)",
    re.I,
)


@dataclass(eq=False)
class Line:
    at: str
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

    def has(self, kind: Kind) -> bool:
        return any(piece.kind is kind for piece in self.pieces)

    def with_name(self, name: str) -> "Line":
        """In place of all the names that it has."""
        rest = [piece for piece in self.pieces if piece.kind is not Kind.WORDS]
        rest.insert(self.pieces[0].kind is not Kind.WORDS, Piece(Kind.WORDS, name, is_joined=True))
        return Line(self.at, name, rest)


def headings_in(text: str) -> list[str]:
    """Nothing, unless that is what the line is."""
    words = re.findall(r"[\w#']+", text.replace("M/L", "ML"))
    known = list(filter(RUNNERS.words_of, words))
    return known if len(known) > 0.6 * len(words) and not re.search(r"\d|: ", text) else []


def lines_of(rows: Sequence[Row], interview: Interview) -> list[Line]:
    texts = _unmarked([CHAT_STAMP.sub("", "\t".join(row.texts)) for row in rows])
    found = list(
        _from_forecasts(_with_labels(list(zip((row.at for row in rows), texts, strict=True))))
    )
    check_list(0, len(found))
    lines = [Line(at, text, pieces_of(text)) for at, text in found]
    _quieten(lines)
    lines = _at_one_price(_parted_at_numbers(lines), interview)
    check_list(0, len(lines))
    return lines


def _unmarked(texts: list[str]) -> list[str]:
    """Without a list's letters, and with a space in `1Tin Kettle`."""
    joined = re.compile(r"^\d\d?(?=[A-Z][a-zA-Z'’ ]{3})")
    if sum(bool(joined.match(text)) for text in texts) >= FEWEST_RUNNERS:
        return [joined.sub(r"\g<0> ", text) for text in texts]
    marks = split_marks(texts)
    are_lettered = (
        sum(each.mark[:2].strip("(.)").isalpha() for each in marks) > sum(map(bool, texts)) / 2
    )
    return [each.rest for each in marks] if are_lettered else texts


def _quieten(lines: Sequence[Line]) -> None:
    """Headings, comments, labelled details and a site's buttons have words, but name no horse."""
    seen = Counter(line.name for line in lines)
    headings = [len(headings_in(line.text)) for line in lines]
    for n, line in enumerate(lines):
        start = re.split(r"[,;:(|\t–—]| - ", line.text)[0]
        is_heading = headings[n] and (n < 2 or sum(headings[n - 1 : n + 2]) > 1)
        is_clutter = seen[line.name] > 2 and not is_personal(line.name)
        if line.number or line.has(Kind.HORSE):
            continue
        if is_a_sentence(start) and re.search(r"( \S+){4}|[.!?]$", line.text):
            line.pieces = [Piece(Kind.OTHER, line.text)]
        elif is_heading or is_clutter or re.match(rf"(?:{LABEL}) ?:", line.text, re.I):
            line.pieces = [
                Piece(Kind.OTHER, p.text) if p.kind is Kind.WORDS else p for p in line.pieces
            ]


def _with_labels(texts: list[tuple[str, str]]) -> list[tuple[str, str]]:
    """A label that keeps coming back needs no colon, and may have a line to itself."""
    seen = Counter(word for _, text in texts for word in _LABEL.findall(text))
    joined: list[tuple[str, str]] = []
    for at, text in texts:
        alone = _LABEL.fullmatch(joined[-1][1].strip()) if joined else None
        if alone and seen[alone[1]] > 2 and not _LABEL.match(text):
            at, text = joined[-1][0], joined.pop()[1] + text
        joined.append((at, _LABEL.sub(lambda m: f"{m[1]}: " if seen[m[1]] > 2 else m[0], text)))
    return joined


def _from_forecasts(texts: list[tuple[str, str]]) -> Iterator[tuple[str, str]]:
    """A forecast has them all on one line, or on few."""
    are_few = sum(bool(text) for _, text in texts) < FEWEST_RUNNERS
    are_numbered = sum(bool(re.match(r"\W*\d\d?\W?\s+\w", text)) for _, text in texts) > 2
    for at, text in texts:
        listed = re.sub(r"^[^\d:,]{3,40}: ", "", text)
        separator = next((each for each in ";·•|,\t" if listed.count(each) > 1), ",")
        parts = re.split(rf"[{separator}](?![^(]*\))|(?<=[\d)]) and ", listed)
        kinds = ({piece.kind for piece in pieces_of(part)} for part in parts[:8] if parts[2:])
        priced = sum(each >= {Kind.ODDS, Kind.WORDS} for each in kinds)
        is_a_list = not are_numbered and (priced > 2 or (are_few and len(parts) >= FEWEST_RUNNERS))
        yield from ((at, part.strip()) for part in (parts if is_a_list else [text]))


def _at_one_price(lines: list[Line], interview: Interview) -> list[Line]:
    """Horses may share a price, and so a line."""
    priced = [line for line in lines if line.name and line.has(Kind.ODDS) and not line.number]
    usual = mode([line.pieces[0].kind for line in priced] or [None])
    sharing = {}
    for line in (line for line in priced if line.pieces[0].kind is usual):
        words = "/".join(piece.text for piece in line.pieces if piece.kind is Kind.WORDS)
        if (names := re.split("/| & | and " if usual is Kind.ODDS else "/", words))[1:]:
            sharing[line] = names
    if not 0 < len(sharing) < len(priced) or share_personal(n[1] for n in sharing.values()) > 0.6:
        return lines
    options = {f"Horses: {first_of(chain(*sharing.values()), 4)}": sharing, "Only one horse": {}}
    sharing = interview.choose(f"What is in row {next(iter(sharing)).at}?", options)
    return [
        new
        for line in lines
        for new in [line.with_name(name) for name in sharing.get(line, ())] or [line]
    ]


def _parted_at_numbers(lines: list[Line]) -> list[Line]:
    """As in two columns on a page, if the numbers then count off the field."""
    parted = []
    for line in lines:
        kinds = [piece.kind for piece in line.pieces if line.number and line.name]
        cuts = [n for n, pair in enumerate(pairwise(kinds)) if pair == (Kind.NUMBER, Kind.WORDS)]
        cuts = [n for n in cuts if Kind.WORDS in kinds[:n]]
        parted += [
            Line(line.at, line.text, line.pieces[a:b]) for a, b in pairwise([0, *cuts, None])
        ]
    numbers = sorted(line.number for line in parted if line.number and line.name)
    return parted if numbers == list(range(1, len(numbers) + 1)) else lines
