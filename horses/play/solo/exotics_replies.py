"""The replies to the Exotics commands that only report."""

from collections.abc import Callable

from horses.engine.registry import EXOTICS
from horses.engine.solo import exotics, exotics_commands
from horses.engine.text.money import money, percent
from horses.play.solo.state import SoloState


def pricing(horses: int) -> str:
    if horses == exotics.CLASSIC_FIELD:
        return "These are the classic prizes, which favour you on both boxes."
    return (
        f"The classic prizes end at {exotics.CLASSIC_FIELD} horses: "
        f"these are priced to return at most {percent(exotics.PRICED_RETURN)}."
    )


def balance(state: SoloState) -> str:
    debt = f" and you owe {money(state.debt_cents)}" if state.debt_cents else ", with no debt"
    return f"Your purse is {money(state.balance_cents)}{debt}."


def _result(state: SoloState) -> str:
    if state.is_running:
        return "The race is still running."
    if state.last is None:
        return "No race has been run yet."
    order = enumerate(state.last.race.finishing_order, 1)
    lines = [f"{place}. {exotics.NAMES[horse - 1]} (#{horse})" for place, horse in order]
    for ticket in state.last.tickets:
        outcome = f"won {money(ticket.payout_cents)}" if ticket.payout_cents else "lost"
        lines.append(f"{exotics.describe(ticket.bet)}: {outcome}")
    return "\n".join(lines)


def _history(state: SoloState) -> str:
    lines = [
        f"Race {slip.race.number}: {'-'.join(map(str, slip.race.finishing_order))}, "
        f"staked {money(slip.staked_cents)}, paid {money(slip.paid_cents)}"
        for slip in reversed(state.recent)
    ]
    return "\n".join(lines) or "No race has been run yet."


def _odds(state: SoloState) -> str:
    horses = EXOTICS.set_up(state.current.race.setup).horses
    offers = {kind: wager.offer(horses) for kind, wager in exotics.WAGERS.items()}
    lines = [
        f"{kind}: {money(offer.stake_cents)} pays {money(offer.payout_cents)}, "
        f"chance {offer.chance}, return {percent(offer.returns)}"
        for kind, offer in offers.items()
    ]
    return "\n".join([*lines, pricing(horses)])


def _help(_: SoloState) -> str:
    return "\n".join(f"{usage}: {meaning}" for usage, meaning in exotics_commands.HELP.items())


REPORTS: dict[str, Callable[[SoloState], str]] = {
    "balance": balance,
    "help": _help,
    "history": _history,
    "odds": _odds,
    "result": _result,
}
