"""Who may open which of a night's pages, and the addresses to hand out."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from functools import lru_cache
from ipaddress import ip_address
from typing import NamedTuple
from urllib.parse import urlsplit

import segno
from markupsafe import Markup

from horses.play.night.attendance import Attendance, attend
from horses.play.night.desk import serve
from horses.play.night.door import Caller, knock
from horses.play.night.host import preside
from horses.play.night.meeting import Meeting
from horses.store.nights import Night
from horses.web import forms
from horses.web.context import address, course, known_player, player, public_address


class SecretLink(NamedTuple):
    """`tag` changes with the link, so that a fold which showed the old one closes."""

    address: str
    qr: Markup
    tag: str


def caller() -> Caller:
    return Caller(known_player() or "", address())


def night_with(code: str, key: str = "") -> Night:
    return knock(course(), caller(), code, key)


@contextmanager
def hosting(code: str) -> Iterator[Attendance]:
    """A read of the night, for its host alone."""
    holder = known_player()
    with attend(course(), code) as attendance:
        attendance.check_host(holder)
        yield attendance


@contextmanager
def at_the_desk(code: str) -> Iterator[Attendance]:
    """A read of the night, for its host or a helper at its desk."""
    holder = known_player()
    with attend(course(), code) as attendance:
        attendance.check_desk(holder)
        yield attendance


def presiding(code: str) -> AbstractContextManager[Meeting]:
    """An action of the host's, on the race that the form names."""
    return preside(course(), code, player(), forms.token(), forms.field("commitment"))


def serving(code: str) -> AbstractContextManager[Meeting]:
    """An action of a helper's or a host's, at the desk."""
    return serve(course(), code, player(), forms.token())


def way_in(night: Night, **more: str) -> str:
    """The address for a QR code to hold. It may name a `table`."""
    return public_address("door.scanned", code=night.code, room=night.room_key, **more)


def phones_can_reach() -> bool:
    host = urlsplit(public_address("lobby.page")).hostname or ""
    with suppress(ValueError):
        return not (ip_address(host).is_loopback or ip_address(host).is_unspecified)
    return host.rpartition(".")[2] != "localhost"


@lru_cache(maxsize=256)  # drawing one costs more than the rest of its page
def qr_code(link: str, label: str) -> Markup:
    svg = segno.make_qr(link).svg_inline(omitsize=True, border=3, light="#fff", svgclass=None)
    return Markup('<span class="qr" role="img" aria-label="{}">{}</span>').format(
        label, Markup(svg)
    )


def secret_link(endpoint: str, code: str, key: str, label: str) -> SecretLink:
    link = public_address(endpoint, code=code, key=key)
    return SecretLink(link, qr_code(link, label), key[:6])
