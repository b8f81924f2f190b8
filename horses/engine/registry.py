"""The list of games. Each stands here with the setup of a player's first race."""

from horses.engine.night import rules as night
from horses.engine.night.tv.race import TvRace
from horses.engine.night.tv.sweep.game import Sweep
from horses.engine.rules import Rules
from horses.engine.solo import cut, exotics, lanes
from horses.engine.solo.handicap.game import Handicap

CUT = cut.Cut(odds=3)
LANES = lanes.Lanes()
EXOTICS = exotics.Exotics(horses=exotics.CLASSIC_FIELD)
HANDICAP = Handicap.between_cards()
NIGHT = night.RaceNight(
    horses=night.NightTerms().horses, take_percent=night.NightTerms().take_percent
)

SOLO_GAMES: tuple[Rules, ...] = (CUT, LANES, EXOTICS, HANDICAP)
GAMES = {game.name: game for game in (*SOLO_GAMES, NIGHT)}

# These have no purse of their own, and belong to a night.
TV_RACE = TvRace(runners=(1, 2, 3, 4), take_percent=NIGHT.take_percent)
SWEEP = Sweep(TV_RACE.runners, entries=1)
RULES: dict[str, Rules] = GAMES | {TV_RACE.name: TV_RACE, SWEEP.name: SWEEP}
