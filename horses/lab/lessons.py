"""Questions that one run answers."""

from horses.engine.money import DOLLAR
from horses.lab.experiment import Experiment, Plan

LESSONS = {
    "Does doubling up work?": Experiment(
        bet="cut-1", races=500, plans=(Plan.MARTINGALE, Plan.FLAT), stake_cents=DOLLAR
    ),
    "Can you go broke on a fair bet?": Experiment(
        bet="cut-1", target_cents=300 * DOLLAR, races=1000, stake_cents=10 * DOLLAR
    ),
    "How long does a roll of quarters last?": Experiment(
        bet="lanes", purse_cents=10 * DOLLAR, races=1000
    ),
    "Timid or bold, when the odds are against you?": Experiment(
        bet="exacta", target_cents=400 * DOLLAR, races=1000, plans=(Plan.FLAT, Plan.BOLD)
    ),
    "Can you bet too much on a good thing?": Experiment(
        bet="exactabox", races=40, plans=(Plan.KELLY, Plan.SHARE), share_percent=40
    ),
}
