"""What a phone holds in a night, so that its owner can be asked before that changes."""

from contextlib import suppress
from typing import NamedTuple

from horses.play.night.reader import read_night
from horses.play.night.transaction import NotAllowed
from horses.play.services import Services
from horses.store.night import guests, handovers
from horses.store.night.guests import Guest


class Handover(NamedTuple):
    """`held` is the guest whose purse the phone has, and `offered` the one whom a link names."""

    sign: str = ""
    held: Guest | None = None
    offered: Guest | None = None


def read_handover(services: Services, code: str, player: str, return_key: str = "") -> Handover:
    """A wrong code gives the same as a wrong key, or codes could be guessed with it."""
    with suppress(NotAllowed), read_night(services, code) as reader:
        held = guests.of_player(reader.connection, code, player)
        return Handover(
            reader.state.night.terms.chip_sign,
            held if held and not held.is_removed else None,
            guests.find_by_return_key(reader.connection, code, return_key),
        )
    return Handover()


def name_that_left(services: Services, code: str, player: str) -> str | None:
    """Whose purse this phone had in the night, if it has gone and no other has taken its place."""
    with services.database.read() as connection:
        here = handovers.at_night(connection, player, code)
    return here[-1].name if here and all(each.has_ended for each in here) else None
