"""The one way in which a card changes, which keeps the takings in step with what is marked paid."""

from dataclasses import replace

from horses.engine.games import NIGHT
from horses.engine.names import likeness
from horses.engine.night import MOST_RACES
from horses.engine.racecard import Card, CardRace, Sale, apart_from_money, check_card
from horses.engine.silks import usual_silks
from horses.engine.takings import Taking, check_amount, standing
from horses.play.night.meeting import Meeting
from horses.play.night.opening import rules_on_card, spare_names
from horses.play.night.takings import check_room
from horses.play.once import Conflict
from horses.store import nights, races, takings
from horses.store.database import Connection


def card_of(meeting: Meeting) -> Card:
    return nights.linked_card(meeting.connection, meeting.night.code)


def save_card(meeting: Meeting, card: Card) -> Card:
    """`card` comes from `card_of`. What is new on it has no id, and a new horse needs no name."""
    terms = meeting.night.terms
    check_card(card)
    for sale in card.sales():
        check_amount(sale.price_cents, terms.sign, "price")
    card = card.completed(spare_names(each.horse.name for each in card.entrants()))
    old = card_of(meeting)
    card = _with_silks_kept(old, card)
    _check_fixed_races(meeting, old, card)
    _check_bids(meeting, old, card)
    store_card(meeting, card)
    return card


def store_card(meeting: Meeting, card: Card) -> None:
    """Unchecked. Until the off, the open race follows a corrected bid or a renamed owner."""
    nights.write_card(meeting.connection, meeting.night.code, card)
    _book_payments(meeting, card)
    race = meeting.race
    if race.number and race.is_waiting and not card.races[race.number - 1].is_outside:
        now = rules_on_card(meeting.night.terms, card, race.number).setup
        follows = {key: now[key] for key in ("share_cents", "connections")}
        meeting.race = races.amend(meeting.connection, race, setup={**race.setup, **follows})
    meeting.announce(terms=replace(meeting.night.terms, races=len(card.races)))


def mark_paid(meeting: Meeting, card: Card, item: int, is_paid: bool) -> None:
    """No phone's own page shows this, so the room isn't told."""
    card = card.marked(item, is_paid)
    nights.write_card(meeting.connection, meeting.night.code, card)
    _book_payments(meeting, card)
    meeting.tell()


def started(connection: Connection, code: str) -> set[int]:
    """The numbers of the races that are running, or were run."""
    latest = races.latest(connection, code, NIGHT.name, MOST_RACES)
    return {race.number for race in latest if race.has_started and race.number > 0}


def _with_silks_kept(old: Card, new: Card) -> Card:
    """Silks that nobody chose come from the horse's name, so a new name would change them."""
    had = {each.horse.id: each.horse.name for each in old.entrants()}
    return new.amended(
        {
            horse.id: {"silks": usual_silks(number, had[horse.id])}
            for *_, number, horse in new.entrants()
            if not horse.silks and had.get(horse.id, horse.name) != horse.name
        }
    )


def _check_bids(meeting: Meeting, old: Card, new: Card) -> None:
    for number in started(meeting.connection, meeting.night.code):
        was, now = old.races[number - 1], new.races[number - 1]
        if was.auction and [h.price_cents for h in was.horses] != [
            h.price_cents for h in now.horses
        ]:
            raise Conflict(f"Race {number} was run for the pot that its bids made, so they stand.")


def _check_fixed_races(meeting: Meeting, old: Card, new: Card) -> None:
    was, now = (list(map(apart_from_money, card.races)) for card in (old, new))
    for index in range(meeting.race.number):
        if was[index : index + 1] != now[index : index + 1]:
            raise Conflict(
                f"Race {index + 1} has opened, so only its prices and payments can change."
            )
    if meeting.night.has_ended and was != now:
        raise Conflict("This night has ended, so only prices and payments can change.")
    for index, race in enumerate(old.races):
        kept = list(map(_line_up, new.races[index : index + 1]))
        if race.is_under_the_hammer and kept != [_line_up(race)]:
            raise Conflict(
                f"The auction of race {index + 1} has begun, so it keeps its place, "
                "its kind and its horses."
            )


def _line_up(race: CardRace) -> object:
    field = [(horse.id, horse.name) for horse in race.horses]
    return race.id, race.type, field


def is_payment_for(entry: Taking, sale: Sale) -> bool:
    terms = entry.kind, entry.amount_cents, likeness(entry.who)
    return entry.item == sale.item and terms == sale.terms


def _book_payments(meeting: Meeting, card: Card) -> None:
    code = meeting.night.code
    unbooked = {sale.item: sale for sale in card.sales() if sale.is_paid}
    new = []
    for entry in standing(takings.of_night(meeting.connection, code)):
        if entry.item in unbooked and is_payment_for(entry, unbooked[entry.item]):
            del unbooked[entry.item]
        elif entry.item is not None:
            new.append(entry.reversal())
    if unbooked:
        check_room(meeting, len(unbooked))
    new += [Taking(s.kind, s.price_cents, s.what, s.who, s.item) for s in unbooked.values()]
    takings.add(meeting.connection, code, new, meeting.stewards.now_ms)
