"""The places on a course that a commentator mentions as the leader passes them."""

from typing import NamedTuple

from horses.engine.broadcast.running import GALLOP, Running, number_words

# In a quicker race the next marker would come up while this one was being called.
_SHORTEST_FURLONG = 4 * GALLOP


class Landmark(NamedTuple):
    """It may be called while the leader is from `start` to `end` lengths out of the gate."""

    topic: str
    start: float
    end: float
    is_news: bool = True  # worth breaking off for
    furlongs: str = ""


def landmarks(running: Running, has_hurdles: bool) -> list[Landmark]:
    """The one to prefer comes first."""
    course, furlong = running.lengths, running.lengths / running.furlongs
    found = []
    if has_hurdles:
        *earlier, last = running.flights
        found += _flight("last_flight", last, is_news=True)
        for number, flight in enumerate(earlier):
            found += _flight("flight" if number else "first_flight", flight, is_news=not number)
    enters, leaves = (share * course for share in running.turn)
    found += [
        Landmark("turn", enters, leaves),
        Landmark("last_furlong", course - 1.1 * furlong, course - 0.7 * furlong),
        Landmark("straight", leaves, leaves + min(20, course / 8)),
        Landmark("halfway", 0.46 * course, 0.54 * course, is_news=running.furlongs > 8),
    ]
    if furlong >= _SHORTEST_FURLONG:
        reach = furlong / 5
        for to_go in range(2, min(9, running.furlongs - 1)):
            marker = running.marker(to_go)
            found.append(
                Landmark("furlongs", marker - reach, marker + reach, False, number_words(to_go))
            )
    return sorted(found, key=lambda mark: not mark.is_news)


def _flight(topic: str, stands_at: float, is_news: bool) -> list[Landmark]:
    return [
        Landmark(f"{topic}_ahead", stands_at - 12, stands_at - 4, is_news),
        Landmark(topic, stands_at, stands_at + 8, is_news),
    ]
