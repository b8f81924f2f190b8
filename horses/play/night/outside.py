"""What the host does for an outside race: changes its field, and enters its result."""

from collections.abc import Sequence

from msgspec.structs import replace

from horses.engine import names
from horses.engine.games import OUTSIDE
from horses.engine.outside.field import PLACES, Runner, check_runners, running
from horses.engine.outside.particulars import without_country
from horses.engine.outside.placings import read_horse, read_placings
from horses.engine.outside.race import OutsideRace, is_outside
from horses.engine.refusal import Refusal
from horses.play.night.cards import card_of, store_card
from horses.play.night.losses import provisional_result
from horses.play.night.meeting import Meeting, has_tote
from horses.play.night.sweeps import sweep_at
from horses.play.once import Conflict
from horses.store import bets, races
from horses.store.nights import Slide
from horses.store.races import State

_SOMEBODY_ELSE = "Somebody else has just entered a result."


def _undecided(meeting: Meeting) -> OutsideRace:
    race = meeting.race
    if not is_outside(race.setup):
        raise Conflict("That is only for a race on TV, and none is open.")
    if not race.is_waiting:
        raise Conflict(
            "The result is official, so nothing can change now."
            if race.result
            else "This race has been called off."
        )
    return OUTSIDE.set_up(race.setup)


def _store(meeting: Meeting, rules: OutsideRace) -> None:
    meeting.race = races.amend(meeting.connection, meeting.race, setup=rules.setup)


def _change_field(meeting: Meeting, rules: OutsideRace, runner: Runner) -> None:
    """The runner takes the place of any that has its number."""
    others = [each for each in rules.declared if each.number != runner.number]
    field = tuple(sorted([*others, runner], key=lambda each: each.number))
    check_runners(field, "horse", fewest=PLACES)
    sweep = sweep_at(meeting)
    is_new = runner.name not in (each.name for each in rules.declared)
    if is_new and sweep and sweep.draw.has_started and sweep.rules.renumbered([runner]):
        raise Conflict(
            f"{runner.name} was dealt in the sweepstake under another number. "
            "To change its number, first throw that deal out.",
            "name",
        )
    had_result, rules = rules.provisional, rules.with_field(field)
    if had_result and not rules.provisional:
        meeting.confirm(provisional_result(meeting.race))
    _store(meeting, rules)
    card = card_of(meeting)
    store_card(meeting, card.with_race(replace(card.races[meeting.race.number - 1], runners=field)))
    if shown := meeting.race.seal:
        meeting.race = meeting.stewards.seal(meeting.race)
        if meeting.race.seal != shown:  # no seal has the names
            _store(meeting, replace(rules, late_changes=(*rules.late_changes, runner)))


def _runner(rules: OutsideRace, typed: str) -> Runner:
    number = read_horse(typed, rules.declared, "horse")
    rules.check_declared([number], "horse")
    return next(runner for runner in rules.declared if runner.number == number)


def scratch(meeting: Meeting, typed: str) -> None:
    rules = _undecided(meeting)
    runner, stewards = _runner(rules, typed), meeting.stewards
    if runner.is_scratched:
        raise Conflict(f"Horse {runner.number}, {runner.name}, is already scratched.", "horse")
    if len(running(rules.declared)) == PLACES:
        raise Conflict(f"A result needs {PLACES} horses. Call the race off instead.", "horse")
    standing = bets.standing(meeting.connection, meeting.race.id)
    stewards.refund([t for t in standing if runner.number in t.bet.picks], bets.SCRATCHED)
    _change_field(meeting, rules, replace(runner, is_scratched=True))


def put_back(meeting: Meeting, typed: str) -> None:
    """Even after the close, or a slip of the finger could leave the winner out of the result."""
    rules = _undecided(meeting)
    _change_field(meeting, rules, replace(_runner(rules, typed), is_scratched=False))


def add_reserve(meeting: Meeting, number: int, typed_name: str) -> None:
    rules = _undecided(meeting)
    meeting.stewards.check_open(meeting.race)
    name = names.clean(without_country(typed_name))
    _check_number_is_free(rules.declared, number, name)
    _change_field(meeting, rules, Runner(number, name))


def respell(meeting: Meeting, typed: str, typed_name: str) -> None:
    """It keeps its number, and so its tickets."""
    rules, name = _undecided(meeting), names.clean(without_country(typed_name))
    _change_field(meeting, rules, replace(_runner(rules, typed), name=name))


def _check_number_is_free(declared: Sequence[Runner], number: int, name: str) -> None:
    """Tickets and a sweepstake's hands go by number, so none is ever given to another horse."""
    for runner in declared:
        if runner.number == number and names.likeness(runner.name) != names.likeness(name):
            raise Refusal(f"Number {number} belongs to {runner.name}. Choose another.", "horse")


def enter_result(meeting: Meeting, result: str, last: str, was: str | None = None) -> None:
    """`was` is the provisional result that the host's page showed. A script may leave it out."""
    rules = _undecided(meeting)
    if meeting.race.state == State.OPEN:
        if has_tote(meeting.night, meeting.race):
            raise Conflict("Close betting first, so that nobody bets on a known result.")
        meeting.race = meeting.stewards.count_down(meeting.race, 0)
    sweep = sweep_at(meeting)
    placings = read_placings(
        result, last if sweep and sweep.rules.pays_last else "", rules.declared
    )
    rules.check_result(placings)
    if rules.provisional not in (None, placings) and was not in (None, str(rules.provisional)):
        raise Conflict(
            f"Somebody else has just entered {rules.provisional}. Send yours again to replace it."
        )
    if rules.provisional != placings:
        meeting.confirm(provisional_result(meeting.race), preface=_SOMEBODY_ELSE)
    _store(meeting, replace(rules, provisional=placings))
    meeting.announce(slide=Slide.NONE)


def withdraw_result(meeting: Meeting) -> None:
    rules = _undecided(meeting)
    meeting.confirm(provisional_result(meeting.race), preface=_SOMEBODY_ELSE)
    _store(meeting, replace(rules, provisional=None))


def make_official(meeting: Meeting, result: str, last: str | None) -> None:
    """`result` and `last` are what the host's page showed. A script may leave them out."""
    rules = _undecided(meeting)
    if (placings := rules.provisional) is None:
        raise Conflict("There is no provisional result. Enter it first.")
    seen = read_placings(result or str(placings), last or "", rules.declared)
    if seen.places != placings.places or (last is not None and seen.last != placings.last):
        raise Conflict(f"Nothing is paid yet: the result has been changed to {placings}. Check it.")
    if sweep := sweep_at(meeting):
        if sweep.draw.state == State.RUNNING:
            raise Conflict("The sweepstake is still being dealt. Wait for its last horse.")
        if not sweep.is_dealt:
            raise Conflict("The sweepstake wasn't dealt before the result. Clear its names.")
        if sweep.rules.pays_last and not placings.last:
            raise Conflict("The sweepstake has a prize for last. Add that horse to the result.")
    meeting.stewards.settle(meeting.stewards.start(meeting.race, "", pace=0))
    meeting.announce(slide=Slide.NONE)
