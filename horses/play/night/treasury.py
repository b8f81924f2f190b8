"""Reading a night's takings, card and results, for the treasurer."""

from horses.engine.games import NIGHT
from horses.engine.treasury import Finish, Report, draw_up
from horses.play.night.attendance import Attendance
from horses.store import guests, takings
from horses.store.races import Race


def _finish(race: Race) -> Finish:
    if race.result is None:
        return Finish(race.id, None)
    rules = NIGHT.set_up(race.setup)
    return Finish(race.id, rules.first_three(race.result)[0].number, rules.headline(race.result))


def read_report(attendance: Attendance) -> Report:
    connection, night = attendance.connection, attendance.moment.night
    finishes = {race.number: _finish(race) for race, _ in attendance.results() if race.is_over}
    return draw_up(
        attendance.card(),
        guests.names(connection, night.code),
        takings.of_night(connection, night.code),
        finishes,
        night.terms.target_cents,
        night.has_ended,
    )
