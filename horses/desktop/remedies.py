"""What the icon says when the server has failed, and what it offers to do about it."""

import logging
import re
import tempfile
from collections.abc import Callable, Iterator
from contextlib import suppress
from datetime import datetime
from functools import partial
from pathlib import Path
from typing import NamedTuple

from horses.desktop import dialogs
from horses.desktop.process import Ending, Fault
from horses.engine.refusal import Refusal
from horses.play import backups
from horses.play.backups import archive
from horses.play.backups.shelf import Shelf
from horses.settings import Settings, key_in, write_privately

_TROUBLES: dict[int, str] = {
    Fault.DAMAGED: "The file that holds your nights and purses is damaged or empty.",
    Fault.KEY_LOST: "The secret key by which it knows each player's browser is missing or wrong.",
}
_ADVICE_FOR_A_TERMINAL = re.compile(r" (Set HORSES_|Choose another with --|Try another, or if).*")


class Remedy(NamedTuple):
    question: str
    apply: Callable[[Settings], object]


def offer(settings: Settings, ending: Ending, log: Path) -> Remedy | None:
    """Gives the remedy that was applied, after which another start is worth trying."""
    if not (trouble := _TROUBLES.get(ending.status)):
        _explain(ending, log)
        return None
    for remedy in _remedies(settings, ending.status):
        if dialogs.ask(f"Horses can't start. {trouble}\n\n{remedy.question}"):
            try:
                remedy.apply(settings)
            except Refusal as refusal:
                logging.warning(refusal)
                dialogs.tell(_ADVICE_FOR_A_TERMINAL.sub("", str(refusal)))
            else:
                return remedy
    return None


def _explain(ending: Ending, log: Path) -> None:
    if ending.status == Fault.EXPLAINED:
        what = f"Horses can't start. {_ADVICE_FOR_A_TERMINAL.sub('', ending.last_words)}"
    elif ending.status == Fault.SILENT:
        what = "Horses isn't answering. Open it again."
    else:
        what = "Horses has stopped because of a fault. Open it again."
    dialogs.tell(f"{what}\n\n{dialogs.WHAT_TO_TRY}\n\nThe details are in {log}")


def _remedies(settings: Settings, fault: int) -> Iterator[Remedy]:
    """The one that loses least comes first."""
    if backup := backups.latest(settings):
        if fault == Fault.KEY_LOST and (key := _key_in(backup.path, settings)):
            yield Remedy(
                "The latest backup has a copy of the key. Use that? Nothing will be lost.",
                lambda settings: write_privately(settings.key_file, key.encode()),
            )
        made = f"{backup.made.day} {backup.made:%B %Y at %H:%M}"
        yield Remedy(
            f"Go back to the backup of {made}? Whatever has happened since then will be missing. "
            "What it replaces is kept in the backups folder.",
            partial(backups.restore, path=backup.path),
        )
    yield NEW_KEY if fault == Fault.KEY_LOST else _START_AFRESH


def _key_in(backup: Path, settings: Settings) -> str:
    """Only in place of none. One that is there may be the only copy."""
    with suppress(Refusal), tempfile.TemporaryDirectory() as folder, backup.open("rb") as file:
        if not settings.saved_secret_key():
            archive.unpack(file, Path(folder))
            return key_in(Path(folder, archive.KEY))
    return ""


def _set_the_database_aside(settings: Settings) -> None:
    database = Shelf.of(settings).database
    folder = database.with_name(f"damaged-{datetime.now():%Y-%m-%d-%H%M%S}")
    folder.mkdir(0o700)
    for ending in "-shm", "-wal", "":
        with suppress(FileNotFoundError):
            database.with_name(database.name + ending).rename(folder / (database.name + ending))


NEW_KEY = Remedy(
    "Carry on with a new key? Your nights are kept, and the page that opens has their host links. "
    "Guests will have to ask to be let back in, and solo games start again.",
    lambda settings: None,  # the next start makes it
)
_START_AFRESH = Remedy(
    "Start again with no nights or purses? The damaged file is kept. If you have a backup or a "
    "night's file somewhere else, you can then bring it in.",
    _set_the_database_aside,
)
