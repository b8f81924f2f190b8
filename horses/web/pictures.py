"""Turns a drawn race at one moment into the plain data that a frame's template draws.

A picture holds only what has happened by that moment, so a frame can't give the rest away.
"""

from collections.abc import Sequence
from typing import NamedTuple, Protocol, cast

from markupsafe import Markup

from horses.engine import commentary, cut, exotics, lanes
from horses.engine.betting import DrawnRace, Setup
from horses.engine.running import PHOTO_MARGIN


class Runner(NamedTuple):
    number: int
    name: str
    silks: str
    progress: float = 0
    place: int | None = None


class Track(NamedTuple):
    """`photo` has the horses of a close finish, where they were as the winner met the post."""

    runners: Sequence[Runner]
    call: str
    order: Sequence[Runner] = ()
    photo: Sequence[Runner] = ()


class Cutting(NamedTuple):
    board: cut.Board
    call: str
    before: cut.Board | None = None
    leaving: frozenset[int] = frozenset()

    def rows(self, cells: dict[str, str]) -> list[Markup]:
        """A large board, from the markup for `0`, `1`, `0 out` and `1 out`.

        A template's loop over a thousand cells is many times slower.
        """
        marked = [
            cells[f"{digit} out" if number in self.leaving else digit]
            for number, digit in zip(self.board.ids, self.board.digits, strict=True)
        ]
        return [Markup("".join(marked[at : at + cut.ROW])) for at in range(0, len(marked), cut.ROW)]


class Painter(Protocol):
    template: str
    tick_ms: int  # how long one picture lasts

    def parade(self, setup: Setup, bets: int) -> object:
        """Before the race is drawn."""

    def paint(self, setup: Setup, drawn: DrawnRace, elapsed_ms: int) -> object: ...


class CutPainter:
    template = "cut/_frame.html"
    # The horses being cut drop out in the second half of each pause.
    tick_ms = cut.PAUSE_MS // 2

    def parade(self, setup: Setup, bets: int) -> Cutting:
        board = cut.Board(0, tuple(range(1, cut.HORSES + 1)), "0" * cut.HORSES)
        return Cutting(board, "A thousand horses are waiting. Your odds say how many are yours.")

    def paint(self, setup: Setup, drawn: DrawnRace, elapsed_ms: int) -> Cutting:
        race = cast(cut.CutRace, drawn)
        board = race.board_at(elapsed_ms)
        before = race.boards[board.cuts - 1] if board.cuts else None
        if elapsed_ms >= race.duration_ms:
            return Cutting(board, self._last_word(board), before)
        leaving = frozenset(board.ids).difference(race.board_at(elapsed_ms + self.tick_ms).ids)
        return Cutting(board, "Reducing horses…", before, leaving)

    @staticmethod
    def _last_word(board: cut.Board) -> str:
        if len(board.ids) > 1:
            return f"No winner is left after {board.cuts} cuts."
        verdict = "a winner!" if board.winners else "not a winner."
        return f"Horse {board.ids[0]} is the last one running, and it's {verdict}"


class LanesPainter:
    template = "lanes/_frame.html"
    tick_ms = lanes.STEP_MS

    def parade(self, setup: Setup, bets: int) -> Track:
        runners = self._runners(lanes.HorseRace(bets).paint())
        return Track(runners, "Press Race!" if bets else "Insert a quarter: Buy Line.")

    def paint(self, setup: Setup, drawn: DrawnRace, elapsed_ms: int) -> Track:
        race = cast(lanes.LanesRace, drawn)
        runners = self._runners(race.painting_at(elapsed_ms))
        if elapsed_ms < race.duration_ms:
            leader = max(runners, key=lambda runner: runner.progress)
            return Track(
                runners, f"{leader.name} leads" if elapsed_ms > 500 else "And they're off!"
            )
        crossed = [runners[race.finish.lane_of(horse) - 1] for horse in race.finish.crossed]
        winner = crossed[0]
        runners[winner.number - 1] = winner._replace(place=1)
        if len(crossed) == 1:
            return Track(runners, f"{winner.name} wins!")
        photo = [runner._replace(progress=runner.progress / winner.progress) for runner in crossed]
        how = "a dead heat, on the draw" if photo[1].progress == 1 else "by a nose"
        return Track(runners, f"Photo finish! {winner.name} wins {how}.", photo=photo[:3])

    @staticmethod
    def _runners(dots: Sequence[lanes.Dot]) -> list[Runner]:
        return [Runner(lane, *dot) for lane, dot in enumerate(dots, 1)]


class FieldPainter:
    """Numbered horses in saddle cloths."""

    template = "races/_field_frame.html"
    tick_ms = 100

    def parade(self, setup: Setup, bets: int) -> Track:
        runners = [Runner(n, name, f"cloth-{n}") for n, name in enumerate(self._names(setup), 1)]
        return Track(runners, "The horses are in the gate.")

    def paint(self, setup: Setup, drawn: DrawnRace, elapsed_ms: int) -> Track:
        running, names = cast(exotics.FieldRace, drawn).running, self._names(setup)
        order, distances = running.order_at(elapsed_ms), running.distances_at(elapsed_ms)
        runners = [
            Runner(n, name, f"cloth-{n}", distance, order.index(n) + 1 if distance >= 1 else None)
            for n, (name, distance) in enumerate(zip(names, distances, strict=True), 1)
        ]
        ranked = [runners[n - 1] for n in order]
        photo = []
        if ranked[1].place and running.margin < PHOTO_MARGIN:
            photo = [
                ranked[0]._replace(progress=1),
                ranked[1]._replace(progress=1 - running.margin),
            ]
        return Track(runners, commentary.call(running, names, elapsed_ms), ranked, photo)

    @staticmethod
    def _names(setup: Setup) -> Sequence[str]:
        return setup.get("names") or exotics.NAMES[: setup["horses"]]


PAINTERS: dict[str, Painter] = {
    "cut": CutPainter(),
    "lanes": LanesPainter(),
    "exotics": FieldPainter(),
    "night": FieldPainter(),
}
