"""Whether the key that signs cookies is there, is the database's own, and is long enough."""

import hmac

from horses.settings import SHORTEST_KEY, SettingError, Settings
from horses.store import key_check
from horses.store.database import Connection, Database

_TOO_SHORT = (
    f"The secret key has under {SHORTEST_KEY} characters, so cookies could be forged. "
    "Set HORSES_SECRET_KEY to what `openssl rand -hex 32` prints."
)
_WITH_A_NEW_KEY = (
    "If it is lost for good, or you are changing it on purpose, run `horses --new-key` once, with "
    "the same settings. Players start afresh, but nights are kept, and `horses nights` lists their "
    "host links."
)


class KeyLost(SettingError):
    pass


def digest(key: str) -> str:
    """It tells one key from another, and can't be turned back or used to sign."""
    return hmac.new(key.encode(), b"horses key check", "sha256").hexdigest()


def check(settings: Settings, connection: Connection, is_new_key: bool) -> None:
    """Raises SettingError if it won't do. A short one will, once purses depend on it."""
    key = settings.saved_secret_key()
    if not key_check.has_players(connection):
        if 0 < len(key) < SHORTEST_KEY:
            raise SettingError(_TOO_SHORT)
    elif not (is_new_key or (key and key_check.find(connection) in (None, digest(key)))):
        raise KeyLost(f"The database has players, but {_fault(settings)} {_WITH_A_NEW_KEY}")


def _fault(settings: Settings) -> str:
    wrong = "is not the key that it was last served with, so no browser would find its purses."
    if settings.secret_key:
        return f"HORSES_SECRET_KEY {wrong} Set it as it was, or unset it if it wasn't set."
    missing = "is missing or empty, and without it no browser finds its purses."
    return (
        f"{settings.key_file} {wrong if settings.saved_secret_key() else missing} "
        "Copy it from where the database came from, or set HORSES_SECRET_KEY as it was."
    )


def tie(settings: Settings, database: Database) -> None:
    """Makes a key if there is none. From now on it is the database's, and is rescued with it."""
    key = settings.find_secret_key()
    with database.write("secret key") as connection:
        key_check.save(connection, digest(key))
    if not settings.secret_key:
        database.rescue_too(settings.key_file, key.encode())


def warning_about(settings: Settings) -> str:
    if len(settings.find_secret_key()) >= SHORTEST_KEY:
        return ""
    return (
        f"{_TOO_SHORT} Then start once with `horses --new-key`. That parts every player from "
        "their purses, so choose the day."
    )
