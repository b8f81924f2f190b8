"""Storing the card that a sheet gives, as its preview showed it."""

import hashlib
from collections.abc import Mapping, Sequence

import msgspec

from horses.engine.refusal import Refusal
from horses.engine.sheets.proposal import Present, propose
from horses.engine.sheets.table import Table
from horses.play.night.cards import save_card
from horses.play.night.meeting import Meeting
from horses.play.once import Conflict
from horses.store import nights
from horses.store.database import Connection
from horses.store.nights import Night
from horses.store.races import Race


def present_of(connection: Connection, night: Night, race: Race) -> Present:
    card = nights.read_card(connection, night.code)
    return Present(card, night.terms, race.number, night.has_ended, night.code.encode())


def digest(value: object) -> str:
    return hashlib.sha256(msgspec.json.encode(value)).hexdigest()[:24]


def basis_of(present: Present) -> str:
    """Changes with anything that would make a preview untrue."""
    return digest([present.card, sorted(present.fixed), present.has_ended, present.terms.kind])


def confirm(
    meeting: Meeting, tables: Sequence[Table], answers: Mapping[str, str], basis: str, shown: str
) -> None:
    """`basis` is from the preview's `basis_of`, and `shown` is the digest of the card in it."""
    present = present_of(meeting.connection, meeting.night, meeting.race)
    if basis != basis_of(present):
        raise Conflict(
            "The card has changed since that preview, so nothing was stored. "
            "Check this one, and confirm again."
        )
    proposal = propose(tables, answers, present)
    if proposal.card is None or not proposal.is_ready:
        raise Refusal("Nothing was stored. Answer the questions first.")
    if shown != digest(proposal.card):
        raise Conflict("Those answers give a different card. Check it, and confirm again.")
    save_card(meeting, proposal.card)
