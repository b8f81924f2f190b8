"""The list of games. Each stands here with the setup of a player's first race."""

from horses.engine import cut, exotics, lanes, night
from horses.engine.handicap.game import Handicap
from horses.engine.outside.race import OutsideRace
from horses.engine.rules import Rules
from horses.engine.sweep.game import Sweep

CUT = cut.Cut(odds=3)
LANES = lanes.Lanes()
EXOTICS = exotics.Exotics(horses=exotics.CLASSIC_FIELD)
HANDICAP = Handicap.between_cards()
NIGHT = night.RaceNight(horses=night.Terms().horses, take_percent=night.Terms().take_percent)

SOLO_GAMES: tuple[Rules, ...] = (CUT, LANES, EXOTICS, HANDICAP)
GAMES = {game.name: game for game in (*SOLO_GAMES, NIGHT)}

# These have no purse of their own, and belong to a night.
OUTSIDE = OutsideRace(runners=(1, 2, 3, 4), take_percent=NIGHT.take_percent)
SWEEP = Sweep(OUTSIDE.runners, entries=1)
RULES: dict[str, Rules] = GAMES | {OUTSIDE.name: OUTSIDE, SWEEP.name: SWEEP}
