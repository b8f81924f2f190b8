"""The guests whom a card or a sweepstake is linked to, who have other ids in another database."""

from collections.abc import Callable

from msgspec.structs import replace

from horses.engine.betting import Setup
from horses.engine.night.card import Card
from horses.engine.night.tv.sweep.game import Sweep
from horses.engine.registry import RULES

NewId = Callable[[int], int]


def relinked_card(card: Card, new_id: NewId) -> Card:
    linked = {each.id: each.guest_id for each in card.items() if each.guest_id is not None}
    changes = {item: {"guest_id": new_id(key)} for item, key in linked.items()}
    return replace(card.amended(changes), namesakes=tuple(map(new_id, card.namesakes)))


def relinked_setup(game: str, setup: Setup, new_id: NewId) -> Setup:
    """With just the fields that its game has today."""
    rules = RULES[game].set_up(setup)
    if isinstance(rules, Sweep):
        links = tuple((holder, new_id(key)) for holder, key in rules.links)
        rules = replace(rules, links=links, namesakes=tuple(map(new_id, rules.namesakes)))
    return rules.setup
