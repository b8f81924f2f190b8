"""The desk: who may work at it, and what they do there apart from taking money."""

import hmac
from collections.abc import Iterator
from contextlib import contextmanager

from horses.engine.money import money
from horses.engine.names import likeness
from horses.play.course import Course
from horses.play.lifecycle import new_key
from horses.play.night import tables
from horses.play.night.cards import card_of, mark_paid
from horses.play.night.meeting import Meeting, NotAtTheDesk, check_desk, convene
from horses.play.once import Conflict, Token
from horses.store import helpers
from horses.store.guests import Guest


def make_link(meeting: Meeting) -> None:
    """A link that another host has just made is kept, since it may be in use."""
    meeting.tell(desk_key=meeting.night.desk_key or new_key())


def withdraw_link(meeting: Meeting, shown_tag: str) -> None:
    """`shown_tag` is the start of the key that the page showed. A script may leave it out."""
    key = meeting.night.desk_key
    if key and not key.startswith(shown_tag):
        raise Conflict("That link was already withdrawn. This is a newer one.")
    helpers.dismiss_all(meeting.connection, meeting.night.code)
    meeting.tell(desk_key=None)


def sign_on(course: Course, code: str, player: str, desk_key: str) -> None:
    with convene(course, code, None) as meeting:
        if not hmac.compare_digest(desk_key, meeting.night.desk_key or ""):
            raise NotAtTheDesk
        helpers.add(meeting.connection, code, player)


@contextmanager
def serve(course: Course, code: str, player: str, token: Token) -> Iterator[Meeting]:
    """An action of a helper's, or of a host's at the desk."""
    with convene(course, code, token) as meeting:
        check_desk(meeting.connection, code, player)
        yield meeting


def check_has_no_phone(guest: Guest) -> None:
    if guest.player is not None:
        raise Conflict(f"{guest.name} has a phone, and bets on that. The desk can't bet for them.")


def seat(meeting: Meeting, guest: Guest, table: int | None) -> None:
    meeting.check_not_ended()
    tables.move(meeting, guest, table)


def mark(meeting: Meeting, item: int, is_paid: bool, shown_cents: int, shown_who: str) -> None:
    """Mark a price on the card as paid or not, if it is still what the page showed."""
    card = card_of(meeting)
    sale = next((sale for sale in card.sales() if sale.item == item), None)
    if sale is None:
        raise Conflict("That is no longer a sale on the card, so nothing was marked.")
    if (sale.price_cents, likeness(sale.who)) != (shown_cents, likeness(shown_who)):
        price = money(sale.price_cents, sign=meeting.night.terms.sign)
        raise Conflict(
            f"“{sale.what}” has changed: it is now {price}, to {sale.who or 'nobody'}. "
            "Check it, and mark it again."
        )
    if sale.is_paid == is_paid:
        how = "paid. Check that it isn't being paid for twice" if is_paid else "not paid"
        raise Conflict(f"“{sale.what}” has already been marked as {how}.")
    mark_paid(meeting, card, item, is_paid)
