"""The draw: every chance event of a race, from its two seeds (see docs/users/draw.md)."""

import hashlib
import hmac
import itertools
import struct
from collections.abc import Iterator

from horses.engine.refusal import Refusal

SERVER_SEED_BYTES = 32
LONGEST_CLIENT_SEED = 64
_WORDS = 2**32


def commit(server_seed: bytes) -> str:
    return hashlib.sha256(server_seed).hexdigest()


def check_client_seed(client_seed: str) -> None:
    if len(client_seed) > LONGEST_CLIENT_SEED:
        raise Refusal(f"A seed has {LONGEST_CLIENT_SEED} characters at most.", "client_seed")
    # Neither a database's text nor a shell's argument can hold one, so it couldn't be checked.
    if "\0" in client_seed:
        raise Refusal("A seed can't contain a NUL character.", "client_seed")


class Draw:
    """One race's stream of random numbers. Each call uses up what it reads."""

    def __init__(self, game: str, server_seed: bytes, client_seed: str) -> None:
        self._words = self._stream(server_seed, f"{game}:{client_seed}")

    @staticmethod
    def _stream(key: bytes, prefix: str) -> Iterator[int]:
        for block in itertools.count():
            yield from struct.unpack(
                ">8I", hmac.digest(key, f"{prefix}:{block}".encode(), "sha256")
            )

    def below(self, n: int) -> int:
        # The few words past the last whole multiple of n would favour the low numbers.
        limit = _WORDS - _WORDS % n
        while (word := next(self._words)) >= limit:
            pass
        return word % n

    def shuffle(self, n: int) -> list[int]:
        items = list(range(1, n + 1))
        for i in range(n - 1, 0, -1):
            j = self.below(i + 1)
            items[i], items[j] = items[j], items[i]
        return items
