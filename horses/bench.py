"""Times a full round of the Cut with each kind of field (see docs/contributors/bench.md)."""

import hashlib
import itertools
import statistics
import time
from collections.abc import Callable
from dataclasses import dataclass, field

from horses.engine.draw import Draw
from horses.engine.solo import cut
from horses.engine.solo.cut_field import FIELDS, FieldType


@dataclass(slots=True)
class Timings:
    round_ns: list[int] = field(default_factory=list)
    field_ns: list[int] = field(default_factory=list)


@dataclass(frozen=True, slots=True)
class Bench:
    odds: int
    rounds: int
    ended_early: int
    timings: dict[str, Timings]


def _time_round(
    seed: bytes, odds: int, field_type: FieldType, clock_ns: Callable[[], int]
) -> tuple[int, int] | None:
    """The whole round and its work on the field; None unless it ends with one horse."""
    accepted = clock_ns()
    lots = cut.draw_lots(Draw("cut", seed, ""), odds)
    drawn = clock_ns()
    *_, last = cut.run_round(lots, field_type)
    ended = clock_ns()
    return (ended - accepted, ended - drawn) if len(last) == 1 else None


def measure(rounds: int, odds: int, clock_ns: Callable[[], int] = time.perf_counter_ns) -> Bench:
    timings = {name: Timings() for name in FIELDS}
    names = list(FIELDS)
    for tried in itertools.count(1):
        seed = hashlib.sha256(str(tried).encode()).digest()
        # Whichever goes second finds warm caches, so they take turns.
        names.reverse()
        for name in names:
            if times := _time_round(seed, odds, FIELDS[name], clock_ns):
                timings[name].round_ns.append(times[0])
                timings[name].field_ns.append(times[1])
        if len(timings[names[0]].round_ns) == rounds:
            break
    return Bench(odds, rounds, tried - rounds, timings)


def _spread(times_ns: list[int]) -> str:
    low, median, high = (ns / 1000 for ns in statistics.quantiles(times_ns, method="inclusive"))
    return f"{median:,.0f} µs ({low:,.0f}–{high:,.0f})"


def report(bench: Bench) -> str:
    linked, array = bench.timings["linked"], bench.timings["array"]
    whole = statistics.median(linked.round_ns) / statistics.median(array.round_ns)
    work = statistics.median(linked.field_ns) / statistics.median(array.field_ns)
    rows = [
        ("", "whole round", "work on the field"),
        ("linked list", _spread(linked.round_ns), _spread(linked.field_ns)),
        ("array", _spread(array.round_ns), _spread(array.field_ns)),
        ("linked / array", f"{whole:.2f} ×", f"{work:.2f} ×"),
    ]
    return "\n".join(
        [
            f"The Cut at {bench.odds}:1: {bench.rounds:,} rounds that ended with one horse "
            f"({bench.ended_early:,} ended early and are left out).",
            "Both fields ran the same seeds. Median, with the spread of the middle half:",
            "",
            *(f"{name:<16}{whole:<28}{work}" for name, whole, work in rows),
        ]
    )
