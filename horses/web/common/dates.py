"""A day, from the ways that people write one."""

import re
import unicodedata
from contextlib import suppress
from datetime import date, timedelta

from horses.engine.refusal import Refusal

_LONGEST_TYPED = 200
_MONTHS = (
    *("january", "february", "march", "april", "may", "june", "july"),
    *("august", "september", "october", "november", "december"),
)
_WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
_FILLERS = {"st", "nd", "rd", "th", "the", "of", "on", "at", "from"}
_TIME = re.compile(r"\d\d?(?:[:.]\d\d)? ?[ap]\.?m\b|t?\d\d?:\d\d(?::\d\d)?")
_YEARS = range(2000, 2100)
# Far enough to find a 29 February.
_YEARS_AHEAD = 4


def _named(word: str, names: tuple[str, ...]) -> int | None:
    """Its place in the list, from three letters or more."""
    return next(
        (n for n, name in enumerate(names) if len(word) > 2 and name.startswith(word)), None
    )


def _readings(numbers: list[str], month: int | None) -> list[tuple[str, str, str]]:
    """Each year, month and day that the figures could be. The year may be missing."""
    if month is not None:
        numbers = sorted(numbers, key=lambda figures: len(figures) == 4)
        return [("".join(numbers[1:]), str(month + 1), numbers[0])] if 0 < len(numbers) < 3 else []
    match numbers:
        case [year, first, second] if len(year) == 4:
            return [(year, first, second)]
        case [first, second, *rest] if len(rest) < 2:
            return [("".join(rest), first, second), ("".join(rest), second, first)]
    return []


def _day(year: str, month: str, day: str, today: date) -> date | None:
    if len(year) not in (0, 2, 4) or len(month) > 2 or len(day) > 2:
        return None
    if year:
        years, earliest = [int(year.rjust(4, "0")) + 2000 * (len(year) == 2)], date.min
    else:
        # The server's today may be the host's tomorrow.
        earliest = today - timedelta(days=1)
        years = [earliest.year + ahead for ahead in range(_YEARS_AHEAD + 1)]
    for each in years:
        with suppress(ValueError):
            if each in _YEARS and (found := date(each, int(month), int(day))) >= earliest:
                return found
    return None


def read_date(typed: str, field: str, today: date) -> date:
    """`14 March 2027`, `Sat Mar 14th`, `14/3/27` or `2027-03-14`. With no year, the next one."""
    text = unicodedata.normalize("NFKC", typed).lower() if len(typed) <= _LONGEST_TYPED else ""
    text = _TIME.sub(" ", text)
    words = [word for word in re.findall(r"[^\W\d]+", text) if word not in _FILLERS]
    months = [n for word in words if (n := _named(word, _MONTHS)) is not None]
    weekdays = [n for word in words if (n := _named(word, _WEEKDAYS)) is not None]
    readings = _readings(re.findall(r"\d+", text), months[0] if months else None)
    days = sorted({day for reading in readings if (day := _day(*reading, today))})
    if not days or len(months) > 1 or len(months) + len(weekdays) < len(words):
        raise Refusal(f"That is not a day in the calendar. Type one such as {tell(today)}.", field)
    fitting = [day for day in days if set(weekdays) <= {day.weekday()}]
    if not fitting:
        weekday = _WEEKDAYS[days[0].weekday()].title()
        raise Refusal(f"{tell(days[0])} is a {weekday}. Check the day and the year.", field)
    if len(fitting) > 1:
        either = " or ".join(map(tell, fitting))
        raise Refusal(f"That could be {either}. Type the month as a word.", field)
    return fitting[0]


def tell(day: date) -> str:
    return f"{day.day} {_MONTHS[day.month - 1].title()} {day.year}"
