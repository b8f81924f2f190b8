"""What this computer's Horses remembers beside its database. None of it goes into a backup."""

from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from http.client import HTTPConnection, HTTPException
from urllib.parse import urlsplit

import msgspec
from filelock import FileLock, Timeout

from horses.settings import Settings, key_in, write_privately

_PREFERENCES, _MANAGE_KEY = "preferences.json", "manage_key"
_ADDRESS, _SERVING = "address", "serving.lock"


class Preferences(msgspec.Struct, frozen=True):
    """`phone_address` is the one of this computer's addresses that was chosen, if any was."""

    lets_phones_in: bool = False
    phone_address: str = ""
    icon_port: int = 8000


def preferences(settings: Settings) -> Preferences:
    try:
        saved = (settings.data_dir / _PREFERENCES).read_bytes()
        return msgspec.json.decode(saved, type=Preferences)
    except (OSError, msgspec.DecodeError):
        return Preferences()


def prefer(settings: Settings, **changes: object) -> None:
    changed = msgspec.structs.replace(preferences(settings), **changes)
    with settings.in_the_folder():
        write_privately(settings.data_dir / _PREFERENCES, msgspec.json.encode(changed))


def saved_manage_key(settings: Settings) -> str:
    """Empty until somebody has asked for the link."""
    try:
        return key_in(settings.data_dir / _MANAGE_KEY)
    except OSError:
        return ""


def manage_link(settings: Settings, site: str) -> str:
    return f"{site}/manage/{settings.kept_key(settings.data_dir / _MANAGE_KEY, 12)}"


def withdraw_manage_link(settings: Settings) -> None:
    with settings.in_the_folder():
        (settings.data_dir / _MANAGE_KEY).unlink(missing_ok=True)


def _serving_lock(settings: Settings, patience_s: float) -> FileLock:
    return FileLock(settings.data_dir / _SERVING, patience_s, mode=0o600)


@contextmanager
def serving(settings: Settings, address: str) -> Iterator[None]:
    """Lets this server be found, if it is its folder's first. The lock ends with the process."""
    with ExitStack() as held:
        # With its database and key elsewhere, Horses needs no folder that it can write to.
        with suppress(OSError):
            settings.data_dir.mkdir(mode=0o700, parents=True, exist_ok=True)
            held.enter_context(_serving_lock(settings, patience_s=0.2))
            write_privately(settings.data_dir / _ADDRESS, address.encode())
        yield


def serving_at(settings: Settings) -> str | None:
    """The address of the `horses` that is serving this data folder, if one is."""
    with suppress(OSError):
        if (settings.data_dir / _ADDRESS).exists():
            try:
                _serving_lock(settings, patience_s=0).acquire().lock.release()
            except Timeout:
                return (settings.data_dir / _ADDRESS).read_text()
    return None


def answers(site: str) -> bool:
    """On some systems the port opens long before a worker is ready."""
    line = HTTPConnection(urlsplit(site).netloc, timeout=5)
    with suppress(OSError, HTTPException), closing(line):
        line.request("HEAD", "/healthz")
        return bool(line.getresponse())
    return False
