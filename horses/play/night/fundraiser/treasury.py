"""Reading a night's takings, card and results, for the treasurer."""

from horses.engine.night.fundraiser.treasury import Finish, TreasurersReport, draw_up
from horses.engine.registry import NIGHT
from horses.play.night.reader import NightReader
from horses.store.night import guests, takings
from horses.store.races import Race


def _finish(race: Race) -> Finish:
    if race.result is None:
        return Finish(race.id, None)
    rules = NIGHT.set_up(race.setup)
    return Finish(race.id, rules.first_three(race.result)[0].number, rules.headline(race.result))


def read_report(reader: NightReader) -> TreasurersReport:
    connection, night = reader.connection, reader.state.night
    finishes = {race.number: _finish(race) for race, _ in reader.results() if race.is_over}
    return draw_up(
        reader.card(),
        guests.names(connection, night.code),
        takings.of_night(connection, night.code),
        finishes,
        night.terms.target_cents,
        night.has_ended,
    )


def unrun_races(reader: NightReader) -> set[int]:
    """As the statement marks them."""
    return read_report(reader).unrun
