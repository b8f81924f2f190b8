"""Changing a night's terms after it is set up."""

from horses.engine.night import Terms, check_terms
from horses.play.night.meeting import Meeting
from horses.play.once import Conflict
from horses.store import guests, nights
from horses.store.database import Connection
from horses.store.ledger import Entry, Reason
from horses.store.nights import Night
from horses.store.races import Race, State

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
    if race.is_waiting or race.state == State.RUNNING:
        reasons = dict.fromkeys(_OF_THE_TOTE, "while a race is open or running")
    if race.number:
        reasons["sign"] = "now that race 1 has opened"
        # Every score is reckoned from it.
        if nights.has_had_guests(connection, night.code):
            reasons["purse_cents"] = "now that the guests can bet with it"
    if night.has_ended:
        reasons = dict.fromkeys(_OF_THE_RACING, "now that the night has ended")
    if night.terms.has.takings:
        reasons.pop("sign", None)  # no race holds it, as chips have none
    return {term: f"{_OF_THE_RACING[term]} can't change {why}." for term, why in reasons.items()}


def change_terms(meeting: Meeting, terms: Terms) -> None:
    """`terms` are the meeting's own, with the changes."""
    night = meeting.night
    for term, reason in fixed_terms(meeting.connection, night, meeting.race).items():
        if getattr(terms, term) != getattr(night.terms, term):
            raise Conflict(f"Not saved. {reason} Press again to save the rest.")
    check_terms(terms)
    # Guests join weeks early to buy horses, and all must start alike.
    if cents := terms.purse_cents - night.terms.purse_cents:
        purses = guests.every_id(meeting.connection, night.code)
        meeting.stewards.post([Entry(purse, Reason.OPENING, cents) for purse in purses])
    meeting.announce(terms=terms)
