"""The one way in which a card changes, which keeps the takings in step with what is marked paid."""

from dataclasses import replace

from horses.engine.names import likeness
from horses.engine.racecard import Card, CardRace, Sale, apart_from_payment, check_card
from horses.engine.takings import Taking, check_amount, standing
from horses.play.night.meeting import Meeting
from horses.play.night.opening import spare_names
from horses.play.night.takings import check_room
from horses.play.once import Conflict
from horses.store import nights, takings


def card_of(meeting: Meeting) -> Card:
    return nights.read_card(meeting.connection, meeting.night.code)


def save_card(meeting: Meeting, card: Card) -> Card:
    """`card` comes from `card_of`. What is new on it has no id, and a new horse needs no name."""
    terms = meeting.night.terms
    check_card(card)
    for sale in card.sales():
        check_amount(sale.price_cents, terms.sign, "price")
    card = card.completed(spare_names(each.horse.name for each in card.entrants()))
    _check_fixed_races(meeting, card_of(meeting), card)
    nights.write_card(meeting.connection, meeting.night.code, card)
    _book_payments(meeting, card)
    meeting.announce(terms=replace(terms, races=len(card.races)))
    return card


def _check_fixed_races(meeting: Meeting, old: Card, new: Card) -> None:
    was, now = (list(map(apart_from_payment, card.races)) for card in (old, new))
    for index in range(meeting.race.number):
        if was[index : index + 1] != now[index : index + 1]:
            raise Conflict(f"Race {index + 1} has opened, so only what is paid can change in it.")
    if meeting.night.has_ended and was != now:
        raise Conflict("This night has ended, so only what is paid can change on its card.")
    for index, race in enumerate(old.races):
        kept = list(map(_line_up, new.races[index : index + 1]))
        if race.is_under_the_hammer and kept != [_line_up(race)]:
            raise Conflict(
                f"The auction of race {index + 1} has begun, so it keeps its place, "
                "its kind and its horses."
            )


def _line_up(race: CardRace) -> object:
    field = [(horse.id, horse.name) for horse in race.horses]
    return race.id, race.auction and race.auction.of_winners, field


def is_payment_for(entry: Taking, sale: Sale) -> bool:
    mine = entry.item, entry.kind, entry.amount_cents, likeness(entry.who)
    return mine == (sale.item, sale.kind, sale.price_cents, likeness(sale.who))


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
