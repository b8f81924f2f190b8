"""How each horse is ridden: its gap, in lengths, behind an even pace at each call of the race.

The calls are drawn from the post backwards, since the finishing order is already known.
"""

import itertools
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from horses.engine.draw import Draw

# A win by less than this many lengths goes to a photo.
CLOSE = 0.35
# No horse gains or loses more than this many lengths a second, from one call to the next.
_MOST_GAIN = 2.0
_LONGEST_LULL_SECONDS = 5
# A shorter race has no time to string out fully by halfway.
_ROOMY_SECONDS = 30

Gaps = dict[int, float]


class Call(NamedTuple):
    seconds: float
    gaps: Gaps


def _between(draw: Draw, low: float, high: float) -> float:
    return low + (high - low) * draw.below(1000) / 1000


def _string_out(draw: Draw, order: Sequence[int], lead: float, tail: float) -> Gaps:
    """`lead` back to the second and `tail` to the last, with the wider spaces at the back."""
    spaces = [_between(draw, 0.5, 1.7) ** 2 * (place + 2) for place in range(len(order) - 2)]
    behind = [lead + (tail - lead) * part / sum(spaces) for part in itertools.accumulate(spaces)]
    return dict(zip(order, [0, lead, *behind], strict=True))


def _from_the_front(gaps: Iterable[tuple[int, float]]) -> Gaps:
    found = dict(gaps)
    front = min(found.values())
    return {horse: gap - front for horse, gap in found.items()}


def _at_the_post(draw: Draw, order: Sequence[int], room: float) -> Gaps:
    is_close = draw.below(3) == 0
    margin = _between(draw, 0.03, 0.28) if is_close else 0.5 + 3.2 * _between(draw, 0, 1) ** 2.5
    third = 0.35 + 2.1 * _between(draw, 0, 1) ** 2
    placed = _string_out(draw, order[1:], third, _between(draw, 6.8, 8.8) + 6.5 * room - margin)
    return {order[0]: 0} | {horse: margin + gap for horse, gap in placed.items()}


def _at_halfway(draw: Draw, finish: Sequence[int], room: float) -> Gaps:
    """The winner makes the running in a third of races, and comes from last in a sixth."""
    winner, others = finish[0], [horse for horse in draw.shuffle(len(finish)) if horse != finish[0]]
    ridden = draw.below(6)
    place = 0 if ridden < 2 else len(others) if ridden == 2 else 1 + draw.below(len(others) - 1)
    others.insert(place, winner)
    tail = room * _between(draw, 0.8, 1.2) * (3.2 + 0.4 * len(finish))
    gaps = _string_out(draw, others, room * _between(draw, 0.3, 1.6), tail)
    if ridden == 2:  # even of those who are already dropping out
        gaps[winner] += 2.5 * (1 - room) + 0.4
    return gaps


def _in_their_styles(draw: Draw, styles: Sequence[int], room: float) -> Gaps:
    order = sorted(draw.shuffle(len(styles)), key=lambda horse: styles[horse - 1])
    tail = room * _between(draw, 1.1, 1.3) * (3.2 + 0.4 * len(order))
    return {horse: tail * place / len(order) for place, horse in enumerate(order)}


def _with_lulls_filled(draw: Draw, calls: Sequence[Call]) -> list[Call]:
    """A long race gets more calls, so that places are always changing."""
    filled = [calls[0]]
    for before, after in itertools.pairwise(calls):
        span = after.seconds - before.seconds
        steps = int(span // _LONGEST_LULL_SECONDS) + 1
        for part in (step / steps for step in range(1, steps)):
            gaps = _from_the_front(
                (horse, gap + (after.gaps[horse] - gap) * part + _between(draw, 0, 1.9))
                for horse, gap in before.gaps.items()
            )
            filled.append(Call(before.seconds + span * part, gaps))
        filled.append(after)
    return filled


def _within_reach(calls: Sequence[Call]) -> list[Call]:
    """Moves each horse to where it can get to its next call from, at a gallop."""
    reached = [calls[-1]]
    for call in reversed(calls[1:-1]):
        after = reached[-1]
        reach = _MOST_GAIN * (after.seconds - call.seconds)
        gaps = {
            horse: min(max(call.gaps[horse], gap - reach), gap + reach)
            for horse, gap in after.gaps.items()
        }
        reached.append(Call(call.seconds, gaps))
    return [calls[0], *reversed(reached)]


def ride(
    draw: Draw, order: Sequence[int], seconds: float, styles: Sequence[int] = ()
) -> list[Call]:
    """From the gate, where every gap is nothing, to the post, which is `seconds` away.

    `styles` may have a number for each horse: the lower it is, the further forward it races.
    """
    room = 0.55 + 0.45 * min(seconds / _ROOMY_SECONDS, 1)
    post = _at_the_post(draw, order, room)
    halfway = _in_their_styles(draw, styles, room) if styles else _at_halfway(draw, order, room)

    def blend(of_halfway: float, of_post: float, luck: float) -> Gaps:
        return _from_the_front(
            (h, of_halfway * halfway[h] + of_post * post[h] + _between(draw, 0, luck))
            for h in order
        )

    calls = [
        Call(0, dict.fromkeys(order, 0)),
        Call(0.2 * seconds, blend(0.45, 0, 1.4 * room)),
        Call(0.5 * seconds, halfway),
        Call(0.73 * seconds, blend(0.5, 0.2, 1.5 * room)),  # they bunch on the turn
        Call(0.9 * seconds, blend(0.2, 0.62, 1.9)),
        Call(seconds, post),
    ]
    return _within_reach(_with_lulls_filled(draw, calls))
