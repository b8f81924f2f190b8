"""A practice race's money: a purse for each guest who bets, which lasts for that race alone.

No guest's row points to it, so no score, rank or history can come to count it.
"""

from horses.engine.registry import NIGHT
from horses.play.lifecycle import RaceLifecycle
from horses.store import bets, ledger
from horses.store.bets import Ticket
from horses.store.database import Connection
from horses.store.ledger import Purse, practice_owner
from horses.store.night.guests import Guest
from horses.store.races import Race

PRACTICE_CENTS = NIGHT.purse_cents


def is_practice(race: Race) -> bool:
    return bool(race.setup.get("is_practice"))


def practice_purse(connection: Connection, race: Race, guest_id: int) -> Purse | None:
    """None until they bet."""
    return ledger.find_purse(connection, practice_owner(race.id, guest_id), NIGHT.name)


def paying_purse(lifecycle: RaceLifecycle, race: Race, guest: Guest) -> Purse | Guest:
    """What a guest's stake on this race comes out of."""
    if not is_practice(race):
        return guest
    owner = practice_owner(race.id, guest.id)
    return practice_purse(lifecycle.connection, race, guest.id) or ledger.open_purse(
        lifecycle.connection, owner, NIGHT.name, PRACTICE_CENTS, lifecycle.now_ms
    )


def tickets_of(connection: Connection, race: Race, guest_id: int) -> list[Ticket]:
    """A guest's standing tickets on a race, whichever purse paid for them."""
    if not is_practice(race):
        return bets.held(connection, race.id, guest_id)
    purse = practice_purse(connection, race, guest_id)
    return bets.held(connection, race.id, purse.id) if purse else []
