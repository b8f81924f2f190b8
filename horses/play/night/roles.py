"""What part a browser has in a night."""

from typing import NamedTuple

from horses.play.services import Services
from horses.store.night import guests, helpers, nights


class Roles(NamedTuple):
    is_host: bool
    is_helper: bool
    is_guest: bool
    was_removed: bool


def part_in(services: Services, code: str, player: str) -> Roles:
    with services.database.read() as connection:
        guest = guests.of_player(connection, code, player)
        return Roles(
            is_host=nights.is_host(connection, code, player),
            is_helper=helpers.is_helper(connection, code, player),
            is_guest=guest is not None and not guest.is_removed,
            was_removed=guest is not None and guest.is_removed,
        )
