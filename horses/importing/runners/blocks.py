"""Finds where each runner's lines begin and end, by trying which way makes them look most alike."""

import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise
from statistics import mode

from horses.engine.night.tv.field import FEWEST_RUNNERS
from horses.importing.interview import Interview, first_of
from horses.importing.people import likeness_to_people
from horses.importing.runners.lines import Line
from horses.importing.runners.pieces import Kind

# A block may name a horse, its jockey, its trainer and its owner.
_NAMES_IN_A_BLOCK = range(1, 5)


def _look(line: Line) -> tuple[bool, ...]:
    starts_with_its_name = line.pieces[0].kind in (Kind.WORDS, Kind.HORSE)
    return starts_with_its_name, bool(line.number), len(line.pieces) > 1, line.name.isupper()


class Blocks:
    """Lines are known by their indexes. `_gaps` has those above each one that has a name in it."""

    def __init__(self, lines: list[Line], interview: Interview) -> None:
        self._lines = lines
        self._named = [n for n, line in enumerate(lines) if line.name]
        self._gaps = {n: range(above + 1, n) for above, n in pairwise([-1, *self._named])}
        self._looks = [
            (_look(lines[n]), n + 1 == following) for n, following in pairwise([*self._named, 0])
        ]
        starts = self._numbered()
        self.is_numbered = bool(starts)
        starts = starts or self._unnumbered(interview)
        self.top, *self._blocks = (lines[a:b] for a, b in pairwise([0, *starts, len(lines)]))

    def _evenness(self, firsts: Sequence[int], names: int) -> float:
        """How much of the list is in blocks that look alike, if their horses are on these lines."""
        cuts = [*(bisect_left(self._named, n) for n in firsts), len(self._named)]
        blocks = Counter(tuple(self._looks[a:b]) for a, b in pairwise(cuts))
        usual = max((count * len(block) for block, count in blocks.items()), default=0)
        return usual / max(1, len(self._named)) - names / 10

    def _numbered(self) -> list[int]:
        """The lines of the runners' numbers, if they have any, with their names or above them."""
        alone = [n for n, line in enumerate(self._lines) if line.number and not line.name]
        are_under = len(alone) == len(self._named) and all(map(int.__lt__, self._named, alone))
        ways: list[tuple[float, list[int]]] = [(0.3, [])]  # to beat, for it to have numbers
        for names in _NAMES_IN_A_BLOCK:
            for are_above in [False] if are_under else [False, True]:
                starts = self._starts(names, are_above)
                numbers = sorted(self._lines[n].number for n in starts.values())
                steps = [b - a for a, b in pairwise(numbers)]
                is_a_run = steps.count(1) > len(steps) / 2 and 0 not in steps
                # Ages and draws aren't a run, and one number to a line is the usual thing.
                bonus = is_a_run * (1 if names == 1 and not are_above else 0.6)
                if len(starts) > min(2, len(self._named) / 2) and steps.count(0) <= len(steps) / 3:
                    ways.append((self._evenness(list(starts), names) + bonus, [*starts.values()]))
        return max(ways, key=lambda way: way[0])[1]

    def _starts(self, names: int, are_above: bool) -> dict[int, int]:
        """By the line of each horse's name, that of its number."""
        starts: dict[int, int] = {}
        waited, lead, last = names, 0, 0
        for n, gap in self._gaps.items():
            numbers = {
                k: self._lines[k] for k in (gap if are_above else [n]) if self._lines[k].number
            }
            if numbers and waited >= names:
                # Of several, one may be the age of the horse above, or this one's draw.
                is_next = [k for k, line in numbers.items() if line.text == str(last + 1)]
                start = min(is_next or numbers, key=lambda k: abs(n - k - lead) if starts else k)
                lead, last = lead if starts else n - start, numbers[start].number
                starts[n], waited = start, 0
            waited += 1
        return starts

    def _unnumbered(self, interview: Interview) -> list[int]:
        """The line under a horse may be its jockey, or the next horse."""
        lines, named = self._lines, self._named
        ways = [
            (named[titles::names], names)
            for names in _NAMES_IN_A_BLOCK[1:]
            for titles in range(names)
            if len(named[titles::names]) >= FEWEST_RUNNERS
        ]
        firsts, names = max([(named, 1), *ways], key=lambda way: self._evenness(*way))
        is_doubtful = names > 1 and self._contrast(firsts) < 0.2
        if names == 1 and mode([len(lines[n].pieces) for n in named] or [0]) == 1:
            likeliest = max((firsts for firsts, _ in ways), key=self._contrast, default=named)
            is_doubtful = self._contrast(likeliest) > 0.5
            firsts = likeliest if is_doubtful else named
        if is_doubtful:
            under = lines[named[named.index(firsts[0]) + 1]].name
            question = f"Is “{under}” about the horse above it, or is it the next horse?"
            firsts = interview.choose(question, {self._told(way): way for way in (firsts, named)})
        # Figures that stand right above the first name stand above each.
        gap = self._gaps[firsts[0]] if firsts else ()
        above = [n for n in gap if re.fullmatch(r"\S*\d\S*", lines[n].text)]
        lead = firsts[0] - above[0] if above else 0
        return [max(n - lead, self._gaps[n].start) for n in firsts]

    def _told(self, firsts: Sequence[int]) -> str:
        return f"{len(firsts)} horses: {first_of(self._lines[n].name for n in firsts)}"

    def _contrast(self, firsts: Sequence[int]) -> float:
        """How much more like people's the other names are than those on these lines."""
        others = [self._lines[n].name for n in self._named if n > firsts[0] and n not in firsts]
        if sum(" " not in name for name in others) > len(others) // 8:
            return 0
        horses = [self._lines[n].name for n in firsts]
        return likeness_to_people(others) - likeness_to_people(horses)

    def __iter__(self) -> Iterator[tuple[list[Line], bool]]:
        """Each runner's lines, and apart from those, any that are no part of a runner."""
        yield from (([line], False) for line in self.top if line.text)
        names = [sum(bool(line.name) for line in block) for block in self._blocks]
        numbers = [sum(bool(line.number) for line in block) for block in self._blocks]
        is_brief, are_lines = (self.is_numbered and mode(each) == 1 for each in (names, numbers))
        for first, *others in self._blocks:
            lines, is_runner = [first], True
            for line, following in pairwise([*others, Line("", "", [])]):
                # “NR” in place of a number is not about the horse above.
                is_out = re.match(r"(?:n/?r|scr)\b", line.text, re.I) and (
                    line.name or following.name
                )
                is_wordless = bool(are_lines and first.name and line.number and line.pieces[1:])
                if any(each.name for each in lines) and (
                    is_out or is_wordless or (is_brief and line.name)
                ):
                    yield lines, is_runner
                    lines, is_runner = [], is_wordless
                lines.append(line)
            yield lines, is_runner
