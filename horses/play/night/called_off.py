"""What becomes of the sales in a race that has just been called off."""

from msgspec.structs import replace

from horses.engine.racecard import Card, CardRace, Horse, apart_from_money, check_card
from horses.play.night.auction import next_unsold
from horses.play.night.cards import card_of, save_card, store_card
from horses.play.night.losses import Losses
from horses.play.night.meeting import Meeting
from horses.play.once import Conflict
from horses.store.nights import Slide
from horses.store.races import State


def run_again(meeting: Meeting) -> None:
    """The race that was called off comes next, with its sales. A copy keeps its old place."""
    card, race = _called_off(meeting)
    horses = tuple(replace(_unsold(horse), id=0) for horse in race.horses)
    left = apart_from_money(replace(race, id=0, horses=horses, prize="", auction=None))
    if race.auction:  # a lot whose sale was cancelled goes back under the hammer
        race = replace(race, horses=tuple(h if h.price_cents else _unsold(h) for h in race.horses))
    before, after = card.races[: meeting.race.number - 1], card.races[meeting.race.number :]
    card = replace(card, races=(*before, left, race, *after))
    check_card(card)
    if after and after[0].is_under_the_hammer:
        raise Conflict("The next auction has begun, so no race can come before it.")
    store_card(meeting, card.completed(iter(())))
    meeting.announce(slide=Slide.NONE, lot=next_unsold(race, after=0))


def _unsold(horse: Horse) -> Horse:
    return replace(horse, owner="", guest_id=None)


def cancel_sales(meeting: Meeting) -> None:
    """Nothing is owed for the called-off race's horses, and what was paid leaves the takings."""
    card, race = _called_off(meeting)
    meeting.confirm(Losses.at(meeting).of_cancelling_sales())
    save_card(meeting, card.with_race(replace(race, horses=apart_from_money(race).horses)))


def _called_off(meeting: Meeting) -> tuple[Card, CardRace]:
    meeting.check_not_ended()
    if not meeting.race.number or meeting.race.state != State.CALLED_OFF:
        raise Conflict("That is only for a race on the card that has just been called off.")
    card = card_of(meeting)
    race = card.races[meeting.race.number - 1]
    if card.is_run_again(meeting.race.number):
        raise Conflict(f"It is already back on the card, as race {meeting.race.number + 1}.")
    return card, race
