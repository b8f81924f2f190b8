"""Serves receipts. A large one is written and compressed once, for the whole room."""

import gzip
from functools import lru_cache
from typing import cast

from flask import Response, abort, current_app, request

from horses.engine import receipt
from horses.play import watch
from horses.play.services import Services
from horses.store.races import Race

# Past this many tickets, a race's page fetches its receipt only when asked to.
MANY_TICKETS = 2000
RECEIPTS_REMEMBERED = 8


def is_large(race: Race) -> bool:
    return race.tickets > MANY_TICKETS


class Receipts:
    def __init__(self, services: Services) -> None:
        self._services = services
        self._packed = lru_cache(RECEIPTS_REMEMBERED)(self._pack)

    def reply(self, race: Race) -> Response:
        """Raises Conflict until the race has finished."""
        response = Response(mimetype="application/json", headers={"Vary": "Accept-Encoding"})
        if not is_large(race):
            response.data = self._write(race.id)
        elif request.accept_encodings["gzip"]:
            response.data, response.content_encoding = self._packed(race.id), "gzip"
        else:
            response.data = gzip.decompress(self._packed(race.id))
        return response

    def _write(self, race_id: str) -> bytes:
        slip = watch.whole_slip(self._services, race_id) or abort(404)
        return receipt.write(watch.receipt_of(slip))

    def _pack(self, race_id: str) -> bytes:
        return gzip.compress(self._write(race_id), 6)


def receipts() -> Receipts:
    return cast(Receipts, current_app.extensions["receipts"])
