"""The server's CPU for a bet as a phone sends it, against another installation's."""

import asyncio
import secrets
import statistics
import tempfile
from collections.abc import Sequence
from contextlib import ExitStack
from pathlib import Path

import click

from horses.server import allow_a_crowd
from tools.browser import Browser, Form, open_night
from tools.live import HORSES, cpu_s, free_port, running

GUESTS = 1000
ROUNDS = 5
AT_ONCE = 4
# The servers take short turns, so that a slow spell of the machine's falls on both.
IN_A_TURN = 40


async def _slips(port: int) -> list[tuple[Browser, Form]]:
    path, _, phones = await open_night(port, GUESTS)
    slips = []
    for number, phone in enumerate(phones):
        slips.append((phone, (await phone.get(path)).form("bet", picks=number % 8 + 1, stake=2)))
        phone.close()
    return slips


async def _bet(slips: Sequence[tuple[Browser, Form]]) -> None:
    for phone, (action, fields) in slips:
        reply = await phone.send((action, fields | {"token": secrets.token_hex(16)}), as_htmx=True)
        assert "Bet placed" in reply.text


async def _rounds(servers: Sequence[tuple[int, int]]) -> list[list[float]]:
    """Each server's seconds for a bet, round by round. In each, every guest bets once more."""
    rooms = [await _slips(port) for _, port in servers]
    costs: list[list[float]] = [[] for _ in servers]
    for _ in range(ROUNDS):
        before = [cpu_s(pid) for pid, _ in servers]
        for first in range(0, GUESTS, IN_A_TURN):
            for slips in rooms:
                turn = slips[first : first + IN_A_TURN]
                await asyncio.gather(*(_bet(turn[start::AT_ONCE]) for start in range(AT_ONCE)))
        for (pid, _port), was_s, its in zip(servers, before, costs, strict=True):
            its.append((cpu_s(pid) - was_s) / GUESTS)
    return costs


@click.command()
@click.argument("other", type=click.Path(exists=True, dir_okay=False, resolve_path=True))
def betting(other: str) -> None:
    """A bet with its reply, here and in the OTHER `horses` command."""
    allow_a_crowd()
    with ExitStack() as stack:
        servers = []
        for command in HORSES, [other]:
            folder, port = stack.enter_context(tempfile.TemporaryDirectory()), free_port()
            servers.append((stack.enter_context(running(Path(folder), port, command)).pid, port))
        ours, theirs = asyncio.run(_rounds(servers))
    ratios = [one / two for one, two in zip(ours, theirs, strict=True)]
    for number, (one, two) in enumerate(zip(ours, theirs, strict=True), 1):
        click.echo(f"Bet {number}: {one * 1000:.2f} ms against {two * 1000:.2f} ms")
    click.echo(f"A bet takes {statistics.median(ratios):.2f} × the other's CPU.")
