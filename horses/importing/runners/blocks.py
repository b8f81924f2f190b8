"""Finds where each runner's lines begin and end, by trying which way makes them look most alike."""

import re
from collections import Counter
from collections.abc import Iterable
from functools import partial
from itertools import dropwhile, pairwise, product
from statistics import mode

from horses.engine.night.tv.field import FEWEST_RUNNERS
from horses.importing.interview import Interview, first_of
from horses.importing.people import likeness_to_people
from horses.importing.runners.lines import Line, cut, up_to_each
from horses.importing.runners.pieces import Kind, texts_of

# Each line that has a name in it, with the lines between it and the name above.
Named = dict[Line, list[Line]]

FORM = re.compile(r"\d[\w-]{3,}")
_NR = re.compile(r"(?:n/?r|scr)\b", re.I)
# A block may name a horse, its jockey, its trainer and its owner.
_NAMES_IN_A_BLOCK = range(1, 5)


def find_blocks(lines: list[Line], interview: Interview) -> tuple[list[list[Line]], bool]:
    """Each runner's lines, and whether the runners are numbered."""
    named = {line: above for *above, line in up_to_each(lines, lambda line: line.name)}
    numbered = _numbered(named, lines)
    blocks = cut(lines, numbered or _unnumbered(named, interview))[1:]
    strays = _strays(blocks) if numbered else set()
    return [cut(block, strays)[0] for block in blocks], bool(numbered)


def _evenness(named: Named, horses: Iterable[Line]) -> float:
    """How much of the list is in blocks that look alike. The fewer names in each, the better."""
    blocks = cut(list(named), set(horses))[1:]
    looks = Counter(tuple(_look(line, named[line]) for line in block) for block in blocks)
    return max((len(look) * (n / len(named) - 0.1) for look, n in looks.items()), default=0)


def _look(line: Line, above: list[Line]) -> tuple[bool, ...]:
    is_name_first, has_more = line.pieces[0].kind in (Kind.WORDS, Kind.HORSE), len(line.pieces) > 1
    return is_name_first, has_more, bool(line.number), line.name.isupper(), bool(above)


def _numbered(named: Named, lines: list[Line]) -> set[Line]:
    """The lines of the runners' numbers, if they have any, with their names or above them."""
    alone = [line for line in lines if line.number and not line.name]
    are_under = len(alone) == len(named) and all(map(lambda a, b: a.at < b.at, named, alone))
    ways = [(0.3, set[Line]())]  # to beat, for it to have numbers
    for names, are_above in product(_NAMES_IN_A_BLOCK, [False] if are_under else [False, True]):
        starts = _numbers_of(named, names, are_above)
        steps = [b - a for a, b in pairwise(sorted(line.number for line in starts.values()))]
        is_a_run = steps.count(1) > len(steps) / 2 and 0 not in steps
        # Ages and draws aren't a run, and one number to a line is the usual thing.
        bonus = is_a_run * (1 if names == 1 and not are_above else 0.6)
        if len(starts) > min(2, len(named) / 2) and steps.count(0) <= len(steps) / 3:
            ways.append((_evenness(named, starts) + bonus, set(starts.values())))
    return max(ways, key=lambda way: way[0])[1]


def _numbers_of(named: Named, names: int, are_above: bool) -> dict[Line, Line]:
    """By the line of each horse's name, that of its number."""
    starts: dict[Line, Line] = {}
    waited, lead, last = names, 0, 0
    for line, above in named.items():
        numbers = [each for each in (above if are_above else [line]) if each.number]
        if numbers and waited >= names:
            # Of several, one may be the age of the horse above, or this one's draw.
            numbers = [each for each in numbers if each.text == str(last + 1)] or numbers
            lead = lead or line.at - numbers[0].at
            starts[line] = min(numbers, key=lambda each: abs(line.at - each.at - lead))
            waited, last = 0, starts[line].number
        waited += 1
    return starts


def _unnumbered(named: Named, interview: Interview) -> set[Line]:
    """The line under a horse may be its jockey, or the next horse."""
    every = list(named)
    ways = [every[top::names] for names in _NAMES_IN_A_BLOCK[1:] for top in range(names)]
    ways = [every, *(way for way in ways if len(way) >= FEWEST_RUNNERS)]
    horses = max(ways, key=partial(_evenness, named))
    is_doubtful = horses is not every and _contrast(every, horses) < 0.2
    sure = sum(line.is_priced or bool(texts_of(line.pieces, Kind.JOCKEY)) for line in every)
    if horses is every and ways[1:] and sure < 0.7 * len(every):
        likeliest = max(ways[1:], key=partial(_contrast, every))
        is_doubtful = _contrast(every, likeliest) > 0.5
        horses = likeliest if is_doubtful else every
    if is_doubtful:
        under = every[every.index(horses[0]) + 1].name
        question = f"Is “{under}” about the horse above it, or is it the next horse?"
        options = {f"{len(w)} horses: {first_of(h.name for h in w)}": w for w in (horses, every)}
        horses = interview.choose(question, options)
    # If the first horse has its form above it, so has each.
    forms = {line: each for line in horses for each in named[line] if FORM.fullmatch(each.text)}
    return {forms.get(line, line) if horses[0] in forms else line for line in horses}


def _contrast(every: list[Line], horses: list[Line]) -> float:
    """How much more like people's the other names are than those on these lines."""
    others = [line.name for block in cut(every, set(horses))[1:] for line in block[1:]]
    if sum(" " not in name for name in others) > len(others) // 8:
        return 0
    return likeness_to_people(others) - likeness_to_people([line.name for line in horses])


def _strays(blocks: list[list[Line]]) -> set[Line]:
    """A block ends at a second name or number, if most have one, or at “NR” before a name."""
    names = mode(sum(bool(line.name) for line in block) for block in blocks)
    numbers = mode(sum(bool(line.number) for line in block) for block in blocks)
    strays: set[Line] = set()
    for block in blocks:
        under = list(dropwhile(lambda line: not line.name, block))[1:]
        strays |= {line for line in under if names == 1 and line.name}
        strays |= {line for line in under if numbers == 1 and line.number and line.pieces[1:]}
        pairs = pairwise(under + under[-1:])
        strays |= {a for a, b in pairs if _NR.match(a.text) and (a.name or b.name)}
    return strays
