"""Lanes: the eight-lane arcade machine."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from functools import cached_property
from typing import ClassVar, NamedTuple, Self

from msgspec.structs import replace

from horses.engine.betting import Bet, Offer, Result
from horses.engine.draw import Draw
from horses.engine.refusal import Refusal
from horses.engine.rules import FixedOdds, StandingOffer, Wording
from horses.engine.solo.cut_field import FieldType
from horses.engine.solo.lanes_track import Track, TrackRunner
from horses.engine.text.money import DOLLAR

LANES = 8
MOST_LINES = LANES - 1
LINE_CENTS = 25
PRIZE_CENTS = 300
STEP_MS = 100
STRIDE = 5
FAST_ONE_IN = 10

# Speeds and locations are in ten-thousandths, so that no rounding decides a race.
PAR = 10_000
POST = 400 * PAR

HOUSE_CHANCE = (1 - Fraction(1, FAST_ONE_IN)) ** MOST_LINES
OFFER = Offer((1 - HOUSE_CHANCE) / MOST_LINES, LINE_CENTS, PRIZE_CENTS)


class Dot(NamedTuple):
    """A painted horse. `progress` is 0 at the gate and 1 at the post."""

    identifier: str
    colour: str
    progress: float


class LaneHorse(ABC):
    def __init__(self, identifier: str) -> None:
        self.identifier = identifier
        self.speed = 0
        self.location = 0

    @property
    @abstractmethod
    def colour(self) -> str: ...

    @property
    def prize_cents(self) -> int:
        """What the machine pays out when this horse wins."""
        return 0

    def draw_speed(self, draw: Draw) -> int:
        fast = draw.below(FAST_ONE_IN) == 0
        return PAR + 1 + draw.below(1000) if fast else PAR - 1500 + draw.below(1500)

    def advance(self, on_win: Callable[["LaneHorse"], None]) -> None:
        self.location += STRIDE * self.speed
        if self.location >= POST:
            on_win(self)

    def paint(self) -> Dot:
        return Dot(self.identifier, self.colour, self.location / POST)


class House(LaneHorse):
    colour = "red"

    def __init__(self) -> None:
        super().__init__("House")

    def draw_speed(self, draw: Draw) -> int:
        return PAR


class Player(LaneHorse):
    colour = "blue"
    prize_cents = PRIZE_CENTS

    def __init__(self, number: int) -> None:
        super().__init__(f"Player{number}")


class NPC(LaneHorse):
    colour = "yellow"

    def __init__(self, number: int) -> None:
        super().__init__(f"NPC{number}")


class HorseRace:
    """Eight horses in lane order, with the lowest `lines` NPC lanes bought."""

    def __init__(self, lines: int = 0) -> None:
        self.horses: list[LaneHorse] = [House()]
        self.horses += [Player(n) if n <= lines else NPC(n) for n in range(1, LANES)]
        self.steps = 0
        self._crossed: list[LaneHorse] = []
        self._precedence: list[LaneHorse] = []

    def start(self, speeds: Sequence[int], precedence: Sequence[int]) -> None:
        """Among equal speeds, the lane that comes earlier in `precedence` is ahead."""
        for horse, speed in zip(self.horses, speeds, strict=True):
            horse.speed = speed
        self._precedence = [self.horses[lane - 1] for lane in precedence]

    def step(self) -> None:
        self.steps += 1
        for horse in self.horses:
            horse.advance(self._crossed.append)

    def paint(self) -> list[Dot]:
        return [horse.paint() for horse in self.horses]

    @property
    def crossed(self) -> list[LaneHorse]:
        """The horses past the post, in the order that they reached it within the step."""
        return sorted(self._crossed, key=lambda h: (-h.speed, self._precedence.index(h)))

    @property
    def winner(self) -> LaneHorse | None:
        return self.crossed[0] if self._crossed else None

    def lane_of(self, horse: LaneHorse) -> int:
        return self.horses.index(horse) + 1


def make_line(bought: int) -> Bet:
    """The next line, after `bought` others."""
    if bought >= MOST_LINES:
        raise Refusal(f"All {MOST_LINES} lines are bought. Press Race.")
    return Bet("line", (bought + 2,), LINE_CENTS)


def _runners(dots: Sequence[Dot]) -> list[TrackRunner]:
    return [TrackRunner(lane, *dot) for lane, dot in enumerate(dots, 1)]


class LanesRace:
    """The machine's race, run to its finish. Who bought which lane doesn't alter the running."""

    def __init__(self, draw: Draw, lines: int = 0) -> None:
        self._speeds = [horse.draw_speed(draw) for horse in HorseRace().horses]
        self._precedence = draw.shuffle(LANES)
        self._lines = lines
        *_, self.finish = self._run()

    def _run(self) -> Iterator[HorseRace]:
        """Yield the one race at the gate, and after each step."""
        race = HorseRace(self._lines)
        race.start(self._speeds, self._precedence)
        yield race
        while not race.winner:
            race.step()
            yield race

    @cached_property
    def _paintings(self) -> list[list[Dot]]:
        return [race.paint() for race in self._run()]

    def painting_at(self, elapsed_ms: int) -> list[Dot]:
        return self._paintings[min(elapsed_ms, self.duration_ms) // STEP_MS]

    @property
    def duration_ms(self) -> int:
        return self.finish.steps * STEP_MS

    @property
    def winning_lane(self) -> int:
        return self.finish.lane_of(self.finish.crossed[0])

    @property
    def result(self) -> Result:
        return {"speeds": self._speeds, "winner": self.winning_lane}

    def picture_at(self, elapsed_ms: int, lag_ms: int = 0) -> Track:
        runners = _runners(self.painting_at(elapsed_ms))
        if elapsed_ms < self.duration_ms:
            leader = max(runners, key=lambda runner: runner.progress)
            call = f"{leader.name} leads" if elapsed_ms > 500 else "And they're off!"
            return Track(runners, call)
        crossed = [runners[self.finish.lane_of(horse) - 1] for horse in self.finish.crossed]
        winner = crossed[0]
        runners[winner.number - 1] = winner._replace(place=1)
        if len(crossed) == 1:
            return Track(runners, f"{winner.name} wins!")
        photo = [runner._replace(progress=runner.progress / winner.progress) for runner in crossed]
        how = "a dead heat, on the draw" if photo[1].progress == 1 else "by a nose"
        return Track(runners, f"Photo finish! {winner.name} wins {how}.", photo=photo[:3])


class Lanes(FixedOdds[LanesRace], frozen=True):
    name: ClassVar[str] = "lanes"
    title: ClassVar[str] = "Lanes"
    purse_cents: ClassVar[int] = 10 * DOLLAR
    smallest_stake_cents: ClassVar[int] = LINE_CENTS
    tick_ms: ClassVar[int] = STEP_MS

    lines: int = 0

    def at_the_off(self, bets: Sequence[Bet]) -> Self:
        return replace(self, lines=len(bets))

    def standing_offers(self) -> list[StandingOffer]:
        return [StandingOffer("lanes", "one line", OFFER, LINE_CENTS)]

    def check(self, bets: Sequence[Bet]) -> None:
        if len(bets) > MOST_LINES or any(bet != make_line(n) for n, bet in enumerate(bets)):
            raise Refusal(f"Lines cost {LINE_CENTS} cents, and take lanes 2 to {LANES} in turn.")

    def offer_on(self, bet: Bet) -> Offer:
        return OFFER

    def race(self, draw: Draw, field: FieldType) -> LanesRace:
        return LanesRace(draw, self.lines)

    def wins(self, bet: Bet, race: LanesRace) -> bool:
        return bet.picks == (race.winning_lane,)

    def at_the_gate(self, tickets: int) -> Track:
        call = "Press Race!" if tickets else "Insert a quarter: Buy Line."
        return Track(_runners(HorseRace(tickets).paint()), call)

    def describe(self, bet: Bet) -> Wording:
        return Wording(f"Lane {bet.picks[0]}")

    def headline(self, result: Result) -> str:
        return HorseRace(self.lines).horses[int(result["winner"]) - 1].identifier

    def tell(self, result: Result) -> str:
        return f"lane {result['winner']} is fastest, at {max(result['speeds']) / PAR}"
