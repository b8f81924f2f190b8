"""The clients, the kills, and the audit at the end."""

import asyncio
import os
import random
import signal
import subprocess
import tempfile
import time
from collections.abc import Callable
from contextlib import AbstractContextManager
from pathlib import Path
from typing import NamedTuple

import click
from sqlalchemy import create_engine

from tools.live import HORSES, environment, free_port, running, wait_until_free
from tools.soak.client import Client
from tools.soak.derby import check_derbies, run_derby
from tools.soak.fundraiser import Fundraiser, check_takings
from tools.soak.games import check_bets, play_solo, run_night

PACE = "0.01"


class Site(NamedTuple):
    folder: Path
    port: int
    database: str

    def running(self) -> AbstractContextManager[subprocess.Popen[bytes]]:
        settings = {
            "HORSES_PACE": PACE,
            "HORSES_PROXIES": "1",
            "HORSES_DATABASE_URL": self.database,
        }
        return running(self.folder, self.port, HORSES, **settings)


class Played(NamedTuple):
    """`statements` has each fundraiser's, by its address. `derbies` are codes."""

    clients: list[Client]
    statements: dict[str, str]
    derbies: list[str]


def wait_for_answers(clients: list[Client], more: int) -> None:
    """A server's life is counted in these, so that a slow machine plays as much as a fast one."""
    enough = sum(client.answers for client in clients) + more
    for _ in range(2000):
        if sum(client.answers for client in clients) >= enough:
            return
        time.sleep(0.005)


def kill_again_and_again(
    site: Site,
    clients: list[Client],
    kills: int,
    luck: random.Random,
    has_failed: Callable[[], bool],
) -> None:
    for _ in range(kills):
        with site.running() as server:
            wait_for_answers(clients, luck.randint(10, 200))
            kill = luck.choice([os.kill, os.killpg])  # alone, or with its worker
            kill(server.pid, signal.SIGKILL)
        wait_until_free(site.port)
        if has_failed():
            return


async def soak(site: Site, kills: int, seed: int) -> Played:
    done = asyncio.Event()
    clients = [Client(site.port, random.Random(f"{seed} {number}")) for number in range(27)]
    fundraisers: list[Fundraiser] = []
    derbies: list[str] = []

    async def solo(client: Client, game: str) -> None:
        while not done.is_set():
            await play_solo(client, game)

    async def nights() -> None:
        while not done.is_set():
            await run_night(clients[12], clients[13:18], done)

    async def raise_funds() -> None:
        while not done.is_set():
            refunds = len(fundraisers) % 2 == 0
            fundraisers.append(Fundraiser(clients[18], clients[19], clients[20:23], refunds))
            await fundraisers[-1].run()

    async def watch_tv() -> None:
        while not done.is_set():
            derbies.append(await run_derby(clients[23], clients[24:]))

    games = zip(clients, ["cut", "lanes", "exotics", "handicap"] * 3, strict=False)
    solos = [solo(client, game) for client, game in games]
    playing = asyncio.gather(nights(), raise_funds(), watch_tv(), *solos)
    await asyncio.to_thread(
        kill_again_and_again, site, clients, kills, random.Random(seed), playing.done
    )
    with site.running():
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
    return Played(clients, statements, derbies)


def check(site: Site, played: Played) -> str:
    url = site.database.replace("postgresql:", "postgresql+psycopg:")
    with create_engine(url or f"sqlite:///{site.folder}/horses.db").connect() as database:
        bets = check_bets(database, played.clients)
        derbies = check_derbies(database, played.derbies)
        takings = check_takings(database, played.clients, played.statements)
    # The audit redraws every settled race, and finds each payout in the ledger exactly once.
    settings = environment(site.folder, HORSES_DATABASE_URL=site.database)
    subprocess.run([*HORSES, "audit"], env=settings, check=True)
    return f"{bets}, {derbies} and {takings} are all accounted for."


@click.command()
@click.option("--kills", type=click.IntRange(1, 1000), default=200)
@click.option("--seed", default=1)
@click.option("--database", default="", help="The URL of an empty database, instead of SQLite.")
def main(kills: int, seed: int, database: str) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        site = Site(Path(scratch), free_port(), database)
        click.echo(f"After {kills} kills, {check(site, asyncio.run(soak(site, kills, seed)))}")


if __name__ == "__main__":
    main()
