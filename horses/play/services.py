"""What every action needs from outside: the database, the time and fresh seeds."""

import secrets
import time
from collections.abc import Callable
from dataclasses import dataclass

from horses.engine.betting import Drawn
from horses.engine.draw import SERVER_SEED_BYTES
from horses.settings import Settings
from horses.store.database import Database
from horses.store.races import Race


def _now_ms() -> int:
    return time.time_ns() // 1_000_000


def _new_seed() -> bytes:
    return secrets.token_bytes(SERVER_SEED_BYTES)


@dataclass(frozen=True, slots=True)
class Services:
    settings: Settings
    database: Database
    now_ms: Callable[[], int] = _now_ms
    new_seed: Callable[[], bytes] = _new_seed

    @classmethod
    def open(cls, settings: Settings) -> "Services":
        """Connect to the database and bring its format up to date."""
        database = Database(settings.find_database())
        database.migrate()
        return cls(settings, database)

    def draw(self, race: Race) -> Drawn:
        drawn: Drawn = race.rules.draw(race.server_seed, race.client_seed, self.settings.field_type)
        return drawn
