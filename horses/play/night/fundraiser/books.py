"""What the hosts and the desk may read, and the room may not: who has paid what."""

from horses.engine.night.fundraiser.takings import Taking
from horses.play.night.reader import NightReader
from horses.play.shown import stamp
from horses.store.night import guests, helpers, nights, takings
from horses.store.night.guests import Guest


class Books:
    """Within one read, whose reader has been checked."""

    def __init__(self, reader: NightReader) -> None:
        self._connection = reader.connection
        self._night = reader.state.night
        self._code = self._night.code

    def is_host(self, player: str) -> bool:
        return nights.is_host(self._connection, self._code, player)

    def hosts(self) -> int:
        return nights.count_hosts(self._connection, self._code)

    def helpers(self) -> int:
        return helpers.count(self._connection, self._code)

    def entries(self) -> list[Taking]:
        return takings.of_night(self._connection, self._code)

    def sales_to(self, guest: Guest) -> list[Taking]:
        return takings.of_guest(self._connection, self._code, guest.id)

    def guest_named(self, name: str) -> Guest | None:
        return guests.find_by_name(self._connection, self._code, name)

    def guest_names(self) -> dict[int, str]:
        return guests.names(self._connection, self._code)

    def stamp(self) -> str:
        """Changes with anything on the desk's pages, though the room may be told nothing."""
        counts = (table.count(self._connection, self._code) for table in (guests, helpers, takings))
        return stamp(self._night.version, *counts)
