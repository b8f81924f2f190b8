"""Who may open which of a night's pages, and the addresses to hand out."""

from contextlib import suppress
from ipaddress import ip_address
from urllib.parse import urlsplit

import segno
from flask import request, url_for
from markupsafe import Markup

from horses.play.night import private
from horses.play.night.door import Caller, knock
from horses.play.night.meeting import NotAllowed
from horses.store.nights import Night
from horses.web.context import address, course, known_player


def night_with(code: str, key: str = "") -> Night:
    return knock(course(), Caller(known_player() or "", address()), code, key)


def hosted_night(code: str) -> Night:
    night = night_with(code)
    if not private.is_host(course(), code, known_player()):
        raise NotAllowed
    return night


def public_address(endpoint: str, **values: str) -> str:
    """An address for another device to open."""
    site = course().settings.public_url or request.host_url.rstrip("/")
    return site + url_for(endpoint, **values)  # type: ignore[arg-type]


def phones_can_reach() -> bool:
    host = urlsplit(public_address("lobby.page")).hostname or ""
    with suppress(ValueError):
        return not (ip_address(host).is_loopback or ip_address(host).is_unspecified)
    return host.rpartition(".")[2] != "localhost"


def qr_code(link: str, label: str) -> Markup:
    svg = segno.make_qr(link).svg_inline(omitsize=True, border=3, light="#fff", svgclass=None)
    return Markup('<span class="qr" role="img" aria-label="{}">{}</span>').format(
        label, Markup(svg)
    )
