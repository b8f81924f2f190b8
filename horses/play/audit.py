"""Checks the books: each purse against its ledger, and each bet against its race's draw."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from horses.engine.games import GAMES, NIGHT
from horses.engine.money import money
from horses.engine.receipt import first_difference
from horses.play.course import Course
from horses.play.slip import Slip
from horses.play.watch import receipt_of
from horses.store import bets, guests, ledger, nights, races
from horses.store.bets import Ticket
from horses.store.database import Connection
from horses.store.ledger import Entry, Purse, Reason
from horses.store.races import Race, State


@dataclass(frozen=True, slots=True)
class Audit:
    purses: int
    entries: int
    races: int
    faults: list[str]


def audit(course: Course) -> Audit:
    with course.database.inspect() as connection:
        by_purse: dict[int, list[Entry]] = defaultdict(list)
        by_ticket: dict[int, list[Entry]] = defaultdict(list)
        for entry in ledger.all_entries(connection):
            by_purse[entry.purse_id].append(entry)
            if entry.ticket is not None:
                by_ticket[entry.ticket].append(entry)
        entries = sum(map(len, by_purse.values()))
        purses = ledger.all_purses(connection)
        openings = _guests_openings(connection)
        faults: list[str] = []
        for purse in purses:
            opening_cents = openings.get(purse.id, GAMES[purse.game].purse_cents)
            faults += _purse_faults(purse, opening_cents, by_purse.pop(purse.id, []))
        every_race = list(races.all_races(connection))
        for race in every_race:
            tickets = bets.ever_placed(connection, race.id)
            faults += _race_faults(Slip(race, [t for t in tickets if not t.refunded]))
            for ticket in tickets:
                faults += _ticket_faults(race, ticket, by_ticket.pop(ticket.number, []))
    faults += [f"Purse {key} is in the ledger, but is missing." for key in by_purse]
    faults += [f"Ticket {key} is in the ledger, but on no race." for key in by_ticket]
    return Audit(len(purses), entries, len(every_race), faults)


def _guests_openings(connection: Connection) -> dict[int, int]:
    codes = guests.night_of_each(connection)
    found = {code: nights.find(connection, code) for code in set(codes.values())}
    return {key: night.terms.purse_cents for key, code in codes.items() if (night := found[code])}


def _purse_faults(purse: Purse, opening_cents: int, entries: list[Entry]) -> Iterator[str]:
    game = GAMES[purse.game]
    balance = debt = 0
    for position, entry in enumerate(entries):
        balance += entry.amount_cents
        debt += entry.debt_cents
        match entry.reason:
            case Reason.OPENING:
                is_sound = position == 0 and (balance, debt) == (opening_cents, 0)
            case Reason.NEW_GAME:
                is_sound = game is not NIGHT and (balance, debt) == (opening_cents, 0)
            case Reason.LOAN:
                is_sound = entry.amount_cents == entry.debt_cents and 0 <= debt <= game.credit_cents
            case Reason.GIFT:
                is_sound = game is NIGHT and entry.amount_cents == entry.debt_cents > 0
            case _:
                is_sound = entry.ticket is not None
        if balance < 0 or not is_sound:
            yield f"Purse {purse.id}: its entry {position + 1} ({entry.reason}) breaks the rules."
    if (purse.balance_cents, purse.debt_cents) != (balance, debt):
        yield (
            f"Purse {purse.id} holds {money(purse.balance_cents)} and owes "
            f"{money(purse.debt_cents)}; its ledger gives {money(balance)} and {money(debt)}."
        )


def _race_faults(slip: Slip) -> Iterator[str]:
    race = slip.race
    if len(slip.tickets) != (0 if race.state == State.CALLED_OFF else race.tickets):
        yield f"Race {race.id} has {len(slip.tickets)} tickets standing, which doesn't fit it."
    if (race.state == State.SETTLED) != (race.result is not None):
        yield f"Race {race.id} is {race.state}, which doesn't fit its result."
    elif race.result is not None and (difference := first_difference(receipt_of(slip))):
        yield f"Race {race.id}: {difference}."


def _ticket_faults(race: Race, ticket: Ticket, entries: list[Entry]) -> Iterator[str]:
    due = {Reason.STAKE: -ticket.bet.stake_cents}
    if ticket.refunded:
        due[Reason.REFUND] = ticket.bet.stake_cents
    elif race.state == State.SETTLED and ticket.payout_cents:
        due[Reason.PAYOUT] = ticket.payout_cents
    expected = (Entry(ticket.purse_id, why, cents, 0, ticket.number) for why, cents in due.items())
    if Counter(entries) != Counter(expected):
        yield f"Ticket {ticket.number}: the ledger doesn't hold exactly its {' and '.join(due)}."
