"""What the host does for a race on TV: changes its field, and enters its result."""

from collections.abc import Sequence

from msgspec.structs import replace

from horses.engine.night.tv.field import PLACES, Runner, check_runners, running
from horses.engine.night.tv.placings import read_horse, read_placings
from horses.engine.night.tv.race import TvRace, is_on_tv
from horses.engine.refusal import Refusal
from horses.engine.registry import TV_RACE
from horses.engine.text import names
from horses.importing.runners.pieces import bare
from horses.play.idempotency import Conflict
from horses.play.night.card.saving import card_of, store_card
from horses.play.night.losses import provisional_result
from horses.play.night.transaction import NightTransaction, has_tote
from horses.play.night.tv.sweeps import sweep_at
from horses.play.shown import stamp
from horses.store import bets, races
from horses.store.night.nights import Slide
from horses.store.races import RaceState

_SOMEBODY_ELSE = "Somebody else has just entered a result."


def _undecided(tx: NightTransaction) -> TvRace:
    race = tx.race
    if not is_on_tv(race.setup):
        raise Conflict("That is only for a race on TV, and none is open.")
    if race.result:
        raise Conflict("The result is official, so nothing can change now.")
    if not race.is_waiting:
        raise Conflict("This race has been called off.")
    return TV_RACE.set_up(race.setup)


def _store(tx: NightTransaction, rules: TvRace) -> None:
    tx.race = races.amend(tx.connection, tx.race, setup=rules.setup)


def _change_field(tx: NightTransaction, rules: TvRace, runner: Runner) -> None:
    """The runner takes the place of any that has its number."""
    others = [each for each in rules.declared if each.number != runner.number]
    field = tuple(sorted([*others, runner], key=lambda each: each.number))
    check_runners(field, "horse", fewest=PLACES)
    sweep = sweep_at(tx)
    is_new = runner.name not in (each.name for each in rules.declared)
    if is_new and sweep and sweep.draw.has_started and sweep.rules.renumbered([runner]):
        raise Conflict(
            f"{runner.name} was dealt in the sweepstake under another number. "
            "To change its number, first throw that deal out.",
            "name",
        )
    had_result, rules = rules.provisional, rules.with_field(field)
    if had_result and not rules.provisional:
        tx.confirm(provisional_result(tx.race))
    _store(tx, rules)
    card = card_of(tx)
    store_card(tx, card.with_race(replace(card.races[tx.race.number - 1], runners=field)))
    if shown := tx.race.seal:
        tx.race = tx.lifecycle.seal(tx.race)
        if tx.race.seal != shown:  # no seal has the names
            _store(tx, replace(rules, late_changes=(*rules.late_changes, runner)))


def _runner(rules: TvRace, typed: str) -> Runner:
    number = read_horse(typed, rules.declared, "horse")
    rules.check_declared([number], "horse")
    return next(runner for runner in rules.declared if runner.number == number)


def scratch(tx: NightTransaction, typed: str) -> None:
    rules = _undecided(tx)
    runner, lifecycle = _runner(rules, typed), tx.lifecycle
    if runner.is_scratched:
        raise Conflict(f"Horse {runner.number}, {runner.name}, is already scratched.", "horse")
    if len(running(rules.declared)) == PLACES:
        raise Conflict(f"A result needs {PLACES} horses. Call the race off instead.", "horse")
    standing = bets.standing(tx.connection, tx.race.id)
    lifecycle.refund([t for t in standing if runner.number in t.bet.picks], bets.SCRATCHED)
    _change_field(tx, rules, replace(runner, is_scratched=True))


def put_back(tx: NightTransaction, typed: str) -> None:
    """Even after the close, or a slip of the finger could leave the winner out of the result."""
    rules = _undecided(tx)
    _change_field(tx, rules, replace(_runner(rules, typed), is_scratched=False))


def add_reserve(tx: NightTransaction, number: int, typed_name: str) -> None:
    rules = _undecided(tx)
    tx.lifecycle.check_open(tx.race)
    name = names.clean(bare(typed_name))
    _check_number_is_free(rules.declared, number, name)
    _change_field(tx, rules, Runner(number, name))


def respell(tx: NightTransaction, typed: str, typed_name: str) -> None:
    """It keeps its number, and so its tickets."""
    rules, name = _undecided(tx), names.clean(bare(typed_name))
    runner = _runner(rules, typed)
    field = stamp(sorted(each.name for each in rules.declared))
    if runner.name != name and tx.shown.differs("was", field):
        raise Conflict(
            f"Somebody else has just changed the field, and number {runner.number} is "
            f"{runner.name}. Press again to change that."
        )
    _change_field(tx, rules, replace(runner, name=name))


def _check_number_is_free(declared: Sequence[Runner], number: int, name: str) -> None:
    """Tickets and a sweepstake's hands go by number, so none is ever given to another horse."""
    for runner in declared:
        if runner.number == number and names.likeness(runner.name) != names.likeness(name):
            raise Refusal(f"Number {number} belongs to {runner.name}. Choose another.", "horse")


def enter_result(tx: NightTransaction, result: str, last: str) -> None:
    rules = _undecided(tx)
    if tx.race.state == RaceState.OPEN:
        if has_tote(tx.night, tx.race):
            raise Conflict("Close betting first, so that nobody bets on a known result.")
        tx.race = tx.lifecycle.count_down(tx.race, 0)
    sweep = sweep_at(tx)
    placings = read_placings(
        result, last if sweep and sweep.rules.pays_last else "", rules.declared
    )
    rules.check_result(placings)
    if rules.provisional not in (None, placings) and tx.shown.differs("was", rules.provisional):
        raise Conflict(
            f"Somebody else has just entered {rules.provisional}. Send yours again to replace it."
        )
    if rules.provisional != placings:
        tx.confirm(provisional_result(tx.race), preface=_SOMEBODY_ELSE)
    if sweep and not (sweep.draw.has_started or rules.has_had_result):
        tx.confirm(["the chance to deal the sweepstake, which can't be dealt after a result"])
    _store(tx, replace(rules, provisional=placings))
    tx.notify_room(slide=Slide.NONE)


def withdraw_result(tx: NightTransaction) -> None:
    rules = _undecided(tx)
    tx.confirm(provisional_result(tx.race), preface=_SOMEBODY_ELSE)
    _store(tx, rules.without_result())


def make_official(tx: NightTransaction, result: str, last: str | None) -> None:
    """`result` and `last` are what the host's page showed. A script may leave them out."""
    rules = _undecided(tx)
    if (placings := rules.provisional) is None:
        raise Conflict("There is no provisional result. Enter it first.")
    seen = read_placings(result or str(placings), last or "", rules.declared)
    if seen.places != placings.places or (last is not None and seen.last != placings.last):
        raise Conflict(f"Nothing is paid yet: the result has been changed to {placings}. Check it.")
    if sweep := sweep_at(tx):
        if sweep.draw.state == RaceState.RUNNING:
            raise Conflict("The sweepstake is still being dealt. Wait for its last horse.")
        if not sweep.is_dealt:
            raise Conflict("The sweepstake wasn't dealt before the result. Clear its names.")
        if sweep.rules.pays_last and not placings.last:
            raise Conflict("The sweepstake has a prize for last. Add that horse to the result.")
    tx.lifecycle.settle(tx.lifecycle.start(tx.race, "", pace=0))
    tx.notify_room(slide=Slide.NONE)
