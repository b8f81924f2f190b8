"""What a guest does."""

from collections.abc import Set

from horses.engine.betting import Order
from horses.engine.night.rules import NightTerms
from horses.play.idempotency import Conflict, Token
from horses.play.lifecycle import new_key
from horses.play.night.reader import Account, read_account
from horses.play.night.transaction import NightTransaction, NotAllowed, write_night
from horses.play.services import Services
from horses.store.night import guests, handovers
from horses.store.night.guests import Guest

LINK_SPENT = "That link has been used or withdrawn. Ask the host for a new one."
REMOVED = "The host has removed you from this night."
_WERE_IN = "If you had already joined, ask the host for your link: it brings your purse back."


def present(tx: NightTransaction, player: str) -> Guest:
    guest = guests.of_player(tx.connection, tx.night.code, player)
    if guest is None or guest.is_removed:
        raise NotAllowed
    return guest


def join(
    services: Services, code: str, player: str, token: Token, name: str, table: int | None = None
) -> None:
    """A phone that is already in the night keeps its purse and its name."""
    with write_night(services, code, token) as tx:
        guest = guests.of_player(tx.connection, code, player)
        if guest and guest.is_removed:
            raise Conflict(REMOVED)
        if guest is None:
            if tx.night.is_locked:
                raise Conflict(f"The host has locked the room. Ask them to let you in. {_WERE_IN}")
            if tx.night.has_ended:
                raise Conflict(f"This night has ended. {_WERE_IN}")
            tx.admit(name, player, table)


def come_back(services: Services, code: str, player: str, token: Token, return_key: str) -> None:
    """Move a purse to this phone. The old phone keeps only its history, and the link is spent."""
    with write_night(services, code, token) as tx:
        guest = guests.find_by_return_key(tx.connection, code, return_key)
        if guest is None:
            raise Conflict(LINK_SPENT)
        if stand_in := guests.of_player(tx.connection, code, player):
            if not stand_in.is_removed and tx.shown.differs("held", stand_in.id):
                raise Conflict("You weren't shown the purse that is on this phone. Check again.")
            handovers.record(tx.connection, player, stand_in.id)
            guests.amend(tx.connection, stand_in, player=None)
            tx.notify_guest(stand_in.id)
        if guest.player and guest.player != player:
            handovers.record(tx.connection, guest.player, guest.id)
        handovers.forget(tx.connection, player, guest.id)
        guests.amend(tx.connection, guest, player=player, return_key=new_key())
        tx.notify_guest(guest.id)


def place(
    services: Services, code: str, player: str, token: Token, commitment: str, order: Order
) -> tuple[NightTerms, Account]:
    """Gives the guest's account as the bet left it, so that a reply needs no other read."""
    with write_night(services, code, token) as tx:
        guest = tx.bet(present(tx, player), commitment, order)
        return tx.night.terms, read_account(tx.connection, tx.race, guest)


def cancel(services: Services, code: str, player: str, token: Token, tickets: Set[int]) -> None:
    with write_night(services, code, token) as tx:
        tx.cancel(present(tx, player), tickets)
