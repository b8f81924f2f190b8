"""What the lobby shows a player: their purses, and the way back to their nights."""

from collections.abc import Sequence
from typing import NamedTuple

from horses.engine.rules import Rules
from horses.play.course import Course
from horses.play.night.listing import is_draft
from horses.play.reading import up_to_date
from horses.play.table import latest_races
from horses.store import ledger, nights
from horses.store.nights import Night


class Lobby(NamedTuple):
    """`balances_cents` has one for each game."""

    balances_cents: Sequence[int]
    joined: Sequence[Night] = ()
    hosted: Sequence[Night] = ()


def lobby_of(course: Course, player: str | None, games: Sequence[Rules]) -> Lobby:
    if player is None:
        return Lobby([game.purse_cents for game in games])
    with up_to_date(course, lambda c: latest_races(c, player, games)) as (connection, _, _):
        purses = [(game, ledger.find_purse(connection, player, game.name)) for game in games]
        return Lobby(
            [purse.balance_cents if purse else game.purse_cents for game, purse in purses],
            nights.joined_by(connection, player),
            nights.hosted_by(connection, player),
        )


def drafts_among(course: Course, listed: Sequence[Night]) -> list[Night]:
    fundraisers = [night for night in listed if night.terms.is_fundraiser]
    if not fundraisers:
        return []
    with course.database.read() as connection:
        return [night for night in fundraisers if is_draft(connection, night)]
