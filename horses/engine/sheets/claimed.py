"""The organiser's sheet may not have heard of what guests have claimed from their phones."""

from collections.abc import Mapping, Sequence
from typing import TypeVar

from horses.engine.claims import Claim, State
from horses.engine.names import likeness
from horses.engine.racecard import Entrant, Horse
from horses.engine.sheets.interview import Interview, listed

K = TypeVar("K")


def _is_overwritten(claimed: Horse, new: Horse) -> bool:
    words = (claimed.name, new.name), (claimed.owner, new.owner), (claimed.jockey, new.jockey)
    is_reworded = any(was and likeness(was) != likeness(now) for was, now in words)
    return is_reworded or claimed.price_cents != new.price_cents


def claims_to_keep(
    new: Mapping[K, Entrant],
    old: Sequence[Entrant],
    claims: Mapping[int, Claim],
    interview: Interview,
) -> dict[K, Horse]:
    """The horses that stay as they are, by their places. `claims` are by their horses' ids.

    `new` has the card as the sheet would leave it, where a horse that was there has its id.
    """
    by_id = {each.horse.id: key for key, each in new.items()}
    free = {(e.race.id, e.number): key for key, e in new.items() if not e.horse.id}
    kept: dict[K, Horse] = {}
    unsold: dict[K, Entrant] = {}
    homeless = []
    for before in old:
        horse, where = before.horse, f"in race {before.race_number}"
        if (claim := claims.get(horse.id)) is None:
            continue
        key, whose = (
            by_id.get(horse.id, free.get((before.race.id, before.number))),
            claim.guest_name,
        )
        is_waiting = claim.state == State.WAITING
        if key is None or (is_waiting and new[key].race.auction):
            homeless.append(f"{whose}’s on horse {before.number} {where}")
            continue
        now = new[key].horse
        if is_waiting:
            if not now.is_sold:
                continue
            question = (
                f"{whose}’s claim on horse {before.number} {where} is waiting for your answer, "
                f"and the sheet sells that horse to {now.owner or 'somebody'}."
            )
        elif not now.owner:
            unsold[key] = before
            continue
        elif _is_overwritten(horse, now):
            its = f"“{now.name}”" if now.name else "a horse"
            question = (
                f"{whose} claimed “{horse.name}” {where}, and you approved it. "
                f"The sheet changes that: it has {its}, owned by {now.owner}."
            )
        else:
            continue
        options = {"Keep as claimed": {key: horse}, "Use the sheet’s": {}}
        kept |= interview.choose(question, options)
    if unsold:
        which = listed([f"“{e.horse.name}” in race {e.race_number}" for e in unsold.values()])
        question = f"The sheet has no owner for what guests have claimed: {which}."
        horses = {key: each.horse for key, each in unsold.items()}
        kept |= interview.choose(question, {"Keep as claimed": horses, "Make unsold": {}})
    if homeless:
        question = f"The sheet has no place for these claims: {listed(homeless)}."
        interview.choose(question, {"Take them off the card": True})
    return kept
