"""What a solo game's own module must and may have, and how it is found."""

from collections.abc import Mapping
from functools import partial
from importlib import import_module
from typing import Protocol, cast

from flask import Blueprint

from horses.engine.registry import SOLO_GAMES
from horses.engine.rules import Rules
from horses.play.reading import Reading
from horses.play.solo.state import SoloState, look
from horses.web.common.context import player, services


class GameModule(Protocol):
    """It may also have a `look`, an `in_lobby` and an `in_history`, as below."""

    blueprint: Blueprint

    def details(self, state: SoloState) -> Mapping[str, object]:
        """What its `page.html` needs, beyond what every solo game's page gets."""


def module_of(game: Rules) -> GameModule:
    return cast(GameModule, import_module(f"{__package__}.{game.name}"))


def state_of(game: Rules) -> SoloState:
    """A game whose page needs more than a `SoloState` reads it all itself, in one transaction."""
    own_look = getattr(module_of(game), "look", None)
    return cast(SoloState, own_look()) if own_look else look(services(), player(), game)


def _news(hook: str, game: Rules, reading: Reading, holder: str) -> object:
    read = getattr(module_of(game), hook, None) if game in SOLO_GAMES else None
    return read(reading, holder) if read else None


# The `news` for a game's `_lobby.html`, and for its `_history.html`, which is shown only with some.
in_lobby = partial(_news, "in_lobby")
in_history = partial(_news, "in_history")
