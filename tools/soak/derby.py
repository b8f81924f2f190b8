"""Running a race on TV and its sweepstake, and checking both afterwards."""

import asyncio
import json

from sqlalchemy import Connection, text

from tools.soak.client import Client
from tools.soak.games import play_guest

RUNNERS = "\n".join(f"{number} Horse {letter}" for number, letter in enumerate("ABCDEFG", 1))
RESULT = "1=2, 3"
ENTRIES = 9


async def run_derby(host: Client, guests: list[Client]) -> str:
    """Gives the night's code. Horse 4 is scratched while the guests are backing it."""
    form = (await host.get("/nights?kind=tv")).form("tv", runners=RUNNERS, pools="win")
    path = (await host.send(form)).headers["location"].removesuffix("/host")
    names = {f"Sofa {number}": guest for number, guest in enumerate(guests)}
    for name, guest in names.items():
        await guest.send((await guest.get("/join")).form("join", code=path[-6:], name=name))

    async def press(page: str, name: str, /, **typed: object) -> None:
        await host.send((await host.get(f"{path}/{page}")).form(name, **typed))

    await press("sweep", "entries", names=f"Sofa 0 x{ENTRIES}", price=2)
    await press("sweep", "deal", client_seed="hat")
    for step in (
        press("host", "reserve", horse=8, name="Horse H"),
        press("host", "scratch", horse=4),
        press("host", "close"),
    ):
        await asyncio.gather(step, *(play_guest(each, path, name) for name, each in names.items()))
    while not (await host.get(f"{path}/sweep")).has_form("throw-out"):
        await asyncio.sleep(0.05)  # the deal is still on the screen
    await press("host", "result", result="3, 2, 1")
    await press("host", "result", result=RESULT)
    await press("host", "official")
    return path[-6:]


def check_derbies(database: Connection, codes: list[str]) -> str:
    races = text(
        "SELECT game, state, CAST(result AS TEXT) AS result FROM races "
        "WHERE owner = :code ORDER BY game"
    )
    standing = text(
        "SELECT picks FROM bets JOIN races ON races.id = race_id "
        "WHERE owner = :code AND NOT refunded"
    )
    for code in codes:
        race, sweep = database.execute(races, {"code": code})
        assert (race.state, sweep.state) == ("settled", "settled"), "a race on TV is unfinished"
        assert json.loads(race.result) == {"places": [[1, 2], [3]]}, "a result is astray"
        assert len(json.loads(sweep.result)["hands"]) == ENTRIES, "an entry is astray"
        picks = database.scalars(standing, {"code": code}).all()
        assert "4" not in picks, "a ticket on a scratched horse stood"
    return f"{len(codes):,} races on TV"
