"""What the host does for a sweepstake: takes its entries, and deals it."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from horses.engine.night.card import CardRace
from horses.engine.night.tv.field import Runner
from horses.engine.night.tv.sweep.game import Percents, Sweep, check_percents
from horses.engine.registry import SWEEP, TV_RACE
from horses.engine.text.money import money
from horses.engine.text.names import likeness
from horses.play.idempotency import Conflict
from horses.play.night.card.saving import card_of
from horses.play.night.confirming import asking
from horses.play.night.losses import some_of
from horses.play.night.transaction import NightTransaction
from horses.play.night.tv.sweeps import ON_SCREEN, Sweepstake, draws_of, race_in_view, sweep_at
from horses.play.shown import stamp
from horses.store import races
from horses.store.night import guests
from horses.store.night.nights import Slide
from horses.store.races import RaceState

# With those that were cleared or thrown out.
MOST_DRAWS = 60


class Entered(NamedTuple):
    """All that the host sets."""

    holders: Sequence[str]
    price_cents: int
    percents: Percents


def _race_number(tx: NightTransaction, item: int | None) -> int:
    card = card_of(tx)
    numbers = {race.id: n for n, race in enumerate(card.races, 1) if race.is_on_tv}
    number = numbers.get(item) if item else race_in_view(card, tx.race.number)
    if number is None:
        raise Conflict("A sweepstake is for a race on TV, and that race isn't on the card.")
    tx.check_not_ended()
    race = tx.race
    if number < race.number or (number == race.number and not race.is_waiting):
        raise Conflict("That race is over, so its sweepstake can't change.")
    return number


def _with_field(rules: Sweep, race: CardRace) -> Sweep:
    field = {runner.number: runner.name for runner in race.runners if not runner.is_scratched}
    return replace(rules, runners=tuple(field), names=tuple(field.values()), item=race.id)


def _open(tx: NightTransaction, rules: Sweep) -> None:
    draws = draws_of(tx.connection, tx.night.code)
    if len(draws) >= MOST_DRAWS:
        raise Conflict(f"A night can begin {MOST_DRAWS} sweepstakes at most.")
    dealt = [each for each in draws if each.has_started and each.setup["item"] == rules.item]
    rules = replace(rules, thrown_out=len(dealt))
    tx.lifecycle.open(tx.night.code, SWEEP.name, len(draws) + 1, rules.setup)


def _check_undealt(tx: NightTransaction, sweep: Sweepstake | None, advice: str) -> None:
    if sweep and sweep.draw.has_started:
        raise Conflict("The horses have already been dealt.")
    if tx.shown.differs("stamp", stamp(sweep.rules.choices) if sweep else ""):
        count = sweep.rules.entries if sweep else 0
        raise Conflict(
            f"Somebody else has changed the sweepstake, which now has {count} entries. {advice}"
        )


def _check_no_result(tx: NightTransaction, number: int) -> None:
    if number == tx.race.number and TV_RACE.set_up(tx.race.setup).has_had_result:
        raise Conflict("A result has been entered, so it is too late for a sweepstake.")


def _dropped(rules: Sweep, new: Sequence[str]) -> list[str]:
    old = rules.holders
    spellings = {likeness(holder): holder for holder in old}
    fewer = Counter(map(likeness, old)) - Counter(map(likeness, new))
    names = [spellings[key] + (f" ×{n}" if n > 1 else "") for key, n in fewer.items()]
    entries = f"{'an entry' if fewer.total() == 1 else 'entries'} for {', '.join(names)}"
    cash = money(fewer.total() * rules.price_cents, sign=rules.sign)
    return [entries + f", with {cash} to give back" * bool(rules.price_cents)] * bool(names)


def take_entries(tx: NightTransaction, item: int | None, entered: Entered) -> None:
    """With no names there is no sweepstake."""
    number = _race_number(tx, item)
    sweep = sweep_at(tx, number)
    dropped = _dropped(sweep.rules, entered.holders) if sweep else []
    replacing = "Save again to replace theirs, or reload to see it."
    _check_undealt(tx, sweep, asking(dropped) if dropped else replacing)
    if entered.holders:
        _check_no_result(tx, number)
        check_percents(entered.percents)
    tx.confirm(dropped, "names")
    if not entered.holders:
        if sweep:
            tx.lifecycle.call_off(sweep.draw)
        return
    terms = entered._asdict() | {
        "holders": tuple(entered.holders),
        "entries": len(entered.holders),
    }
    roll = guests.roll(tx.connection, tx.night.code)
    rules = sweep.rules.linked(roll) if sweep else SWEEP
    rules = replace(rules, sign=tx.night.terms.sign, **terms).linked(roll)
    rules = _with_field(rules, card_of(tx).races[number - 1])
    if sweep:
        races.amend(tx.connection, sweep.draw, setup=rules.setup)
    else:
        _open(tx, rules)


def _at_hand(tx: NightTransaction, item: int | None) -> Sweepstake:
    number = _race_number(tx, item)
    if (sweep := sweep_at(tx, number)) is None:
        raise Conflict("The sweepstake has no entries yet. Save the names first.")
    if number != tx.race.number:
        raise Conflict(f"It can be dealt once race {number} has opened.")
    return sweep


def deal(tx: NightTransaction, item: int | None, word: str) -> None:
    sweep = _at_hand(tx, item)
    _check_undealt(tx, sweep, "Check them, and deal again.")
    _check_no_result(tx, sweep.number)
    setup = _with_field(sweep.rules, sweep.on_card).setup
    draw = races.amend(tx.connection, sweep.draw, setup=setup)
    tx.lifecycle.start(draw, word, tx.lifecycle.services.settings.pace)
    tx.notify_room(slide=ON_SCREEN)


def hurry(tx: NightTransaction) -> None:
    if (sweep := sweep_at(tx)) and sweep.draw.state == RaceState.RUNNING:
        tx.lifecycle.settle(sweep.draw)


def throw_out(tx: NightTransaction, item: int | None) -> None:
    """The next deal has a new seed, and every page of it says that there was an earlier one."""
    sweep = _at_hand(tx, item)
    if not sweep.is_dealt or tx.shown.differs("stamp", stamp(sweep.rules.choices)):
        raise Conflict("That deal isn't the one that stands now.")
    if TV_RACE.set_up(tx.race.setup).has_had_result:
        raise Conflict("A result has been entered, so the deal stands.")
    _open(tx, sweep.rules)


def follow_runners(tx: NightTransaction, number: int, runners: Sequence[Runner]) -> None:
    """Hands go by number, so a deal can't outlive a list that gives its numbers to other horses."""
    sweep = sweep_at(tx, number)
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
        tx.confirm([f"{deal}. {keep}: {some_of(changed)}"], "runners")
        _open(tx, _with_field(sweep.rules, replace(sweep.on_card, runners=tuple(runners))))


def show(tx: NightTransaction, is_shown: bool) -> None:
    if sweep_at(tx) is None:
        raise Conflict("This race has no sweepstake to show.")
    tx.notify_room(slide=ON_SCREEN if is_shown else Slide.NONE)
