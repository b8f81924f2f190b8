"""Changing a night's terms after it is set up."""

from horses.engine.night.rules import NightTerms, check_terms
from horses.play.idempotency import Conflict
from horses.play.night.transaction import NightTransaction
from horses.store.database import Connection
from horses.store.ledger import LedgerEntry, Reason
from horses.store.night import guests
from horses.store.night.nights import Night
from horses.store.races import Race, RaceState

_OF_THE_TOTE = {
    "pools": "The pools",
    "is_british": "The wording",
    "hides_prices": "Hiding the prices",
    "has_tote": "Whether there is betting",
}
_OF_THE_RACING = _OF_THE_TOTE | {
    "sign": "The sign",
    "purse_cents": "The starting purse",
    "take_percent": "The take",
    "seconds": "The length of a race",
    "chip_rate": "The price of chips",
}


def fixed_terms(connection: Connection, night: Night, race: Race) -> dict[str, str]:
    """Those that can't change just now, each with the reason."""
    reasons = {}
    if race.is_waiting or race.state == RaceState.RUNNING:
        reasons = dict.fromkeys(_OF_THE_TOTE, "while a race is open or running")
    if race.number:
        reasons["sign"] = "now that race 1 has opened"
        # Every score is reckoned from it.
        if guests.every_id(connection, night.code):
            reasons["purse_cents"] = "now that the guests can bet with it"
    if night.has_ended:
        reasons = dict.fromkeys(_OF_THE_RACING, "now that the night has ended")
    if night.terms.has.takings:
        reasons.pop("sign", None)  # no race holds it, as chips have none
    return {term: f"{_OF_THE_RACING[term]} can't change {why}." for term, why in reasons.items()}


def change_terms(tx: NightTransaction, terms: NightTerms) -> None:
    """`terms` are the night's own, with the changes."""
    night = tx.night
    for term, reason in fixed_terms(tx.connection, night, tx.race).items():
        if getattr(terms, term) != getattr(night.terms, term):
            raise Conflict(f"Not saved. {reason} Press again to save the rest.")
    check_terms(terms)
    # Guests join weeks early to buy horses, and all must start alike.
    if cents := terms.purse_cents - night.terms.purse_cents:
        purses = guests.every_id(tx.connection, night.code)
        tx.lifecycle.post([LedgerEntry(purse, Reason.OPENING, cents) for purse in purses])
    tx.notify_room(terms=terms)
