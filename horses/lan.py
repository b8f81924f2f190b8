"""Finds the addresses at which phones on the same network may reach this machine."""

import re
import socket
import time
from contextlib import suppress
from functools import lru_cache
from ipaddress import IPv4Address
from typing import NamedTuple

import ifaddr

# Containers, virtual machines and VPNs have addresses too, which no phone can reach.
_VIRTUAL = re.compile(r"^(docker|br-|bridge|veth|vir|vm|vbox)|virtual", re.IGNORECASE)
_VPN = re.compile(r"^(u?tun|tap|wg|zt|ppp|ipsec)|vpn|tunnel|tailscale|wireguard", re.IGNORECASE)
# It is reserved for examples, so no network has it, and only the default route leads there.
_FAR_AWAY = "203.0.113.1", 9


class Address(NamedTuple):
    number: str
    adapter: str


def _on_the_default_route() -> str | None:
    """Connecting a UDP socket only looks up the route. Nothing is sent."""
    with suppress(OSError), socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
        probe.connect(_FAR_AWAY)
        return str(probe.getsockname()[0])
    return None


def addresses() -> list[Address]:
    """The likeliest first. A VPN comes last even if it has taken over the default route."""
    default, found = _on_the_default_route(), []
    for adapter in ifaddr.get_adapters():
        name = adapter.nice_name
        for ip in (IPv4Address(each.ip) for each in adapter.ips if each.is_IPv4):
            if not (ip.is_loopback or ip.is_link_local):
                doubts = (
                    bool(_VPN.search(name)),
                    str(ip) != default,
                    bool(_VIRTUAL.search(name)),
                    not ip.is_private,
                    not str(ip).startswith("192.168."),
                )
                found.append((doubts, Address(str(ip), name)))
    return [address for _, address in sorted(found)]


@lru_cache(1)
def _addresses_at(_moment: int) -> list[Address]:
    """Asking the system is slow on Windows, and a sheet of table cards would ask for each."""
    return addresses()


def reaching(host: str) -> list[Address]:
    """Where other devices can reach a server that listens on this address, by IPv4."""
    if host == "0.0.0.0":
        return _addresses_at(int(time.monotonic()) // 2)
    return [] if host.startswith("127.") or ":" in host else [Address(host, "")]
