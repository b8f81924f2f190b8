"""What only the host does. Each action takes the meeting that `preside` gives."""

import hmac
from collections.abc import Iterator, Set
from contextlib import contextmanager
from dataclasses import replace
from typing import NamedTuple

from horses.engine.betting import Order
from horses.engine.games import NIGHT
from horses.engine.racecard import Card
from horses.engine.refusal import Refusal
from horses.engine.time_of_day import seconds_until
from horses.play.course import Course
from horses.play.lifecycle import check_commitment, new_key
from horses.play.night import auction
from horses.play.night.attendance import Attendance
from horses.play.night.cards import card_of
from horses.play.night.losses import Losses
from horses.play.night.meeting import Meeting, NotAllowed, convene
from horses.play.night.opening import open_practice, open_race
from horses.play.night.practice import tickets_of
from horses.play.night.running_order import RunningOrder
from horses.play.once import Conflict, Token
from horses.store import guests, nights, races, takings
from horses.store.guests import Guest
from horses.store.nights import Slide
from horses.store.races import State

LONGEST_COUNTDOWN_S = 3600
# Each stays in the database, with a purse for every guest who bet.
MOST_PRACTICES = 20


@contextmanager
def preside(
    course: Course, code: str, player: str, token: Token, commitment: str = ""
) -> Iterator[Meeting]:
    """`commitment` names the race that the host's page showed. A script may leave it out."""
    with convene(course, code, token) as meeting:
        if not nights.is_host(meeting.connection, code, player):
            raise NotAllowed
        if commitment:
            check_commitment(meeting.race, commitment)
        yield meeting
        if not meeting.was_aside:
            meeting.announce()


def take_control(course: Course, code: str, player: str, host_key: str) -> None:
    with convene(course, code, None) as meeting:
        if not hmac.compare_digest(host_key, meeting.night.host_key):
            raise NotAllowed
        nights.add_host(meeting.connection, code, player)


def withdraw_link(meeting: Meeting, player: str, shown_tag: str) -> None:
    """`shown_tag` is the start of the key that the page showed. A script may leave it out."""
    connection, code = meeting.connection, meeting.night.code
    if not meeting.night.host_key.startswith(shown_tag):
        raise Conflict("That link was already withdrawn. This is a newer one.")
    nights.dismiss_other_hosts(connection, code, player)
    # Any host could have copied these, and each is the key to a purse.
    guests.renew_return_keys(connection, {key: new_key() for key in guests.names(connection, code)})
    meeting.tell(host_key=new_key())


def close(meeting: Meeting, commitment: str, seconds: int) -> None:
    """Close betting now, or after a countdown, which a later call may move."""
    check_commitment(meeting.race, commitment)
    if not 0 <= seconds <= LONGEST_COUNTDOWN_S:
        raise Refusal(f"A countdown is {LONGEST_COUNTDOWN_S:,} seconds at most.", "seconds")
    _count_down(meeting, seconds)


def _count_down(meeting: Meeting, seconds: int | None) -> None:
    """Phones have the countdown from the pulse, and the close is a new stage."""
    meeting.stewards.count_down(meeting.race, seconds)
    meeting.tell()


def close_at(meeting: Meeting, commitment: str, typed: str, ahead_of_utc_s: int) -> None:
    check_commitment(meeting.race, commitment)
    local_s = meeting.stewards.now_ms // 1000 + ahead_of_utc_s
    _count_down(meeting, seconds_until(typed, "at", local_s))


def stop_countdown(meeting: Meeting) -> None:
    _count_down(meeting, None)


def start(meeting: Meeting, commitment: str, word: str) -> None:
    _check_waiting(meeting, commitment)
    if not meeting.race.rules.is_drawn:
        raise Conflict("This race is run on TV. Enter its result when it is over.")
    if meeting.race.takes_bets(meeting.stewards.now_ms):
        raise Conflict("Close betting first, so that nobody bets after the word is known.")
    meeting.stewards.start(meeting.race, word, meeting.stewards.course.settings.pace)


def call_off(meeting: Meeting, commitment: str) -> None:
    _check_waiting(meeting, commitment)
    meeting.confirm(Losses.at(meeting).of_calling_off())
    meeting.stewards.call_off(meeting.race)
    meeting.announce(slide=Slide.NONE)


def _check_waiting(meeting: Meeting, commitment: str) -> None:
    check_commitment(meeting.race, commitment)
    if not meeting.race.is_waiting:
        what = "started" if meeting.race.has_started else "been called off"
        raise Conflict(f"This race has already {what}.")


def _check_over(meeting: Meeting) -> None:
    race = meeting.race
    if not race.is_over:
        name = f"Race {race.number}" if race.number else "The practice race"
        raise Conflict(f"{name} isn't over yet.")


def show(meeting: Meeting, slide: str, seen: str | None = None) -> None:
    """`seen` is the slide that the host's page said was showing. A script may leave it out."""
    _check_over(meeting)
    order = RunningOrder(meeting.night, meeting.race, card_of(meeting))
    if slide not in list(Slide):
        raise Refusal(f"The slides are {', '.join(filter(None, Slide))}.")
    if seen is not None and order.showing not in (seen, slide):
        raise Conflict("The big screen had already moved on. This is where it is now.")
    if not order.has(slide):
        raise Conflict("The big screen can't show that at this point in the night.")
    if slide in (Slide.AUCTION, Slide.PARADE):
        auction.line_up(meeting)
    meeting.announce(slide=slide)


def practise(meeting: Meeting) -> None:
    meeting.check_not_ended()
    if meeting.race.number:
        raise Conflict("Race 1 has already opened, so it is too late for a practice.")
    _check_over(meeting)
    if len(races.of_owners(meeting.connection, [meeting.night.code], NIGHT.name)) >= MOST_PRACTICES:
        raise Conflict(f"A night has {MOST_PRACTICES} practice races at most. Open race 1.")
    open_practice(meeting.stewards, meeting.night)
    meeting.announce(slide=Slide.NONE)


def open_next(meeting: Meeting) -> None:
    """After the last race, this ends the night."""
    meeting.check_not_ended()
    _check_over(meeting)
    if meeting.race.number == meeting.night.terms.races:
        end(meeting)
    else:
        meeting.confirm(Losses.at(meeting).of_opening())
        auction.line_up(meeting)
        open_race(meeting.stewards, meeting.night, meeting.race.number + 1)
        meeting.announce(slide=Slide.NONE)


def open_first(meeting: Meeting) -> None:
    """A practice race that is still taking bets makes way."""
    if meeting.race.number:
        raise Conflict("Race 1 has already opened.")
    if meeting.race.is_waiting:
        meeting.stewards.call_off(meeting.race)
        meeting.race = replace(meeting.race, state=State.CALLED_OFF)
    open_next(meeting)


def end(meeting: Meeting) -> None:
    if meeting.race.state == State.RUNNING:
        raise Conflict("A race is running. Wait for the finish.")
    meeting.confirm(Losses.at(meeting).of_ending())
    if meeting.race.is_waiting:
        meeting.stewards.call_off(meeting.race)
    meeting.announce(has_ended=True, slide=Slide.NONE)


class BottomLine(NamedTuple):
    raised_cents: int
    owed_cents: int


def bottom_line(attendance: Attendance, card: Card) -> BottomLine:
    """For the host, who sees it whether or not the room does."""
    raised_cents = takings.raised_cents(attendance.connection, attendance.moment.night.code)
    return BottomLine(raised_cents, card.owed_cents)


def guest_by_id(meeting: Meeting, guest_id: int) -> Guest:
    guest = guests.find(meeting.connection, meeting.night.code, guest_id)
    if guest is None:
        raise Conflict("That guest isn't in this night.")
    return guest


def lock(meeting: Meeting, is_locked: bool) -> None:
    meeting.tell(is_locked=is_locked)


def add_guest(meeting: Meeting, typed_name: str, table: int | None) -> None:
    meeting.tell(meeting.admit(typed_name, None, table).id)


def bet_for(meeting: Meeting, guest: Guest, commitment: str, order: Order) -> None:
    meeting.bet(guest, commitment, order)
    meeting.tell(guest.id)


def cancel_for(meeting: Meeting, guest: Guest, numbers: Set[int]) -> None:
    meeting.cancel(guest, numbers)
    meeting.tell(guest.id)


def remove(meeting: Meeting, guest: Guest) -> None:
    """Once betting has closed their tickets stand, or the host could shift the prices."""
    meeting.confirm(Losses.at(meeting).of_removing(guest))
    if meeting.race.takes_bets(meeting.stewards.now_ms):
        meeting.stewards.refund(tickets_of(meeting.connection, meeting.race, guest.id))
    guests.amend(meeting.connection, guest, is_removed=True, likeness=None)
