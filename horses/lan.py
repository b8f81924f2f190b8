"""Finds the address at which phones on the same network can reach this machine."""

from ipaddress import IPv4Address

import ifaddr

# Containers, virtual machines and VPNs have addresses too, which no phone can reach.
_VIRTUAL = (
    "docker",
    "br-",
    "bridge",
    "veth",
    "vir",
    "vm",
    "vbox",
    "tun",
    "tap",
    "utun",
    "wg",
    "zt",
)
_VIRTUAL_WORDS = ("virtual", "vpn", "tailscale", "wireguard")


def find_address() -> str | None:
    """Read from the list of interfaces, so nothing is sent anywhere."""
    found = []
    for adapter in ifaddr.get_adapters():
        name = adapter.nice_name.lower()
        is_virtual = name.startswith(_VIRTUAL) or any(word in name for word in _VIRTUAL_WORDS)
        for address in (IPv4Address(ip.ip) for ip in adapter.ips if ip.is_IPv4):
            if not (address.is_loopback or address.is_link_local):
                is_homely = str(address).startswith("192.168.")
                found.append((is_virtual, not address.is_private, not is_homely, str(address)))
    return min(found)[-1] if found else None


def url(host: str, port: int) -> str | None:
    """Where other devices can reach a server that listens on this IPv4 address."""
    address = find_address() if host == "0.0.0.0" else host
    if address is None or address.startswith("127.") or ":" in address:
        return None
    return f"http://{address}:{port}"
