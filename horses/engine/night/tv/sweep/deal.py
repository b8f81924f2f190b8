"""The deal, and how far it has got at each moment."""

from collections.abc import Mapping, Sequence
from itertools import cycle
from typing import NamedTuple

from horses.engine.betting import Result
from horses.engine.draw import Draw

# A large sweepstake is dealt faster, so that the room doesn't wait much longer than this.
_ALL_WITHIN_MS = 150_000
_SLOWEST_TURN_MS, _FASTEST_TURN_MS = 4000, 500


class Turn(NamedTuple):
    """Entries are numbered from 1. A card that is still face down has no `horse`."""

    entry: int
    holder: str
    horse: int | None
    name: str


class Holding(NamedTuple):
    horse: int
    name: str
    holders: Sequence[str]


class Dealing(NamedTuple):
    """The picture. `turn` is the `nth` of `total`, and None before and after the deal."""

    call: str
    turn: Turn | None
    nth: int
    total: int
    board: Sequence[Holding]


def deal(draw: Draw, runners: Sequence[int], entries: int) -> list[tuple[int, int]]:
    """Each entry and its horse, in the order dealt."""
    round_and_round = cycle(draw.shuffle(entries))
    deck: list[int] = []
    while len(deck) < entries:
        deck += (runners[place - 1] for place in draw.shuffle(len(runners)))
    return list(zip(round_and_round, deck[: max(entries, len(runners))], strict=False))


def board_of(names: Mapping[int, str], turns: Sequence[Turn]) -> list[Holding]:
    return [
        Holding(horse, name, [turn.holder for turn in turns if turn.horse == horse])
        for horse, name in names.items()
    ]


class Deal:
    """`names` has each runner's, by number, and `holders` each entry's."""

    def __init__(self, draw: Draw, names: Mapping[int, str], holders: Sequence[str]) -> None:
        self._names = names
        dealt = deal(draw, list(names), len(holders))
        self._turns = [Turn(e, holders[e - 1], horse, names[horse]) for e, horse in dealt]
        self._turn_ms = max(_FASTEST_TURN_MS, min(_SLOWEST_TURN_MS, _ALL_WITHIN_MS // len(dealt)))
        self.duration_ms = self._turn_ms * len(dealt)
        hands: list[list[int]] = [[] for _ in holders]
        for entry, horse in dealt:
            hands[entry - 1].append(horse)
        self.result: Result = {"hands": hands}

    def picture_at(self, elapsed_ms: int, lag_ms: int = 0) -> Dealing:
        total = len(self._turns)
        done, into_ms = divmod(elapsed_ms, self._turn_ms)
        if done >= total:
            board = board_of(self._names, self._turns)
            return Dealing("That is the draw. Good luck!", None, total, total, board)
        turn = self._turns[done]
        if 3 * into_ms < self._turn_ms:
            call, turn = f"Next is {turn.holder}.", turn._replace(horse=None, name="")
        else:
            call = f"{turn.holder} has number {turn.horse}, {turn.name}."
        board = board_of(self._names, [*self._turns[:done], turn])
        return Dealing(call, turn, done + 1, total, board)
