"""The list of games. Each stands here with the setup of a player's first race."""

from horses.engine import cut, exotics, lanes, night
from horses.engine.handicap.game import Handicap
from horses.engine.released import Game as Game
from horses.engine.rules import Rules

CUT = cut.Cut(odds=3)
LANES = lanes.Lanes()
EXOTICS = exotics.Exotics(horses=exotics.CLASSIC_FIELD)
HANDICAP = Handicap.between_cards()
NIGHT = night.RaceNight(horses=night.Terms().horses, take_percent=night.Terms().take_percent)

SOLO_GAMES: tuple[Rules, ...] = (CUT, LANES, EXOTICS, HANDICAP)
GAMES = {game.name: game for game in (*SOLO_GAMES, NIGHT)}
