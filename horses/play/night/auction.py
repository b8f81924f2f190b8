"""Selling a race's horses to the highest bidders, just before it opens."""

from typing import NamedTuple

from msgspec.structs import replace

from horses.engine import names
from horses.engine.auction import begun
from horses.engine.games import NIGHT
from horses.engine.names import likeness
from horses.engine.night import MOST_RACES
from horses.engine.racecard import Card, CardRace, Entrant, Horse
from horses.engine.refusal import Refusal
from horses.engine.silks import usual_silks
from horses.engine.takings import check_amount
from horses.play.night.cards import card_of, save_card
from horses.play.night.meeting import Meeting
from horses.play.once import Conflict
from horses.store import guests, races


class Bid(NamedTuple):
    """The one that won a lot. With no buyer and no price, the lot is unsold."""

    buyer: str
    price_cents: int
    is_paid: bool

    @classmethod
    def on(cls, horse: Horse) -> "Bid":
        return cls(horse.owner, horse.price_cents, horse.is_paid)

    @property
    def stamp(self) -> str:
        return f"{self.price_cents} {self.is_paid:d} {self.buyer}".strip()


def line_up(meeting: Meeting) -> None:
    """Settle the field of the next race, if it is an auction race. A second call does nothing."""
    card = card_of(meeting)
    race = next(iter(card.races[meeting.race.number :]), None)
    if race is None or race.auction is None or race.auction.has_begun:
        return
    race = begun(race, race.auction, _finishes(meeting, card))
    save_card(meeting, card.with_race(race))
    meeting.announce(lot=next_unsold(race, after=0))


def _finishes(meeting: Meeting, card: Card) -> list[list[Horse]]:
    def as_it_ran(race: CardRace, number: int) -> Horse:
        horse = race.horses[number - 1]
        return replace(horse, silks=horse.silks or usual_silks(number, horse.name))

    latest = races.latest(meeting.connection, meeting.night.code, NIGHT.name, MOST_RACES)
    return [
        [as_it_ran(card.races[race.number - 1], number) for number in race.finishing_order]
        for race in reversed(latest)
        if race.number > 0 and race.result and race.rules.is_drawn
    ]


def next_unsold(race: CardRace, after: int) -> int:
    """It goes round again for those that were passed over. 0 when all are sold."""
    unsold = [number for number, horse in enumerate(race.horses, 1) if not horse.owner]
    return min(unsold, key=lambda number: (number <= after, number), default=0)


def _lot(meeting: Meeting, card: Card, horse_id: int) -> Entrant:
    meeting.check_not_ended()
    lot = card.entrant(horse_id)
    if lot and lot.race_number <= meeting.race.number:
        raise Conflict(f"Race {lot.race_number} has opened, so its auction is over.")
    is_next = lot and lot.race_number == meeting.race.number + 1
    if not (lot and is_next and lot.race.auction and lot.race.auction.has_begun):
        raise Conflict("That horse isn't in this auction.")
    return lot


def put_up(meeting: Meeting, horse_id: int) -> None:
    meeting.announce(lot=_lot(meeting, card_of(meeting), horse_id).number)


def sell(meeting: Meeting, horse_id: int, bid: Bid, shown: str) -> None:
    """`shown` is the stamp of the bid that the host's page had. A script may leave it out."""
    card = card_of(meeting)
    lot = _lot(meeting, card, horse_id)
    if shown and shown != Bid.on(lot.horse).stamp:
        state = f"is now {lot.horse.owner}’s" if lot.horse.owner else "is now unsold"
        raise Conflict(f"Somebody else has just changed lot {lot.number}, which {state}. Check it.")
    buyer = names.clean_if_any(bid.buyer, "buyer")
    if buyer:
        check_amount(bid.price_cents, meeting.night.terms.sign, "price")
    elif bid.price_cents or not lot.horse.owner:
        raise Refusal("Type the buyer's name.", "buyer")
    guest = guests.find_by_name(meeting.connection, meeting.night.code, buyer) if buyer else None
    is_same = likeness(buyer) == likeness(lot.horse.owner)
    if lot.horse.guest_id and buyer and not (is_same or guest):
        advice = "If only the spelling is wrong, correct it on the card instead"
        meeting.confirm([f"its link to the guest who is “{lot.horse.owner}”. {advice}"], "buyer")
    horse = replace(
        lot.horse,
        owner=guest.name if guest else buyer,
        guest_id=lot.horse.guest_id if is_same else None,
        price_cents=bid.price_cents,
        is_paid=bid.is_paid and bool(buyer),
    )
    save_card(meeting, card.with_horse(horse))
    meeting.announce(lot=next_unsold(lot.race.with_horse(horse), after=lot.number))
