"""How far text in the figures' font must shrink to fit a box that can't grow.

A frame can't be measured in the browser, which shows it at once and may have no script. So widths
are estimated, a little on the wide side. All lengths are in ems.
"""

import unicodedata
from functools import lru_cache

_SCALES = 1, 0.85, 0.72, 0.68, 0.6, 0.5, 0.42, 0.36
_SPACE = 0.21
_WIDTHS = {
    **dict.fromkeys("Iijl.,:;!'’", 0.25),
    **dict.fromkeys("frt1-", 0.35),
    **dict.fromkeys("svxyz", 0.46),
    **dict.fromkeys("acegkhnou", 0.485),
    **dict.fromkeys("bdpq", 0.5),
    **dict.fromkeys("MNw#&", 0.66),
    **dict.fromkeys("Wm@%", 0.79),
}


def _width(letter: str) -> float:
    if letter.isascii() or letter in _WIDTHS:
        return _WIDTHS.get(letter, 0.55)
    if unicodedata.combining(letter):
        return 0
    # The rest may come from any of the device's fonts.
    if not letter.isalpha():
        return 1.3
    return 1.05 if unicodedata.east_asian_width(letter) in ("W", "F") else 0.9


def _lines(text: str, room: float) -> int:
    lines, used = 1, -_SPACE
    for word in text.split():
        widths = list(map(_width, word))
        used += _SPACE
        if used and used + sum(widths) > room:
            lines, used = lines + 1, 0
        for width in widths:
            lines, used = (lines + 1, width) if used + width > room else (lines, used + width)
    return lines


@lru_cache(4096)
def scale_to_fit(text: str, width: float, height: float) -> float:
    """`height` is in lines at the full size."""
    fitting = (scale for scale in _SCALES if _lines(text, width / scale) * scale <= height)
    return next(fitting, _SCALES[-1])


@lru_cache(256)
def scales_to_fit(texts: tuple[str, ...], width: float, height: float) -> tuple[float, ...]:
    return tuple(scale_to_fit(text, width, height) for text in texts)
