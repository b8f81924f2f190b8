"""What becomes of the sales in a race that has just been called off."""

from msgspec.structs import replace

from horses.engine.night.card import Card, CardRace, Horse, apart_from_money, check_card
from horses.play.idempotency import Conflict
from horses.play.night.card.saving import card_of, save_card, store_card
from horses.play.night.fundraiser.auction import next_unsold
from horses.play.night.losses import Losses
from horses.play.night.transaction import NightTransaction
from horses.store.night.nights import Slide
from horses.store.races import RaceState


def run_again(tx: NightTransaction) -> None:
    """The race that was called off comes next, with its sales. A copy keeps its old place."""
    card, race = _called_off(tx)
    horses = tuple(replace(_unsold(horse), id=0) for horse in race.horses)
    left = apart_from_money(replace(race, id=0, horses=horses, prize="", auction=None))
    if race.auction:  # a lot whose sale was cancelled goes back under the hammer
        race = replace(race, horses=tuple(h if h.price_cents else _unsold(h) for h in race.horses))
    before, after = card.races[: tx.race.number - 1], card.races[tx.race.number :]
    card = replace(card, races=(*before, left, race, *after))
    check_card(card)
    if after and after[0].is_under_the_hammer:
        raise Conflict("The next auction has begun, so no race can come before it.")
    store_card(tx, card.completed(iter(())))
    tx.notify_room(slide=Slide.NONE, lot=next_unsold(race, after=0))


def _unsold(horse: Horse) -> Horse:
    return replace(horse, owner="", guest_id=None)


def cancel_sales(tx: NightTransaction) -> None:
    """Nothing is owed for the called-off race's horses, and what was paid leaves the takings."""
    card, race = _called_off(tx)
    tx.confirm(Losses.at(tx).of_cancelling_sales())
    save_card(tx, card.with_race(replace(race, horses=apart_from_money(race).horses)))


def _called_off(tx: NightTransaction) -> tuple[Card, CardRace]:
    tx.check_not_ended()
    if not tx.race.number or tx.race.state != RaceState.CALLED_OFF:
        raise Conflict("That is only for a race on the card that has just been called off.")
    card = card_of(tx)
    race = card.races[tx.race.number - 1]
    if card.is_run_again(tx.race.number):
        raise Conflict(f"It is already back on the card, as race {tx.race.number + 1}.")
    return card, race
