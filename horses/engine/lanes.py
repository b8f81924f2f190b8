"""Lanes: the eight-lane arcade machine."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

from horses.engine.betting import Bet, Offer, Result
from horses.engine.draw import Draw
from horses.engine.refusal import Refusal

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


class Horse(ABC):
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

    def advance(self, on_win: Callable[["Horse"], None]) -> None:
        self.location += STRIDE * self.speed
        if self.location >= POST:
            on_win(self)

    def paint(self) -> Dot:
        return Dot(self.identifier, self.colour, self.location / POST)


class House(Horse):
    colour = "red"

    def __init__(self) -> None:
        super().__init__("House")

    def draw_speed(self, draw: Draw) -> int:
        return PAR


class Player(Horse):
    colour = "blue"
    prize_cents = PRIZE_CENTS

    def __init__(self, number: int) -> None:
        super().__init__(f"Player{number}")


class NPC(Horse):
    colour = "yellow"

    def __init__(self, number: int) -> None:
        super().__init__(f"NPC{number}")


class HorseRace:
    """Eight horses in lane order, with the lowest `lines` NPC lanes bought."""

    def __init__(self, lines: int = 0) -> None:
        self.horses: list[Horse] = [House()]
        self.horses += [Player(n) if n <= lines else NPC(n) for n in range(1, LANES)]
        self.steps = 0
        self._crossed: list[Horse] = []
        self._precedence: list[Horse] = []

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
    def crossed(self) -> list[Horse]:
        """The horses past the post, in the order that they reached it within the step."""
        return sorted(self._crossed, key=lambda h: (-h.speed, self._precedence.index(h)))

    @property
    def winner(self) -> Horse | None:
        return self.crossed[0] if self._crossed else None

    def lane_of(self, horse: Horse) -> int:
        return self.horses.index(horse) + 1


def make_line(bought: int) -> Bet:
    """The next line, after `bought` others."""
    if bought >= MOST_LINES:
        raise Refusal(f"All {MOST_LINES} lines are bought. Press Race.")
    return Bet("line", (bought + 2,), LINE_CENTS)


class LanesRace:
    """The machine's race, run to its finish. Who bought which lane doesn't alter the running."""

    def __init__(self, draw: Draw, lines: int = 0) -> None:
        self._speeds = [horse.draw_speed(draw) for horse in HorseRace().horses]
        self._precedence = draw.shuffle(LANES)
        self._lines = lines
        *_, self.finish = self._run(lines)

    def _run(self, lines: int) -> Iterator[HorseRace]:
        """Yield the one race at the gate, and after each step."""
        race = HorseRace(lines)
        race.start(self._speeds, self._precedence)
        yield race
        while not race.winner:
            race.step()
            yield race

    @cached_property
    def _paintings(self) -> list[list[Dot]]:
        return [race.paint() for race in self._run(self._lines)]

    def painting_at(self, elapsed_ms: int) -> list[Dot]:
        return self._paintings[min(elapsed_ms, self.duration_ms) // STEP_MS]

    @property
    def duration_ms(self) -> int:
        return self.finish.steps * STEP_MS

    @property
    def result(self) -> Result:
        return {"speeds": self._speeds, "winner": self.finish.lane_of(self.finish.crossed[0])}

    def payouts(self, bets: Sequence[Bet]) -> list[int]:
        if len(bets) > MOST_LINES or any(bet != make_line(n) for n, bet in enumerate(bets)):
            raise Refusal(f"Lines cost {LINE_CENTS} cents, and take lanes 2 to {LANES} in turn.")
        *_, race = self._run(len(bets))
        backed = [race.horses[bet.picks[0] - 1] for bet in bets]
        return [horse.prize_cents if horse is race.winner else 0 for horse in backed]
