"""What the page of a race on TV, or of a sweepstake, has that a drawn race's doesn't."""

from horses.engine.night.tv.race import TvRace
from horses.engine.night.tv.sweep.game import Sweep
from horses.store.races import Race


def details_of(race: Race) -> dict[str, object]:
    match race.rules:
        case TvRace() as rules:
            return {
                "title": rules.race_title,
                "finishers": rules.finishers(race.result) if race.result else [],
                "scratched": [runner for runner in rules.declared if runner.is_scratched],
            }
        case Sweep() as rules:
            hands = race.result["hands"] if race.result else []
            return {
                "hands": list(zip(rules.holders, hands, strict=False)),
                "thrown_out": rules.thrown_out,
            }
    return {}
