"""A module for each solo game, with the game's name: its own actions, and what its page shows."""

from collections.abc import Mapping
from functools import partial
from importlib import import_module
from typing import Protocol, cast

from flask import Blueprint

from horses.engine.games import SOLO_GAMES
from horses.engine.rules import Rules
from horses.play.reading import Reading
from horses.play.table import Table, look
from horses.web.context import course, player


class GameModule(Protocol):
    """It may also have a `look`, an `in_lobby` and an `in_history`, as below."""

    blueprint: Blueprint

    def details(self, table: Table) -> Mapping[str, object]:
        """What its `page.html` needs, beyond what every solo game's page gets."""


def module_of(game: Rules) -> GameModule:
    return cast(GameModule, import_module(f"{__name__}.{game.name}"))


def table_at(game: Rules) -> Table:
    """A game whose page needs more than a `Table` reads it all itself, in one transaction."""
    own_look = getattr(module_of(game), "look", None)
    return cast(Table, own_look()) if own_look else look(course(), player(), game)


def _news(hook: str, game: Rules, reading: Reading, holder: str) -> object:
    read = getattr(module_of(game), hook, None) if game in SOLO_GAMES else None
    return read(reading, holder) if read else None


# The `news` for a game's `_lobby.html`, and for its `_history.html`, which is shown only with some.
in_lobby = partial(_news, "in_lobby")
in_history = partial(_news, "in_history")
