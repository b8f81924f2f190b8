"""Moving a purse to another phone, whose owner is asked first if it holds one already."""

from contextlib import suppress
from typing import NamedTuple

from horses.play.idempotency import Conflict
from horses.play.lifecycle import new_key
from horses.play.night.reader import read_night
from horses.play.night.transaction import NightTransaction, NotAllowed
from horses.play.services import Services
from horses.store.night import guests, handovers, returns
from horses.store.night.guests import Guest


class Handover(NamedTuple):
    """`held` is the guest whose purse the phone has, and `offered` the one who is asked for."""

    sign: str = ""
    held: Guest | None = None
    offered: Guest | None = None


def read_handover(
    services: Services, code: str, player: str, return_key: str = "", name: str = ""
) -> Handover:
    """A wrong code gives the same as a wrong key, or codes could be guessed with it."""
    with suppress(NotAllowed), read_night(services, code) as reader:
        held = guests.of_player(reader.connection, code, player)
        return Handover(
            reader.state.night.terms.chip_sign,
            held if held and not held.is_removed else None,
            reader.guest_named(name)
            if name
            else guests.find_by_return_key(reader.connection, code, return_key),
        )
    return Handover()


def check_shown_held(tx: NightTransaction, player: str) -> None:
    held = guests.of_player(tx.connection, tx.night.code, player)
    if held and not held.is_removed and tx.shown.differs("held", held.id):
        raise Conflict("You weren't shown the purse that is on this phone. Check again.")


def hand_over(tx: NightTransaction, guest: Guest, player: str) -> None:
    """The old phone keeps only its history. The link is spent, and other askers are declined."""
    connection, code = tx.connection, tx.night.code
    if stand_in := guests.of_player(connection, code, player):
        handovers.record(connection, player, stand_in.id)
        guests.amend(connection, stand_in, player=None)
        tx.notify_guest(stand_in.id)
    if guest.player and guest.player != player:
        handovers.record(connection, guest.player, guest.id)
    handovers.forget(connection, player, guest.id)
    guests.amend(connection, guest, player=player, return_key=new_key())
    returns.withdraw(connection, code, player)
    returns.decline_all_for(connection, code, guest.id)
    tx.notify_guest(guest.id)


def name_that_left(services: Services, code: str, player: str) -> str | None:
    """Whose purse this phone had in the night, if it has gone and no other has taken its place."""
    with services.database.read() as connection:
        here = handovers.at_night(connection, player, code)
    return here[-1].name if here and all(each.has_ended for each in here) else None
