"""Runs experiments one at a time, so that they never take every thread from the races."""

import threading
from dataclasses import replace
from functools import lru_cache

from horses.lab.exact import Exact
from horses.lab.experiment import PLAYERS, Experiment, Plan
from horses.lab.results import Run

RUNS_AT_ONCE = 1
# A class that follows one link needs only one run.
RUNS_REMEMBERED = 8


class Busy(Exception):
    """Waiting would hold a thread too, so the caller should come back instead."""


def _work_out(experiment: Experiment, plan: Plan) -> Exact:
    from horses.lab.simulation import work_out

    return work_out(experiment, plan)


class Simulator:
    def __init__(self) -> None:
        self._places = threading.BoundedSemaphore(RUNS_AT_ONCE)
        self.run = lru_cache(RUNS_REMEMBERED)(self._run)
        self._work_out = lru_cache(2 * RUNS_REMEMBERED)(_work_out)

    def _run(self, experiment: Experiment) -> list[Run]:
        experiment.check()
        if not self._places.acquire(blocking=False):
            raise Busy
        try:
            from horses.lab.simulation import simulate

            return [
                simulate(trial, plan, PLAYERS, self._work_out(replace(trial, seed=0), plan))
                for trial, plan in experiment.trials
            ]
        finally:
            self._places.release()
