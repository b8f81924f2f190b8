"""Changing a night's terms after it is set up."""

from horses.engine.night import Terms, check_terms
from horses.play.night.meeting import Meeting
from horses.play.once import Conflict
from horses.store import nights, takings
from horses.store.database import Connection
from horses.store.nights import Night
from horses.store.races import Race, State

_OF_THE_TOTE = {
    "pools": "The pools",
    "is_british": "The wording",
    "hides_prices": "Hiding the prices",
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
        reasons = dict.fromkeys([*_OF_THE_TOTE, "sign"], "while a race is open or running")
    if takings.of_night(connection, night.code):
        reasons["sign"] = "now that there are takings"
    if race.number:
        reasons["sign"] = "now that race 1 has opened"
    # Every score is reckoned from it.
    if nights.has_had_guests(connection, night.code):
        reasons["purse_cents"] = "now that a guest has joined"
    if night.has_ended:
        reasons = dict.fromkeys(_OF_THE_RACING, "now that the night has ended")
    return {term: f"{_OF_THE_RACING[term]} can't change {why}." for term, why in reasons.items()}


def change_terms(meeting: Meeting, terms: Terms) -> None:
    """`terms` are the meeting's own, with the changes."""
    night = meeting.night
    for term, reason in fixed_terms(meeting.connection, night, meeting.race).items():
        if getattr(terms, term) != getattr(night.terms, term):
            raise Conflict(f"Not saved. {reason} Press again to save the rest.")
    check_terms(terms)
    meeting.announce(terms=terms)
