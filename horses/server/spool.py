"""Holds replies until their clients take them: small ones in memory, and large ones in files.

Granian sends a file only as fast as it is read, but would keep all of a stream in memory.
"""

import asyncio
from collections.abc import Iterable
from tempfile import NamedTemporaryFile
from typing import IO

from horses.server.asgi import Send

LARGEST_IN_MEMORY_BYTES = 256 * 1024
# Granian opens a file a moment after it is told to, and doesn't say when.
_OPENED_WITHIN_S = 10

Headers = list[tuple[str, str]]
Held = bytes | IO[bytes]


class Spool:
    def __init__(self) -> None:
        self._files: set[IO[bytes]] = set()

    def hold(self, body: Iterable[bytes]) -> Held:
        """Takes as long as the body takes to make, so call it from a thread."""
        start, chunks = bytearray(), iter(body)
        for chunk in chunks:
            start += chunk
            if len(start) > LARGEST_IN_MEMORY_BYTES:
                return self._write(start, chunks)
        return bytes(start)

    async def send(self, send: Send, status: int, headers: Headers, held: Held) -> None:
        if isinstance(held, bytes):
            body = {"type": "http.response.body", "body": held}
        else:
            # With a length, a browser can tell a download that was cut short from a whole one.
            headers = [header for header in headers if header[0].lower() != "content-length"]
            headers.append(("Content-Length", str(held.tell())))
            body = {"type": "http.response.pathsend", "path": held.name}
            asyncio.get_running_loop().call_later(_OPENED_WITHIN_S, self._delete, held)
        encoded = [(name.encode(), value.encode("latin-1")) for name, value in headers]
        await send({"type": "http.response.start", "status": status, "headers": encoded})
        await send(body)

    def clear(self) -> None:
        for file in list(self._files):
            self._delete(file)

    def _write(self, start: bytearray, rest: Iterable[bytes]) -> IO[bytes]:
        file = NamedTemporaryFile(prefix="horses-")  # noqa: SIM115
        self._files.add(file)
        try:
            file.write(start)
            file.writelines(rest)
            file.flush()
        except BaseException:
            self._delete(file)
            raise
        return file

    def _delete(self, file: IO[bytes]) -> None:
        self._files.discard(file)
        file.close()
