"""The room's tables, and who sits at them. A table keeps its number, which its card has printed."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from horses.engine import names
from horses.engine.night import MOST_TABLES
from horses.engine.refusal import Refusal
from horses.play.course import Course
from horses.play.night.guest import present
from horses.play.night.meeting import Meeting, convene
from horses.play.once import Conflict, Token
from horses.store import guests, nights
from horses.store.guests import Guest

SETTLED_IN = "Your score counts for your table now, so only the host or the desk can move you."


def _usual_name(number: int) -> str:
    return f"Table {number}"


def lay(meeting: Meeting, tables: Sequence[str], field: str = "") -> None:
    keys = list(map(names.likeness, tables))
    for place, name in enumerate(tables):
        if keys[place] in keys[:place]:
            raise Refusal(f"Two tables would be called “{name}”.", field or field_of(place + 1))
    meeting.announce(terms=replace(meeting.night.terms, tables=tuple(tables)))


def set_count(meeting: Meeting, count: int, shown: int | None) -> None:
    """`shown` is how many the host's page had. A script may leave it out."""
    tables = meeting.night.terms.tables
    if count > MOST_TABLES:
        raise Refusal(f"A night has {MOST_TABLES} tables at most.", "count")
    if shown not in (None, len(tables)) and count != len(tables):
        raise Conflict(f"Another host has just made it {len(tables)}. Press again to change that.")
    last = max(guests.seating(meeting.connection, meeting.night.code).values(), default=0)
    if last > count:
        raise Conflict(f"There are guests at “{tables[last - 1]}”. Move them first.", "count")
    added = map(_usual_name, range(len(tables) + 1, count + 1))
    lay(meeting, [*tables[:count], *added], "count")


def field_of(number: int) -> str:
    return f"table-{number}"


def named(tables: Sequence[str], typed: Mapping[str, str]) -> list[str]:
    """`typed` has the names that were typed over, by field. A blank brings back the usual one."""
    fields = {field_of(number): number for number in range(1, len(tables) + 1)}
    if gone := [text for field, text in typed.items() if field not in fields]:
        raise Conflict(
            f"Not saved: somebody else has removed the table that you named “{gone[0][:40]}”. "
            "Press again to save the rest."
        )
    return [
        names.clean_if_any(typed.get(field, name), field) or _usual_name(number)
        for (field, number), name in zip(fields.items(), tables, strict=True)
    ]


def move(meeting: Meeting, guest: Guest, number: int | None) -> None:
    """A ranked guest takes their score along, and that changes the tables on every page."""
    meeting.check_table(number)
    guests.amend(meeting.connection, guest, table_number=number)
    if guests.is_ranked(meeting.connection, guest):
        meeting.announce()
    else:
        meeting.tell(guest.id)


def seat(meeting: Meeting, typed_name: str, number: int | None) -> None:
    name = names.clean(typed_name, "guest")
    guest = guests.find_by_name(meeting.connection, meeting.night.code, name)
    if guest is None:
        raise Refusal(f"No guest is called “{name}”.", "guest")
    move(meeting, guest, number)


def choose(course: Course, code: str, player: str, token: Token, number: int | None) -> None:
    """Once ranked, a guest stays put, or the best would all move to one table."""
    with convene(course, code, token) as meeting:
        guest = present(meeting, player)
        if number == guest.table_number:
            return
        meeting.check_not_ended()
        meeting.check_table(number)
        if guests.is_ranked(meeting.connection, guest):
            if guest.table_number:
                raise Conflict(SETTLED_IN)
            meeting.announce()
        guests.amend(meeting.connection, guest, table_number=number)


def tables_in_room(course: Course, code: str, room_key: str) -> Sequence[str]:
    """Only for a holder of the QR code's key, or codes could be guessed here."""
    with course.database.read() as connection:
        night = nights.find_by_room_key(connection, room_key) if room_key.isascii() else None
    return night.terms.tables if night and night.code == code else ()
