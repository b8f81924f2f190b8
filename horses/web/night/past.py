"""The races that a guest looks back on, as the plain data that templates get."""

from collections.abc import Sequence
from typing import NamedTuple

from horses.engine.games import NIGHT
from horses.engine.racecard import Card
from horses.engine.settlement import Summary
from horses.engine.tote_race import Finisher
from horses.play.night.attendance import Account
from horses.play.night.standings import Standings
from horses.web.night.account import AccountView
from horses.web.night.billing import Billing
from horses.web.night.owning import OwnHorse, Owning
from horses.web.night.shown import DividendView
from horses.web.shown import RaceView


class PastRace(NamedTuple):
    """Its result has the same fields as a `NightView`'s, so that the same macros show both."""

    race: RaceView
    race_title: str
    sign: str
    chip_sign: str
    first_three: Sequence[Finisher]
    winning: str
    dividends: Sequence[DividendView]
    account: AccountView
    billing: Billing
    own: Sequence[OwnHorse]

    @classmethod
    def of(
        cls, account: Account, summary: Summary | None, standings: Standings, card: Card, sign: str
    ) -> "PastRace":
        race = account.slip.race
        rules = NIGHT.set_up(race.setup)
        return cls(
            race=RaceView.of(race),
            race_title=rules.race_title,
            sign=sign,
            chip_sign=rules.sign,
            first_three=rules.first_three(race.result) if race.result else [],
            winning=rules.tell_winner(race.result) if race.result else "",
            dividends=DividendView.all_of(rules, summary),
            account=AccountView.of(account, standings),
            billing=Billing.of(card, race.number),
            own=Owning.of(card, account.guest.id, race).here,
        )
