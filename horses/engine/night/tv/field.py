"""The runners of a race on TV, who keep their own numbers."""

from collections.abc import Sequence

from msgspec import Struct

from horses.engine.refusal import Refusal
from horses.engine.text.names import likeness

FEWEST_RUNNERS = 4
MOST_RUNNERS = 40
HIGHEST_NUMBER = 99
# A result places this many, so no more can be scratched.
PLACES = 3


class Runner(Struct, frozen=True, omit_defaults=True):
    number: int
    name: str
    jockey: str = ""
    is_scratched: bool = False

    def __str__(self) -> str:
        return f"{self.number} {self.name}"


def running(runners: Sequence[Runner]) -> tuple[int, ...]:
    return tuple(runner.number for runner in runners if not runner.is_scratched)


def check_runners(runners: Sequence[Runner], field: str, fewest: int = FEWEST_RUNNERS) -> None:
    numbers: dict[int, Runner] = {}
    names: dict[str, Runner] = {}
    for runner in runners:
        if not 1 <= runner.number <= HIGHEST_NUMBER:
            raise Refusal(f"“{runner}” needs a number from 1 to {HIGHEST_NUMBER}.", field)
        if (other := numbers.setdefault(runner.number, runner)) is not runner:
            raise Refusal(f"Two horses have one number: “{other}” and “{runner}”.", field)
        if (other := names.setdefault(likeness(runner.name), runner)) is not runner:
            raise Refusal(f"One horse has two numbers: “{other}” and “{runner}”.", field)
    if not fewest <= (count := len(running(runners))) <= MOST_RUNNERS:
        that = f"{count} runner{'' if count == 1 else 's'}"
        raise Refusal(f"That would be {that}. A race has {fewest} to {MOST_RUNNERS}.", field)
