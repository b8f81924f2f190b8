"""What anyone who has a race's id may see of it."""

from horses.engine.games import GAMES
from horses.engine.receipt import FORMAT, PaidBet, Receipt
from horses.play.course import Course
from horses.play.lifecycle import Stewards
from horses.play.once import Conflict
from horses.play.slip import Slip
from horses.store import bets, races
from horses.store.races import Race, State


def find_race(course: Course, race_id: str) -> Race | None:
    """The race as stored: it may have finished without being settled yet."""
    with course.database.read() as connection:
        return races.find(connection, race_id)


def catch_up(course: Course, race: Race) -> Slip:
    """The race and all its tickets, settled first if it has finished."""
    is_due = race.is_due(course.now_ms())
    with course.database.write(race.owner) if is_due else course.database.read() as connection:
        race = races.find(connection, race.id) or race
        if is_due and race.state == State.RUNNING:
            race = Stewards(course, connection).settle(race)
        return Slip(race, bets.standing(connection, race.id))


def receipt_of(slip: Slip) -> Receipt:
    race = slip.race
    if race.result is None:
        raise Conflict("The receipt is written when the race has finished.")
    return Receipt(
        format=FORMAT,
        game=race.game,
        commitment=race.commitment,
        server_seed=race.server_seed.hex(),
        client_seed=race.client_seed,
        setup={key: race.setup[key] for key in GAMES[race.game].first_setup},
        result=race.result,
        bets=[
            PaidBet(t.bet.kind, t.bet.picks, t.bet.stake_cents, t.payout_cents, t.number)
            for t in slip.tickets
        ],
        race_id=race.id,
    )
