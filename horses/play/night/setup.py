"""Setting up a night."""

import secrets
from collections.abc import Sequence
from dataclasses import replace

from horses.engine import names
from horses.engine import night as night_rules
from horses.engine.draw import Draw
from horses.engine.games import NIGHT
from horses.engine.night import Terms
from horses.engine.outside.field import Runner
from horses.engine.pasted_card import place_horses, place_titles
from horses.engine.racecard import Card, outside_card, plain_card
from horses.play.course import Course
from horses.play.lifecycle import Stewards, new_key
from horses.play.limits import EMPTY_NIGHT_KEPT_MS, NEW_NIGHTS
from horses.play.night.door import Caller
from horses.play.night.opening import open_race
from horses.play.once import Token
from horses.play.turnstile import forget_visitors
from horses.store import nights, visitors
from horses.store.nights import Night
from horses.store.visitors import Visit


def _make_card(terms: Terms, race_names: str, horse_names: str) -> Card:
    titles = place_titles(race_names, terms.races).names
    given = place_horses(horse_names, terms.races, terms.horses).names
    draw = Draw("names", secrets.token_bytes(), "")
    return plain_card(titles, names.fill_fields(given, terms.races, terms.horses, draw))


def set_up(
    course: Course,
    caller: Caller,
    token: Token,
    terms: Terms,
    race_names: str,
    horse_names: str,
    runners: Sequence[Runner] = (),
) -> str:
    """Return the code of a new night, whose host is the caller. A draft opens no race.

    With `runners`, its card is that one outside race.
    """
    terms = replace(terms, races=1) if runners else terms
    night_rules.check_terms(terms)
    card = outside_card(runners) if runners else _make_card(terms, race_names, horse_names)
    with course.database.write("new nights") as connection:
        stewards = Stewards(course, connection)
        code = ""
        while not code or nights.find(connection, code):
            code = "".join(
                secrets.choice(night_rules.CODE_ALPHABET) for _ in range(night_rules.CODE_LENGTH)
            )
        token.spend(connection, code, stewards.now_ms)
        NEW_NIGHTS.check(connection, caller.address, stewards.now_ms)
        NEW_NIGHTS.record(connection, caller.address, stewards.now_ms)
        night = Night(code, new_key(), new_key(), terms)
        nights.create(connection, night, card, stewards.now_ms)
        nights.add_host(connection, code, caller.player)
        if not terms.has.planning:
            visitors.add(connection, Visit(code, NIGHT.name, stewards.now_ms + EMPTY_NIGHT_KEPT_MS))
            open_race(stewards, night, 1)
    forget_visitors(course)
    return code
