"""The adapters and the socket are both stand-ins, so this machine's network is never asked."""

import errno
from types import SimpleNamespace
from unittest.mock import MagicMock

import ifaddr
import pytest
from click.testing import CliRunner

from horses import lan, server
from horses.cli import main
from horses.settings import Settings


def plug_in(monkeypatch, default=None, **addresses):
    """`default` names the adapter that has the default route."""
    adapters = [
        ifaddr.Adapter(
            name, name, [ifaddr.IP(("fe80::1", 0, 0), 64, name), ifaddr.IP(ip, 24, name)]
        )
        for name, ip in {"lo": "127.0.0.1", **addresses}.items()
    ]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)
    probe = MagicMock(spec=["connect", "getsockname", "__enter__", "__exit__"])  # it can't send
    probe.__enter__.return_value, probe.__exit__.return_value = probe, False
    probe.connect.side_effect = None if default else OSError(errno.ENETUNREACH, "")
    probe.getsockname.return_value = addresses.get(default), 0
    only_udp = {("IPv4", "UDP"): probe}
    sockets = SimpleNamespace(AF_INET="IPv4", SOCK_DGRAM="UDP", socket=lambda *kind: only_udp[kind])
    monkeypatch.setattr(lan, "socket", sockets)
    monkeypatch.setattr(lan, "_addresses_at", lambda _: lan.addresses())


@pytest.mark.parametrize(
    ("default", "addresses", "order"),
    [
        ("wlan0", {"eth0": "192.168.0.5", "wlan0": "10.1.2.3"}, "wlan0 eth0"),
        ("wlan0", {"lxcbr0": "10.0.3.1", "wlan0": "172.20.10.2"}, "wlan0 lxcbr0"),
        ("bridge0", {"eth1": "192.168.0.5", "bridge0": "10.1.2.3"}, "bridge0 eth1"),
        ("tun0", {"tun0": "10.8.0.2", "wlan0": "172.20.10.2"}, "wlan0 tun0"),
        ("Wintun Tunnel", {"Wintun Tunnel": "10.8.0.2", "wl": "10.9.1.1"}, "wl Wintun Tunnel"),
        (None, {"vboxnet0": "192.168.56.1", "wlan0": "10.1.2.3"}, "wlan0 vboxnet0"),
        (None, {"eth0": "169.254.1.1"}, ""),
    ],
)
def test_the_default_route_comes_first_unless_it_is_a_vpns(monkeypatch, default, addresses, order):
    plug_in(monkeypatch, default, **addresses)
    assert " ".join(adapter for _, adapter in lan.addresses()) == order


@pytest.fixture
def start(monkeypatch, tmp_path):
    """Gives what `horses --lan` prints, and then where it serves and the address it hands out."""
    monkeypatch.setattr(server, "check_port", lambda *_: None)
    monkeypatch.setattr(
        server, "serve", lambda at, *_: print(at.host, at.site(Settings.from_environment()))
    )

    def start(setting=""):
        env = {"HORSES_DATA_DIR": str(tmp_path), "HORSES_PUBLIC_URL": setting}
        return CliRunner(env=env).invoke(main, ["--lan"]).output.splitlines()[1:]

    return start


def test_the_other_addresses_are_printed_with_the_way_to_use_them(monkeypatch, start):
    plug_in(monkeypatch, "wlan0", eth0="192.168.0.5", wlan0="10.1.2.3")
    first, _, other, served = start()
    assert first.endswith("http://10.1.2.3:8000/join")
    assert other.split() == ["horses", "--host", "192.168.0.5", "--port", "8000", "(eth0)"]
    assert served == "0.0.0.0 http://10.1.2.3:8000"


def test_a_machine_on_no_network_says_so(monkeypatch, start):
    plug_in(monkeypatch)
    assert "on no network" in start()[0]


@pytest.mark.parametrize(
    ("setting", "address"),
    [("", "http://192.168.1.20:8000"), ("https://horses.example/", "https://horses.example")],
)
def test_lan_serves_every_interface_and_hands_out_a_reachable_address(
    monkeypatch, start, setting, address
):
    plug_in(monkeypatch, wlan0="192.168.1.20")
    assert start(setting) == [
        f"Phones can join a race night at {address}/join",
        f"0.0.0.0 {address}",
    ]
