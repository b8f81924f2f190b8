"""Works out the horse's keyframes from a few poses, and writes them to gallop.css.

    uv run python -m tools.gallop

Lengths are in the units of the horse's viewBox, angles in degrees clockwise, and times in strides.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from itertools import pairwise
from math import cos, radians, sin, tan, tau
from pathlib import Path

STYLESHEET = Path(__file__).parents[1] / "static/css/common/gallop.css"
HEADING = "/* Each joint of a horse through one stride. tools/gallop.py writes this file. */\n\n"
STEPS = 20
STILL = 0.45  # The moment that is held when nothing may move.
GROUND = 105
STANCE = 0.2
# Points are complex numbers, so that turning one is a multiplication.
CENTRE = 78 + 52j
HANDS = 113 + 29j

Pose = tuple[float, ...]
# Writes a value from its unit, its decimal places and what it is when standing.
Writer = Callable[..., str]
Joint = tuple[str, Callable[[Writer, float], str]]


def turned(point: complex, degrees: float, about: complex = 0) -> complex:
    return about + (point - about) * complex(cos(radians(degrees)), sin(radians(degrees)))


def wave(time: float, peak: float) -> float:
    return cos(tau * (time - peak))


def pitch(time: float) -> float:
    return 3.6 * wave(time, 0.62)


def drop(time: float) -> float:
    return 1.6 + 2.3 * wave(time, 0.4)


def carried(point: complex, time: float) -> complex:
    return turned(point, pitch(time), CENTRE) + drop(time) * 1j


def between(poses: dict[float, Pose], time: float) -> Pose:
    """A smooth loop through the poses: a Catmull-Rom spline."""
    loop = [(at + lap, pose) for lap in (-1, 0, 1) for at, pose in poses.items()]
    index = next(n for n, (a, b) in enumerate(pairwise(loop)) if a[0] <= time < b[0])
    (t0, p0), (t1, p1), (t2, p2), (t3, p3) = loop[index - 1 : index + 3]
    span = t2 - t1
    u = (time - t1) / span
    return tuple(
        b
        + (c - b) * u * u * (3 - 2 * u)
        + span * u * (1 - u) * ((c - a) / (t2 - t0) * (1 - u) - (d - b) / (t3 - t1) * u)
        for a, b, c, d in zip(p0, p1, p2, p3, strict=True)
    )


@dataclass(frozen=True)
class Leg:
    """A pose is the swing from upright, the bend of the knee or hock, the point of the toe, the
    slide of the shoulder, and the reach: a shoulder drops, and a thigh opens at the stifle."""

    name: str
    top: complex
    joint: complex
    apart: float  # The far leg's swing when standing, so that it shows.
    poses: dict[float, Pose]

    def sole(self, pose: Pose, time: float) -> float:
        """How far down the hoof's lowest corner is."""
        swing, bend, toe, slide, reach = pose
        depths = []
        for across in -1, 4.6:
            down = GROUND - self.joint.imag + across * tan(radians(toe))
            point = self.joint - self.top + turned(complex(across, down), bend)
            if self.name == "hind":
                point = turned(complex(point.real, point.imag * (1 + reach)), swing - pitch(time))
            else:
                point = turned(point, swing - pitch(time)) + complex(slide, reach)
            depths.append(carried(self.top + point, time).imag)
        return max(depths)

    def pose(self, time: float, lands: float) -> Pose:
        """On the ground the reach is whatever puts the hoof there; in the air, no more."""
        since = round(time - lands, 6) % 1
        *angles, reach = between(self.poses, since)
        at_none, at_one = (self.sole((*angles, tried), time) for tried in (0, 0.1))
        touching = 0.1 * (GROUND - at_none) / (at_one - at_none)
        if since <= STANCE or self.sole((*angles, reach), time) > GROUND:
            reach = touching
        return (*angles, reach)

    def upper(self, write: Writer, time: float, lands: float, standing: float) -> str:
        swing, _, _, slide, reach = self.pose(time, lands)
        turn = f"rotate({write(swing - pitch(time), 'deg', 0, standing)})"
        if self.name == "hind":
            return f"{turn} scaleY({write(1 + reach, '', 2, standing=1)})"
        return f"translate({write(slide, 'px')}, {write(reach, 'px')}) {turn}"

    def lower(self, write: Writer, time: float, lands: float) -> str:
        """A skew leaves the thin cannon as it is, and so does the work of a fetlock."""
        _, bend, toe, _, _ = self.pose(time, lands)
        return f"rotate({write(bend, 'deg', 0)}) skewY({write(toe, 'deg', 0)})"


FORE = Leg(
    "fore",
    103 + 59j,
    103 + 84j,
    6,
    {
        0.0: (-28, 0, 14, 5, 1),
        0.1: (2, -1, -6, -1, -4),
        0.2: (33, 2, -14, -7, 1),
        0.3: (40, 34, 8, -8, 0),
        0.42: (16, 84, 16, -5, 0),
        0.55: (-30, 112, 16, 0, 0),
        0.68: (-68, 94, 16, 4, -1),
        0.8: (-73, 42, 16, 6, -1),
        0.9: (-56, 5, 14, 6.5, 0),
    },
)
HIND = Leg(
    "hind",
    51 + 46j,
    44 + 80j,
    -7,
    {
        0.0: (-28, -8, 16, 0, 0),
        0.1: (-1, -9, 2, 0, -0.1),
        0.2: (24, 8, -12, 0, 0.04),
        0.3: (40, 15, 8, 0, 0.03),
        0.42: (39, -2, 16, 0, 0),
        0.55: (19, -40, 16, 0, -0.06),
        0.68: (-12, -62, 16, 0, -0.09),
        0.8: (-34, -54, 16, 0, -0.07),
        0.9: (-38, -30, 16, 0, -0.03),
    },
)
# The four beats, leading with the near fore. From 0.75 all four hooves are in the air.
FOOTFALLS = (HIND, "far", 0.0), (HIND, "near", 0.15), (FORE, "far", 0.35), (FORE, "near", 0.55)


def plain(value: float, unit: str, places: int = 1, standing: float = 0) -> str:
    """For a keyframe, where a variable would nearly double the cost of every frame."""
    return f"{round(value, places) + 0:g}{unit}"


def posed(value: float, unit: str, places: int = 1, standing: float = 0) -> str:
    """The value at a gallop, which --stride takes back to the one for standing."""
    change = f"var(--stride) * {round(value - standing, places) + 0:g}{unit}"
    return f"calc({standing:g}{unit} + {change})" if standing else f"calc({change})"


def body(write: Writer, time: float) -> str:
    return f"translateY({write(drop(time), 'px', 2)}) rotate({write(pitch(time), 'deg')})"


def neck(write: Writer, time: float) -> str:
    return f"rotate({write(-1 + 4.5 * wave(time, 0.56), 'deg', standing=-15)})"


def tail(write: Writer, time: float) -> str:
    lift = write(2 + 9 * wave(time, 0.8), "deg", standing=-68)
    return f"rotate({lift}) skewX({write(16 * wave(time, 0.05), 'deg', 0)})"


def jockey(write: Writer, time: float) -> str:
    """He undoes the pitch and most of the rise and fall. --drive adds a shove at each stride."""
    rise = 0.75 * (HANDS.imag + 1.6 - carried(HANDS, time).imag)
    shove = wave(time, 0.56)

    def driven(value: float, more: float, unit: str, standing: float = 0) -> str:
        return f"calc({write(value, unit, 1, standing)} + var(--drive) * {more:.1f}{unit})"

    along = driven(-0.8 * shove, 2 + 3.4 * shove, "px", -5)
    down = driven(rise, 1.8, "px", -2)
    turn = driven(-pitch(time), 2 * shove - 1, "deg", -13)
    lean = f"calc(var(--drive) * {-7 - 8 * shove:.1f}deg)"  # It keeps his boot in the iron.
    crouch = "calc(1 - var(--drive) / 9)"
    return f"translate({along}, {down}) rotate({turn}) skewX({lean}) scaleY({crouch})"


def joints() -> dict[str, Joint]:
    """By the name of its animation, each joint's selector and its transform at any time."""
    found: dict[str, Joint] = {
        part.__name__: (f".{part.__name__}", part) for part in (body, neck, tail, jockey)
    }
    for leg, side, lands in FOOTFALLS:
        selector = f".{leg.name}{'.far' if side == 'far' else ''}"
        standing = leg.apart if side == "far" else 0
        found[f"{side}-{leg.name}"] = selector, partial(leg.upper, lands=lands, standing=standing)
        found[f"{side}-{leg.name}-shin"] = (
            f"{selector} > :first-child",
            partial(leg.lower, lands=lands),
        )
    return found


def keyframes() -> str:
    lines = []
    for name, (selector, transform) in joints().items():
        still = transform(posed, STILL)
        lines.append(f".horse {selector} {{ --joint: {name}; transform: {still}; }}")
        lines.append(f"@keyframes {name} {{")
        for step in range(STEPS):
            at = f"{100 * step // STEPS}%" if step else "0%, 100%"
            lines.append(f"  {at} {{ transform: {transform(plain, step / STEPS)}; }}")
        lines.append("}")
    return "\n".join(lines) + "\n"


if __name__ == "__main__":
    STYLESHEET.write_text(HEADING + keyframes())
