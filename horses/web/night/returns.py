"""The requests to get back in, as the host's page and the desk's list them."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from flask import request

from horses.engine.text.names import search_key
from horses.play.night import returning
from horses.play.night.reader import NightReader
from horses.play.shown import stamp
from horses.store.night import guests
from horses.store.night.returns import Request

# The rest are found by a search, so that neither a whole hall nor a prankster fills the page.
LISTED = 5


def _waiting(reader: NightReader) -> list[Request]:
    return returning.waiting(reader.connection, reader.state.night.code, reader.state.now_ms)


def _stamp(waiting: Sequence[Request]) -> str:
    return stamp([(each.guest_id, each.match_code) for each in waiting])


def stamp_of_returns(reader: NightReader) -> str:
    return _stamp(_waiting(reader))


class ReturnView(NamedTuple):
    """`askers` counts the browsers that are asking for this guest's purse."""

    guest_id: int
    name: str
    table: str
    has_phone: bool
    match_code: str
    askers: int


class ReturnsView(NamedTuple):
    listed: Sequence[ReturnView]
    waiting: int
    sought: str
    stamp: str

    @classmethod
    def of(cls, reader: NightReader) -> "ReturnsView":
        """Narrowed to the code or the name in the address's `asker`."""
        night, waiting = reader.state.night, _waiting(reader)
        names = reader.guest_names() if waiting else {}
        key = search_key(sought := request.args.get("asker", ""))
        found = [
            each
            for each in waiting
            if each.match_code.startswith(key) or key in search_key(names[each.guest_id])
        ]
        askers = Counter(each.guest_id for each in waiting)
        listed = [
            ReturnView(
                guest_id=guest.id,
                name=guest.name,
                table=night.terms.table_name(guest.table_number),
                has_phone=guest.player is not None,
                match_code=each.match_code,
                askers=askers[guest.id],
            )
            for each in found[:LISTED]
            if (guest := guests.find(reader.connection, night.code, each.guest_id))
        ]
        return cls(listed, len(waiting), sought, _stamp(waiting))
