import click

from tools.benchmark.frame_rate import frame_rate
from tools.benchmark.in_process import history, lab, settling
from tools.benchmark.rates import polls, tickets
from tools.benchmark.room import room

click.Group("benchmark", commands=[polls, tickets, settling, room, lab, history, frame_rate])()
