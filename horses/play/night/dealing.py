"""What the host does for a sweepstake: takes its entries, and deals it."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from horses.engine.games import SWEEP
from horses.engine.names import likeness
from horses.engine.outside.field import Runner
from horses.engine.racecard import CardRace
from horses.engine.sweep.game import Percents, Sweep, check_percents
from horses.play.night.cards import card_of
from horses.play.night.losses import provisional_result, some_of
from horses.play.night.meeting import Meeting
from horses.play.night.sweeps import ON_SCREEN, Sweepstake, draws_of, race_in_view, sweep_at
from horses.play.night.telling import asking
from horses.play.once import Conflict
from horses.store import guests, races
from horses.store.nights import Slide
from horses.store.races import State

# With those that were cleared or thrown out.
MOST_DRAWS = 60


class Entered(NamedTuple):
    """All that the host sets."""

    holders: Sequence[str]
    price_cents: int
    percents: Percents


def _race_number(meeting: Meeting, item: int | None) -> int:
    card = card_of(meeting)
    numbers = {race.id: n for n, race in enumerate(card.races, 1) if race.is_outside}
    number = numbers.get(item) if item else race_in_view(card, meeting.race.number)
    if number is None:
        raise Conflict("A sweepstake is for a race on TV, and that race isn't on the card.")
    meeting.check_not_ended()
    race = meeting.race
    if number < race.number or (number == race.number and not race.is_waiting):
        raise Conflict("That race is over, so its sweepstake can't change.")
    return number


def _with_field(rules: Sweep, race: CardRace) -> Sweep:
    field = {runner.number: runner.name for runner in race.runners if not runner.is_scratched}
    return replace(rules, runners=tuple(field), names=tuple(field.values()), item=race.id)


def _open(meeting: Meeting, rules: Sweep) -> None:
    draws = draws_of(meeting.connection, meeting.night.code)
    if len(draws) >= MOST_DRAWS:
        raise Conflict(f"A night can begin {MOST_DRAWS} sweepstakes at most.")
    dealt = [each for each in draws if each.has_started and each.setup["item"] == rules.item]
    rules = replace(rules, thrown_out=len(dealt))
    meeting.stewards.open(meeting.night.code, SWEEP.name, len(draws) + 1, rules.setup)


def _check_undealt(sweep: Sweepstake | None, stamp: str | None, advice: str) -> None:
    if sweep and sweep.draw.has_started:
        raise Conflict("The horses have already been dealt.")
    if stamp is not None and stamp != (sweep.rules.stamp if sweep else ""):
        count = sweep.rules.entries if sweep else 0
        raise Conflict(
            f"Somebody else has changed the sweepstake, which now has {count} entries. {advice}"
        )


def _check_no_result(meeting: Meeting, number: int) -> None:
    if number == meeting.race.number and provisional_result(meeting.race):
        raise Conflict("The race has a result, so it is too late for a sweepstake.")


def _dropped(old: Sequence[str], new: Sequence[str]) -> list[str]:
    spellings = {likeness(holder): holder for holder in old}
    fewer = Counter(map(likeness, old)) - Counter(map(likeness, new))
    names = [spellings[key] + (f" ×{n}" if n > 1 else "") for key, n in fewer.items()]
    return [f"{'an entry' if fewer.total() == 1 else 'entries'} for {', '.join(names)}"] * bool(
        names
    )


def take_entries(meeting: Meeting, item: int | None, entered: Entered, stamp: str | None) -> None:
    """With no names there is no sweepstake. `stamp` is that of the one that the page showed."""
    number = _race_number(meeting, item)
    sweep = sweep_at(meeting, number)
    dropped = _dropped(sweep.rules.holders, entered.holders) if sweep else []
    replacing = "Save again to replace theirs, or reload to see it."
    _check_undealt(sweep, stamp, asking(dropped) if dropped else replacing)
    if entered.holders:
        _check_no_result(meeting, number)
        check_percents(entered.percents)
    meeting.confirm(dropped, "names")
    if not entered.holders:
        if sweep:
            meeting.stewards.call_off(sweep.draw)
        return
    terms = entered._asdict() | {
        "holders": tuple(entered.holders),
        "entries": len(entered.holders),
    }
    roll = guests.roll(meeting.connection, meeting.night.code)
    rules = sweep.rules.linked(roll) if sweep else SWEEP
    rules = replace(rules, sign=meeting.night.terms.sign, **terms).linked(roll)
    rules = _with_field(rules, card_of(meeting).races[number - 1])
    if sweep:
        races.amend(meeting.connection, sweep.draw, setup=rules.setup)
    else:
        _open(meeting, rules)


def _at_hand(meeting: Meeting, item: int | None) -> Sweepstake:
    number = _race_number(meeting, item)
    if (sweep := sweep_at(meeting, number)) is None:
        raise Conflict("The sweepstake has no entries yet. Save the names first.")
    if number != meeting.race.number:
        raise Conflict(f"It can be dealt once race {number} has opened.")
    return sweep


def deal(meeting: Meeting, item: int | None, word: str, stamp: str | None) -> None:
    sweep = _at_hand(meeting, item)
    _check_undealt(sweep, stamp, "Check them, and deal again.")
    _check_no_result(meeting, sweep.number)
    setup = _with_field(sweep.rules, sweep.on_card).setup
    draw = races.amend(meeting.connection, sweep.draw, setup=setup)
    meeting.stewards.start(draw, word, meeting.stewards.course.settings.pace)
    meeting.announce(slide=ON_SCREEN)


def hurry(meeting: Meeting) -> None:
    if (sweep := sweep_at(meeting)) and sweep.draw.state == State.RUNNING:
        meeting.stewards.settle(sweep.draw)


def throw_out(meeting: Meeting, item: int | None, stamp: str | None) -> None:
    """The next deal has a new seed, and every page of it says that there was an earlier one."""
    sweep = _at_hand(meeting, item)
    if not sweep.is_dealt or stamp not in (None, sweep.rules.stamp):
        raise Conflict("That deal isn't the one that stands now.")
    if sweep.placings:
        raise Conflict("The race has a result, so the deal stands.")
    _open(meeting, sweep.rules)


def follow_runners(meeting: Meeting, number: int, runners: Sequence[Runner]) -> None:
    """Hands go by number, so a deal can't outlive a list that gives its numbers to other horses."""
    sweep = sweep_at(meeting, number)
    if not (sweep and sweep.draw.has_started):
        return
    names = {runner.number: likeness(runner.name) for runner in runners}
    changed = [
        str(runner)
        for runner in sweep.on_card.runners
        if runner.number in sweep.rules.runners
        and names.get(runner.number) != likeness(runner.name)
    ] or list(map(str, sweep.rules.renumbered(runners)))
    if changed:
        deal = "the sweepstake's deal, which you would make again with the same entries"
        keep = "To keep it, list these as they were, and mark any that won't run as a non-runner"
        meeting.confirm([f"{deal}. {keep}: {some_of(changed)}"], "runners")
        _open(meeting, _with_field(sweep.rules, replace(sweep.on_card, runners=tuple(runners))))


def show(meeting: Meeting, is_shown: bool) -> None:
    if sweep_at(meeting) is None:
        raise Conflict("This race has no sweepstake to show.")
    meeting.announce(slide=ON_SCREEN if is_shown else Slide.NONE)
