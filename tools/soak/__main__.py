"""The clients, the kills, and the audit at the end."""

import asyncio
import os
import random
import signal
import sqlite3
import subprocess
import tempfile
import time
from contextlib import closing
from pathlib import Path

import click

from tools.live import HORSES, environment, free_port, running, wait_until_free
from tools.soak.client import Client
from tools.soak.fundraiser import Fundraiser, check_takings
from tools.soak.games import check_bets, play_solo, run_night

PACE = "0.01"


def wait_for_answers(clients: list[Client], more: int) -> None:
    """A server's life is counted in these, so that a slow machine plays as much as a fast one."""
    enough = sum(client.answers for client in clients) + more
    for _ in range(2000):
        if sum(client.answers for client in clients) >= enough:
            return
        time.sleep(0.005)


def kill_again_and_again(
    folder: Path, port: int, clients: list[Client], kills: int, luck: random.Random
) -> None:
    for _ in range(kills):
        with running(folder, port, HORSES_PACE=PACE) as server:
            wait_for_answers(clients, luck.randint(10, 200))
            kill = luck.choice([os.kill, os.killpg])  # alone, or with its worker
            kill(server.pid, signal.SIGKILL)
        wait_until_free(port)


async def soak(folder: Path, kills: int, seed: int) -> tuple[list[Client], dict[str, str]]:
    """The clients, and each fundraiser's statement."""
    port, done = free_port(), asyncio.Event()
    clients = [Client(port, random.Random(f"{seed} {number}")) for number in range(23)]
    fundraisers: list[Fundraiser] = []

    async def solo(client: Client, game: str) -> None:
        while not done.is_set():
            await play_solo(client, game)

    async def nights() -> None:
        while not done.is_set():
            await run_night(clients[12], clients[13:18], done)

    async def raise_funds() -> None:
        while not done.is_set():
            fundraisers.append(Fundraiser(clients[18], clients[19], clients[20:]))
            await fundraisers[-1].run()

    games = zip(clients, ["cut", "lanes", "exotics", "handicap"] * 3, strict=False)
    solos = [solo(client, game) for client, game in games]
    playing = asyncio.gather(nights(), raise_funds(), *solos)
    await asyncio.to_thread(kill_again_and_again, folder, port, clients, kills, random.Random(seed))
    with running(folder, port, HORSES_PACE=PACE):
        done.set()
        await playing
        await asyncio.sleep(1)  # every race that started is over, and a look settles it
        for client in clients:
            for path in client.pages:
                await client.browser.get(path)
        statements = {
            each.path: (await each.host.get(f"{each.path}/statement.csv")).text
            for each in fundraisers
        }
    return clients, statements


def check(folder: Path, clients: list[Client], statements: dict[str, str]) -> str:
    with closing(sqlite3.connect(folder / "horses.db")) as database:
        bets, takings = check_bets(database, clients), check_takings(database, clients, statements)
    # The audit redraws every settled race, and finds each payout in the ledger exactly once.
    subprocess.run([*HORSES, "audit"], env=environment(folder), check=True)
    return f"{bets} and {takings} are all accounted for."


@click.command()
@click.option("--kills", type=click.IntRange(1, 1000), default=200)
@click.option("--seed", default=1)
def main(kills: int, seed: int) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        clients, statements = asyncio.run(soak(Path(scratch), kills, seed))
        click.echo(f"After {kills} kills, {check(Path(scratch), clients, statements)}")


if __name__ == "__main__":
    main()
