"""A module for each solo game, with the game's name: its own actions, and what its page shows."""

from collections.abc import Mapping
from importlib import import_module
from typing import Protocol, cast

from flask import Blueprint

from horses.engine.rules import Rules
from horses.play.table import Table, look
from horses.web.context import course, player


class GameModule(Protocol):
    """It may also have `look()`, `in_lobby()` and `in_history()`, for the functions below."""

    blueprint: Blueprint

    def details(self, table: Table) -> Mapping[str, object]:
        """What its `page.html` needs, beyond what every solo game's page gets."""


def module_of(game: Rules) -> GameModule:
    return cast(GameModule, import_module(f"{__name__}.{game.name}"))


def table_at(game: Rules) -> Table:
    """A game whose page needs more than a `Table` reads it all itself, in one transaction."""
    own_look = getattr(module_of(game), "look", None)
    return cast(Table, own_look()) if own_look else look(course(), player(), game)


def in_lobby(game: Rules) -> object:
    """The `news` for its `_lobby.html`."""
    return getattr(module_of(game), "in_lobby", lambda: None)()


def in_history(game: Rules) -> object:
    """The `news` for its `_history.html`, which is shown only if there is some."""
    return getattr(module_of(game), "in_history", lambda: None)()
