"""What a guest does."""

from collections.abc import Set

from horses.engine.betting import Order
from horses.engine.night import Terms
from horses.play.course import Course
from horses.play.lifecycle import new_key
from horses.play.night.attendance import Account, read_account
from horses.play.night.meeting import Meeting, NotAllowed, convene
from horses.play.once import Conflict, Token
from horses.store import guests, handovers
from horses.store.guests import Guest

LINK_SPENT = "That link has been used or withdrawn. Ask the host for a new one."
REMOVED = "The host has removed you from this night."
_WERE_IN = "If you had already joined, ask the host for your link: it brings your purse back."


def present(meeting: Meeting, player: str) -> Guest:
    guest = guests.of_player(meeting.connection, meeting.night.code, player)
    if guest is None or guest.is_removed:
        raise NotAllowed
    return guest


def join(
    course: Course, code: str, player: str, token: Token, name: str, table: int | None = None
) -> None:
    """A phone that is already in the night keeps its purse and its name."""
    with convene(course, code, token) as meeting:
        guest = guests.of_player(meeting.connection, code, player)
        if guest and guest.is_removed:
            raise Conflict(REMOVED)
        if guest is None:
            if meeting.night.is_locked:
                raise Conflict(f"The host has locked the room. Ask them to let you in. {_WERE_IN}")
            if meeting.night.has_ended:
                raise Conflict(f"This night has ended. {_WERE_IN}")
            meeting.admit(name, player, table)


def come_back(course: Course, code: str, player: str, token: Token, return_key: str) -> None:
    """Move a purse to this phone. The old phone keeps only its history, and the link is spent."""
    with convene(course, code, token) as meeting:
        guest = guests.find_by_return_key(meeting.connection, code, return_key)
        if guest is None:
            raise Conflict(LINK_SPENT)
        if stand_in := guests.of_player(meeting.connection, code, player):
            handovers.record(meeting.connection, player, stand_in.id)
            guests.amend(meeting.connection, stand_in, player=None)
            meeting.tell(stand_in.id)
        if guest.player and guest.player != player:
            handovers.record(meeting.connection, guest.player, guest.id)
        handovers.forget(meeting.connection, player, guest.id)
        guests.amend(meeting.connection, guest, player=player, return_key=new_key())
        meeting.tell(guest.id)


def place(
    course: Course, code: str, player: str, token: Token, commitment: str, order: Order
) -> tuple[Terms, Account]:
    """Gives the guest's account as the bet left it, so that a reply needs no other read."""
    with convene(course, code, token) as meeting:
        guest = meeting.bet(present(meeting, player), commitment, order)
        return meeting.night.terms, read_account(meeting.connection, meeting.race, guest)


def cancel(course: Course, code: str, player: str, token: Token, tickets: Set[int]) -> None:
    with convene(course, code, token) as meeting:
        meeting.cancel(present(meeting, player), tickets)
