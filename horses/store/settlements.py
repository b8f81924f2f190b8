"""How each settled race's bets ended: its tickets' outcomes, its pools and its totals."""

from collections.abc import Sequence

import msgspec
from sqlalchemy import Connection, bindparam, func, insert, select, update

from horses.engine.settlement import Outcome, PoolResult, Settlement, Summary
from horses.store.bets import Ticket
from horses.store.prepared import Prepared
from horses.store.schema import bets, races, settlements

_FIND = select(*settlements.c[Summary.__struct_fields__]).where(
    settlements.c.race_id == bindparam("race")
)
_ALL_LOSE = Prepared(
    update(bets)
    .where(bets.c.race_id == bindparam("race"), ~bets.c.refunded)
    .values(outcome=Outcome.LOST)
)
_END = Prepared(
    update(bets).where(bets.c.ticket == bindparam("key")).values(outcome=bindparam("ending"))
)
_POOLS = msgspec.json.Decoder(tuple[PoolResult, ...])


def add_summary(connection: Connection, race_id: str, summary: Summary) -> None:
    pools = msgspec.json.encode(summary.pools).decode()
    row = msgspec.structs.asdict(summary) | {"race_id": race_id, "pools": pools}
    connection.execute(insert(settlements), row)


def add(
    connection: Connection, race_id: str, tickets: Sequence[Ticket], settlement: Settlement
) -> None:
    """The tickets are all that stand on the race."""
    endings, summary = settlement
    add_summary(connection, race_id, summary)
    # Most tickets lose, and one statement for them all is far quicker than one for each.
    _ALL_LOSE.run(connection, {"race": race_id})
    others = [
        {"key": ticket.id, "ending": ending.outcome}
        for ticket, ending in zip(tickets, endings, strict=True)
        if ending.outcome != Outcome.LOST
    ]
    if others:
        _END.run(connection, *others)


def find(connection: Connection, race_id: str) -> Summary | None:
    """None until the race is settled."""
    row = connection.execute(_FIND, {"race": race_id}).first()
    if row is None:
        return None
    staked, paid, refunded, house, pools = row
    return Summary(staked, paid, refunded, house, _POOLS.decode(pools))


def house_cents(connection: Connection, owner: str) -> int:
    """The house's part of all this owner's races, but for a practice."""
    counted = races.c.owner == owner, races.c.number > 0
    query = select(func.sum(settlements.c.house_cents)).join(races).where(*counted)
    return int(connection.execute(query).scalar() or 0)
