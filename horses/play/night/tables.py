"""The room's tables, and who sits at them. A table keeps its number, which its card has printed."""

from collections.abc import Sequence
from dataclasses import replace

from horses.engine import names
from horses.engine.night import MOST_TABLES
from horses.engine.refusal import Refusal
from horses.play.course import Course
from horses.play.night.meeting import Meeting, NotAllowed, convene
from horses.play.night.standings import read_standings
from horses.play.once import Conflict, Token
from horses.store import guests, nights

SETTLED_IN = "Your score counts for your table now, so only the host can move you."


def _usual_name(number: int) -> str:
    return f"Table {number}"


def _lay(meeting: Meeting, tables: Sequence[str], field: str) -> None:
    keys = list(map(names.likeness, tables))
    for place, name in enumerate(tables):
        if keys[place] in keys[:place]:
            raise Refusal(f"Two tables would be called “{name}”.", field)
    meeting.announce(terms=replace(meeting.night.terms, tables=tuple(tables)))


def set_count(meeting: Meeting, count: int, shown: int | None) -> None:
    """`shown` is how many the host's page had. A script may leave it out."""
    tables = meeting.night.terms.tables
    if count > MOST_TABLES:
        raise Refusal(f"A night has {MOST_TABLES} tables at most.", "count")
    if shown not in (None, len(tables)) and count != len(tables):
        raise Conflict(f"Another host has just made it {len(tables)}. Save again to change that.")
    last = max(guests.seating(meeting.connection, meeting.night.code).values(), default=0)
    if last > count:
        raise Conflict(f"There are guests at “{tables[last - 1]}”. Move them first.", "count")
    added = map(_usual_name, range(len(tables) + 1, count + 1))
    _lay(meeting, [*tables[:count], *added], "count")


def rename(meeting: Meeting, number: int, typed: str, shown: str) -> None:
    meeting.check_table(number)
    tables = list(meeting.night.terms.tables)
    was, name = tables[number - 1], names.clean_if_any(typed, "name") or _usual_name(number)
    if shown and was not in (shown, name):
        raise Conflict(f"Another host has just named it “{was}”. Save again to change that.")
    tables[number - 1] = name
    _lay(meeting, tables, "name")


def seat(meeting: Meeting, typed_name: str, number: int | None) -> None:
    meeting.check_table(number)
    name = names.clean(typed_name, "guest")
    guest = guests.find_by_name(meeting.connection, meeting.night.code, name)
    if guest is None:
        raise Refusal(f"No guest is called “{name}”.", "guest")
    guests.amend(meeting.connection, guest, table_number=number)


def choose(course: Course, code: str, player: str, token: Token, number: int | None) -> None:
    """Once ranked, a guest stays put, or the best would all move to one table."""
    with convene(course, code, token) as meeting:
        guest = guests.of_player(meeting.connection, code, player)
        if guest is None or guest.is_removed:
            raise NotAllowed
        if number == guest.table_number:
            return
        meeting.check_not_ended()
        meeting.check_table(number)
        if guest.id in read_standings(meeting.connection, meeting.night).ranks:
            if guest.table_number:
                raise Conflict(SETTLED_IN)
            meeting.announce()
        guests.amend(meeting.connection, guest, table_number=number)


def tables_in_room(course: Course, code: str, room_key: str) -> Sequence[str]:
    """Only for a holder of the QR code's key, or codes could be guessed here."""
    with course.database.read() as connection:
        night = nights.find_by_room_key(connection, room_key) if room_key.isascii() else None
    return night.terms.tables if night and night.code == code else ()
