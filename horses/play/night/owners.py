"""Selling horses: a guest claims one, and the host approves or declines.

A guest's own actions here are no new edition, since only the pages about owners show them.
"""

from dataclasses import replace
from typing import NamedTuple

from horses.engine import names
from horses.engine.claims import (
    MOST_CLAIMS_EACH,
    MOST_WAITING_EACH,
    Claim,
    Entry,
    Market,
    State,
    check_name,
)
from horses.engine.money import money
from horses.engine.racecard import Entrant
from horses.engine.silks import Silks, check_silks
from horses.engine.takings import check_amount
from horses.play.course import Course
from horses.play.night.attendance import Attendance
from horses.play.night.cards import save_card
from horses.play.night.guest import present
from horses.play.night.meeting import Meeting, convene
from horses.play.once import Conflict, Token
from horses.store import claims, nights
from horses.store.database import Connection
from horses.store.guests import Guest
from horses.store.nights import Night


class Naming(NamedTuple):
    """As typed. An empty name is the horse's own, and an empty owner is the guest."""

    name: str
    owner: str
    jockey: str

    def entry(self, entrant: Entrant, guest_name: str, silks: Silks, price_cents: int) -> Entry:
        name = check_name(self.name, entrant)
        owner = names.clean_if_any(self.owner, "owner") or guest_name
        return Entry(name, owner, names.clean_if_any(self.jockey, "jockey"), silks, price_cents)


def market_of(connection: Connection, night: Night, opened: int) -> Market:
    card = nights.linked_card(connection, night.code)
    undecided = claims.undecided(connection, night.code)
    return Market(night.terms, card, opened, night.has_ended, undecided)


def market_at(meeting: Meeting) -> Market:
    return market_of(meeting.connection, meeting.night, meeting.race.number)


def read_market(attendance: Attendance) -> Market:
    return market_of(attendance.connection, attendance.moment.night, attendance.moment.race.number)


def claims_of(attendance: Attendance, guest: Guest) -> list[Claim]:
    return claims.of_guest(attendance.connection, guest.code, guest.id)


def stamp_of(attendance: Attendance) -> int:
    """Rises whenever a page about owners is out of date."""
    night = attendance.moment.night
    return night.version + claims.changes(attendance.connection, night.code)


def _check_allowance(meeting: Meeting, market: Market, guest: Guest) -> None:
    if sum(each.guest_id == guest.id for each in market.waiting.values()) >= MOST_WAITING_EACH:
        raise Conflict(
            f"You have {MOST_WAITING_EACH} claims waiting, which is the most at one time. "
            "You can claim more once the host has answered."
        )
    if len(claims.of_guest(meeting.connection, guest.code, guest.id)) >= MOST_CLAIMS_EACH:
        raise Conflict(f"A guest may make {MOST_CLAIMS_EACH} claims in a night. Ask the host.")


def claim(
    course: Course,
    code: str,
    player: str,
    token: Token,
    horse_id: int,
    naming: Naming,
    silks: Silks,
    shown_cents: int | None,
) -> None:
    """`shown_cents` is the price that the guest's page showed. A script may leave it out."""
    with convene(course, code, token) as meeting:
        guest, market = present(meeting, player), market_at(meeting)
        if reason := market.why_unclaimable(horse_id):
            raise Conflict(reason, "horse")
        _check_allowance(meeting, market, guest)
        entrant = market.entrants[horse_id]
        price_cents = market.price_of(entrant.horse)
        if shown_cents not in (None, price_cents):
            price = money(price_cents, sign=market.terms.sign)
            raise Conflict(f"This horse's price is now {price}. Claim it again if that suits you.")
        entry = naming.entry(entrant, guest.name, silks, price_cents)
        check_silks(silks)
        claims.add(meeting.connection, code, horse_id, guest.id, entry)


def _undecided(meeting: Meeting, claim_id: int, guest: Guest | None = None) -> Claim:
    found = claims.find(meeting.connection, meeting.night.code, claim_id)
    if found is None or (guest and found.guest_id != guest.id):
        raise Conflict("There is no such claim.")
    if found.state != State.WAITING:
        raise Conflict(f"That claim has already been {found.state}.")
    return found


def withdraw(course: Course, code: str, player: str, token: Token, claim_id: int) -> None:
    with convene(course, code, token) as meeting:
        found = _undecided(meeting, claim_id, present(meeting, player))
        claims.decide(meeting.connection, found, State.WITHDRAWN)


def set_selling(meeting: Meeting, is_selling: bool | None, asking_cents: int | None) -> None:
    """None leaves either as it is. A claim that waits keeps the price at which it was made."""
    meeting.check_not_ended()
    terms = meeting.night.terms
    if is_selling is not None:
        terms = replace(terms, is_selling=is_selling)
    if asking_cents is not None:
        check_amount(asking_cents, terms.sign, "asking", least_cents=0)
        terms = replace(terms, asking_cents=asking_cents)
    meeting.announce(terms=terms)


def approve(
    meeting: Meeting, claim_id: int, typed: dict[str, str], price_cents: int | None, is_paid: bool
) -> None:
    """`typed` has any parts of a `Naming` that the host gives in place of the guest's."""
    found, market = _undecided(meeting, claim_id), market_at(meeting)
    if reason := market.why_lapsed(found):
        raise Conflict(reason)
    entrant, asked = market.entrants[found.horse_id], found.entry
    price_cents = asked.price_cents if price_cents is None else price_cents
    check_amount(price_cents, market.terms.sign, "price", least_cents=0)
    naming = Naming(asked.name, asked.owner, asked.jockey)._replace(**typed)
    entry = naming.entry(entrant, found.guest_name, asked.silks, price_cents)
    horse = entry.on(entrant.horse, found.guest_id, is_paid and price_cents > 0)
    save_card(meeting, market.card.with_horse(horse))
    claims.decide(meeting.connection, found, State.APPROVED)


def decline(meeting: Meeting, claim_id: int) -> None:
    claims.decide(meeting.connection, _undecided(meeting, claim_id), State.DECLINED)
