"""What a simulation is asked to do, and whether it may."""

from dataclasses import dataclass, replace
from enum import StrEnum

from horses.engine.refusal import Refusal
from horses.engine.text.money import DOLLAR, check_stake, money
from horses.lab.odds import ListedBet, listings

PLAYERS = 10_000
MOST_RACES = 2_000
LARGEST_PURSE_CENTS = 1_000_000 * DOLLAR
HIGHEST_TARGET_CENTS = 1_000_000_000 * DOLLAR


class Plan(StrEnum):
    FLAT = "flat"
    SHARE = "share"
    MARTINGALE = "martingale"
    KELLY = "kelly"
    BOLD = "bold"


@dataclass(frozen=True, slots=True)
class Experiment:
    """`stake_cents` is the flat stake and Martingale's first. Everyone stops at the target.

    A `rival` is another bet, on which the same plan is played for comparison.
    """

    bet: str = "cut-1"
    horses: int = 4
    purse_cents: int = 100 * DOLLAR
    target_cents: int | None = None
    races: int = 200
    plans: tuple[Plan, ...] = (Plan.FLAT,)
    stake_cents: int = 5 * DOLLAR
    share_percent: int = 10
    seed: int = 1
    rival: str = ""

    @property
    def trials(self) -> list[tuple["Experiment", Plan]]:
        """One for each run."""
        bets = dict.fromkeys(filter(None, (self.bet, self.rival)))
        return [(replace(self, bet=bet, rival=""), plan) for bet in bets for plan in self.plans]

    @property
    def listing(self) -> ListedBet:
        return listings(self.horses)[self.bet]

    @property
    def first_stake_cents(self) -> int:
        return self.listing.unit_cents if self.listing.has_one_stake else self.stake_cents

    def floor_cents(self, plan: Plan) -> int:
        """A player with less than this can't make the plan's next bet, and is ruined."""
        return self.first_stake_cents if plan == Plan.FLAT else self.listing.unit_cents

    def check(self) -> None:
        if self.bet not in listings(self.horses):
            raise Refusal("Choose one of the bets in the list.", "bet")
        if not 1 <= self.races <= MOST_RACES:
            raise Refusal(f"A run has 1 to {MOST_RACES:,} races.", "races")
        if not DOLLAR <= self.purse_cents <= LARGEST_PURSE_CENTS:
            raise Refusal(f"The purse is $1 to {money(LARGEST_PURSE_CENTS)}.", "purse")
        target_cents = self.target_cents
        if target_cents is not None and not self.purse_cents < target_cents <= HIGHEST_TARGET_CENTS:
            highest = money(HIGHEST_TARGET_CENTS)
            raise Refusal(f"A target is more than the purse, and {highest} at most.", "target")
        self._check_stakes()
        if self.rival and self.rival not in listings(self.horses):
            raise Refusal("Choose one of the bets in the list.", "rival")
        if self.rival and len(self.plans) > 1:
            raise Refusal("Compare with another plan or another bet, but not both.", "rival")
        if self.rival:
            replace(self, bet=self.rival)._check_stakes()

    def _check_stakes(self) -> None:
        listing = self.listing
        if listing.has_one_stake:
            if set(self.plans) != {Plan.FLAT}:
                line = money(listing.unit_cents)
                raise Refusal(f"A line in Lanes always costs {line}, so it is flat only.", "plan")
        elif {Plan.FLAT, Plan.MARTINGALE} & set(self.plans):
            check_stake(self.stake_cents, min(listing.limit_cents, self.purse_cents))
        if Plan.SHARE in self.plans and not 1 <= self.share_percent <= 100:
            raise Refusal("The share is 1 to 100 percent.", "share")
