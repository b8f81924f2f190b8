"""A night and a guest's part in it, as the plain data that templates get."""

from collections.abc import Mapping, Sequence
from itertools import groupby
from typing import NamedTuple

from horses.engine import tote
from horses.engine.betting import Order
from horses.engine.programme import tell_scene
from horses.engine.settlement import Outcome, PoolResult, Price
from horses.play.night.attendance import Account
from horses.play.night.board import Moment, Stage
from horses.play.night.overview import Overview
from horses.play.night.standings import Standings
from horses.play.slip import Placed
from horses.store.guests import Guest
from horses.web.shown import RaceView

# The pools that have a price for each horse.
SINGLES = tuple(pool.name for pool in tote.POOLS.values() if pool.picks == 1)


class GuestView(NamedTuple):
    """It leaves out the guest's cookie and their link, which only the host may see."""

    id: int
    name: str
    has_phone: bool
    balance_cents: int
    gifts_cents: int
    rank: int | None
    score_cents: int | None  # only if ranked

    @classmethod
    def of(cls, guest: Guest, standings: Standings) -> "GuestView":
        money, rank = (guest.balance_cents, guest.gifts_cents), standings.ranks.get(guest.id)
        score_cents = standings.scores[guest.id] if rank else None
        return cls(guest.id, guest.name, guest.player is not None, *money, rank, score_cents)


class StandingsView(NamedTuple):
    """`also_tied` share the last leader's rank, but don't fit. The podium has a list to a step."""

    ranked: int
    leaders: Sequence[GuestView]
    also_tied: int
    podium: Sequence[Sequence[GuestView]]

    @classmethod
    def of(cls, overview: Overview) -> "StandingsView":
        standings = overview.standings
        leaders = [GuestView.of(guest, standings) for _, guest in overview.leaders]
        podium = [GuestView.of(guest, standings) for guest in overview.podium]
        ranks = [guest.rank for guest in leaders]
        last = ranks[-1] if ranks else None
        return cls(
            ranked=len(standings.ranks),
            leaders=leaders,
            also_tied=standings.sharing[last] - ranks.count(last) if last else 0,
            podium=[list(step) for _, step in groupby(podium, lambda guest: guest.rank)],
        )


class DividendView(NamedTuple):
    """It has no prices if the pool was refunded."""

    pool: str
    prices: Sequence[Price]
    counted_back_to: str

    @classmethod
    def of(cls, declared: PoolResult) -> "DividendView":
        return cls(declared.pool, declared.prices, tote.counted_back_to(declared))


class NightView(NamedTuple):
    """What the whole room may see. `prices` has each horse's, by pool, while betting is open."""

    code: str
    room_key: str
    title: str
    sign: str
    races: int
    is_locked: bool
    stage: Stage
    countdown: str
    race: RaceView
    race_title: str
    scene: str
    seconds: int
    next_race: int | None
    names: Sequence[str]
    tickets: int
    total_cents: int
    pool_totals: Mapping[str, int]
    prices: Mapping[str, Sequence[int | None]]
    first_three: Sequence[tuple[int, str]]
    winner: str
    dividends: Sequence[DividendView]
    guests: int
    arrivals: Sequence[GuestView]
    standings: StandingsView
    house_cents: int

    @classmethod
    def of(cls, moment: Moment, overview: Overview) -> "NightView":
        night, terms, race = moment.night, moment.night.terms, moment.race
        pools, rules, left_s = overview.tote, overview.tote.rules, moment.seconds_left
        is_betting = moment.stage == Stage.BETTING
        priced = [name for name in SINGLES if name in terms.pools] if is_betting else []
        horses = range(1, rules.horses + 1)
        return cls(
            code=night.code,
            room_key=night.room_key,
            title=terms.title,
            sign=terms.sign,
            races=terms.races,
            is_locked=night.is_locked,
            stage=moment.stage,
            countdown=f"{left_s // 60}:{left_s % 60:02}" if is_betting and left_s else "",
            race=RaceView.of(race),
            race_title=rules.race_title,
            scene=tell_scene(rules.scene),
            seconds=rules.seconds,
            next_race=race.number + 1 if race.number < terms.races else None,
            names=rules.names,
            tickets=race.tickets,
            total_cents=pools.total_cents,
            pool_totals={name: pools.stakes[name].total() for name in terms.pools},
            prices={name: [pools.price(name, [horse]) for horse in horses] for name in priced},
            first_three=rules.first_three(race.result) if race.result else [],
            winner=rules.headline(race.result) if race.result else "",
            dividends=list(
                map(DividendView.of, overview.summary.pools if overview.summary else [])
            ),
            guests=overview.guests,
            arrivals=[GuestView.of(guest, overview.standings) for guest in overview.arrivals],
            standings=StandingsView.of(overview),
            house_cents=overview.house_cents,
        )


class OrderView(NamedTuple):
    """`horse` is the name of its pick, if it has just one."""

    order: Order
    horse: str
    numbers: Sequence[int]
    outcome: Outcome
    payout_cents: int

    @classmethod
    def of(cls, placed: Placed, names: Sequence[str]) -> "OrderView":
        order, numbers = placed.order, [ticket.number for ticket in placed.tickets]
        horse = names[order.picks[0] - 1] if len(order.picks) == 1 else ""
        return cls(order, horse, numbers, placed.outcome, placed.payout_cents)


class AccountView(NamedTuple):
    guest: GuestView
    is_tied: bool
    orders: Sequence[OrderView]
    tickets: int
    staked_cents: int
    won_cents: int
    refunded_cents: int
    paid_cents: int  # won and refunded
    up_cents: int
    down_cents: int
    fancies: Sequence[int]  # the horses to cheer for

    @classmethod
    def of(cls, account: Account, names: Sequence[str], standings: Standings) -> "AccountView":
        slip, guest = account.slip, GuestView.of(account.guest, standings)
        staked_cents, won_cents, paid_cents = slip.staked_cents, slip.won_cents, slip.paid_cents
        return cls(
            guest=guest,
            is_tied=guest.rank is not None and standings.sharing[guest.rank] > 1,
            orders=[OrderView.of(placed, names) for placed in account.orders],
            tickets=len(slip.tickets),
            staked_cents=staked_cents,
            won_cents=won_cents,
            refunded_cents=paid_cents - won_cents,
            paid_cents=paid_cents,
            up_cents=max(0, paid_cents - staked_cents),
            down_cents=max(0, staked_cents - paid_cents),
            fancies=slip.fancies,
        )
