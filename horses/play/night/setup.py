"""Setting up a night."""

import secrets
from collections.abc import Sequence

from horses.engine.draw import Draw
from horses.engine.night import rules as night_rules
from horses.engine.night.card import Card, plain_card
from horses.engine.night.rules import NightTerms
from horses.engine.registry import NIGHT
from horses.engine.text import names
from horses.play.idempotency import Token
from horses.play.lifecycle import RaceLifecycle, new_key
from horses.play.limits import EMPTY_NIGHT_KEPT_MS, NEW_NIGHTS
from horses.play.night.door import Client
from horses.play.night.opening import open_race
from horses.play.services import Services
from horses.play.visitors import forget_visitors
from horses.store import visitors
from horses.store.night import nights
from horses.store.night.nights import Night
from horses.store.visitors import Visit


def card_named(terms: NightTerms, titles: Sequence[str], given: Sequence[str]) -> Card:
    """A horse that is given no name gets a made-up one."""
    draw = Draw("names", secrets.token_bytes(), "")
    return plain_card(titles, names.fill_fields(given, terms.races, terms.horses, draw))


def set_up(services: Services, client: Client, token: Token, terms: NightTerms, card: Card) -> str:
    """Return the code of a new night, whose host is the caller. A draft opens no race."""
    night_rules.check_terms(terms)
    with services.database.write("new nights") as connection:
        lifecycle = RaceLifecycle(services, connection)
        code = ""
        while not code or nights.find(connection, code):
            code = "".join(
                secrets.choice(night_rules.CODE_ALPHABET) for _ in range(night_rules.CODE_LENGTH)
            )
        token.spend(connection, code, lifecycle.now_ms)
        NEW_NIGHTS.check(connection, client.address, lifecycle.now_ms)
        NEW_NIGHTS.record(connection, client.address, lifecycle.now_ms)
        night = Night(code, new_key(), new_key(), terms)
        nights.create(connection, night, card, lifecycle.now_ms)
        nights.add_host(connection, code, client.player)
        if not terms.has.planning:
            visitors.add(
                connection, Visit(code, NIGHT.name, lifecycle.now_ms + EMPTY_NIGHT_KEPT_MS)
            )
            open_race(lifecycle, night, 1)
    forget_visitors(services)
    return code
