"""Reading a night's takings, card and results, for the treasurer."""

from horses.engine.treasury import Finish, Report, draw_up
from horses.play.night.attendance import Attendance
from horses.store import nights, takings
from horses.store.races import State


def read_report(attendance: Attendance) -> Report:
    connection, night = attendance.connection, attendance.moment.night
    finishes = {
        race.number: Finish(race.id, race.result["order"][0] if race.result else None)
        for race, _ in attendance.results()
        if race.state in (State.SETTLED, State.CALLED_OFF)
    }
    return draw_up(
        nights.read_card(connection, night.code),
        takings.of_night(connection, night.code),
        finishes,
        night.terms.target_cents,
        night.has_ended,
    )
