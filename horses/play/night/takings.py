"""Writing down real money: typed entries, sales of chips, and the reversal of either."""

from collections.abc import Sequence
from dataclasses import replace

from horses.engine import takings as takings_rules
from horses.engine.chips import chips, chips_for
from horses.engine.names import LONGEST_PHRASE, clean_if_any
from horses.engine.refusal import Refusal
from horses.engine.takings import Kind, Taking, check_amount, standing
from horses.play.night.meeting import Meeting
from horses.play.once import Conflict
from horses.store import ledger, takings
from horses.store.guests import Guest
from horses.store.ledger import Entry, Reason


def check_room(meeting: Meeting, entries: int = 1) -> None:
    """A reversal needs no room, so that a mistake can always be put right."""
    most = takings_rules.MOST_ENTRIES
    if takings.count(meeting.connection, meeting.night.code) + entries > most:
        raise Conflict(f"The takings are full: a night holds {most:,} entries.")


def _book(meeting: Meeting, entry: Taking) -> None:
    takings.add(meeting.connection, meeting.night.code, [entry], meeting.stewards.now_ms)
    if entry.purse_id is not None:
        # As a debt too, like a gift, so that buying chips raises no score.
        cents = entry.chips_cents
        meeting.stewards.post([Entry(entry.purse_id, Reason.SALE, cents, cents)])
    if entry.purse_id is not None or meeting.night.shows_total:
        meeting.tell(entry.purse_id or 0)


def enter(meeting: Meeting, kind: Kind, cents: int, note: str, who: str) -> None:
    """Even after the night has ended, when the last of the money is counted."""
    if cents < 0:
        raise Refusal("Leave out the minus sign. For money out, choose Prize or Cost.", "amount")
    check_amount(cents, meeting.night.terms.sign, "amount")
    note, who = clean_if_any(note, "note", LONGEST_PHRASE), clean_if_any(who, "who")
    check_room(meeting)
    _book(meeting, Taking(kind, -cents if kind.is_out else cents, note, who))


def sell(meeting: Meeting, guest: Guest, paid_cents: int, shown_rate: int | None) -> None:
    """`shown_rate` is the rate that the page gave. A script may leave it out."""
    meeting.check_not_ended()
    terms = meeting.night.terms
    if shown_rate not in (None, terms.chip_rate):
        raise Conflict("The host has changed the price of chips. Check it, and sell again.")
    cents = chips_for(terms, paid_cents)
    check_room(meeting)
    sale = Taking(Kind.CHIPS, paid_cents, f"Bought {chips(cents)}", guest.name)
    _book(meeting, sale._replace(purse_id=guest.id, chips_cents=cents))


def reverse(meeting: Meeting, entry_id: int, guest: Guest | None = None) -> None:
    """With a `guest`, it must be a sale to them."""
    found = takings.with_reversal(meeting.connection, meeting.night.code, entry_id)
    if not found or (guest and found[0].purse_id != guest.id):
        raise Conflict("There is no such entry here.")
    entry, *reversal = found
    if reversal:
        raise Conflict("That entry has already been reversed.")
    if entry.reverses is not None:
        raise Conflict("A reversal can't be reversed. Make the entry again instead.")
    if entry.item is not None:
        raise Conflict("That entry follows the card. Mark its horse or sponsor as not paid.")
    if entry.race_id is not None:
        raise Conflict("That prize follows from its race. If it is given back, enter a donation.")
    if entry.purse_id is not None:
        _check_unspent(meeting, entry, entry.purse_id)
    _book(meeting, entry.reversal())


def _check_unspent(meeting: Meeting, sale: Taking, purse_id: int) -> None:
    """Chips are unspent if the guest could have made every one of their bets without them.

    What the purse holds now is no guide: a bet that won would have cost them nothing.
    """
    booked = takings.of_guest(meeting.connection, meeting.night.code, purse_id)
    others = set(standing(booked)) - {sale}
    entries = ledger.entries_of(meeting.connection, purse_id)
    if spent_cents := _shortfall_cents(entries, [each in others for each in booked]):
        raise Conflict(
            f"This sale can't be reversed: {chips(spent_cents)} from it went on bets. "
            "Winnings and later sales don't undo that. Cancelling the bets before the close does."
        )


def _shortfall_cents(entries: Sequence[Entry], sales_counted: Sequence[bool]) -> int:
    """How far below nothing a purse would have gone, with only some of its entries for sales."""
    cancelled = {entry.ticket for entry in entries if entry.reason == Reason.REFUND}
    is_counted = iter(sales_counted)
    balance_cents = lowest_cents = 0
    for entry in entries:
        if next(is_counted) if entry.reason == Reason.SALE else entry.ticket not in cancelled:
            balance_cents += entry.amount_cents
            lowest_cents = min(lowest_cents, balance_cents)
    return -lowest_cents


def show_total(meeting: Meeting, is_shown: bool) -> None:
    meeting.announce(terms=replace(meeting.night.terms, shows_total=is_shown))
