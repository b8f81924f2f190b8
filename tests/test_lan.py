import os

import ifaddr
import pytest
from click.testing import CliRunner

from horses import lan, server
from horses.cli import main


def plug_in(monkeypatch, **addresses):
    adapters = [
        ifaddr.Adapter(
            name, name, [ifaddr.IP(("fe80::1", 0, 0), 64, name), ifaddr.IP(ip, 24, name)]
        )
        for name, ip in {"lo": "127.0.0.1", **addresses}.items()
    ]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)


def test_the_real_network_is_preferred_to_virtual_ones(monkeypatch):
    plug_in(monkeypatch, docker0="172.17.0.1", vboxnet0="192.168.56.1", wlan0="10.1.2.3")
    assert lan.find_address() == "10.1.2.3"
    plug_in(monkeypatch)
    assert lan.find_address() is None


@pytest.mark.parametrize(
    ("setting", "address"),
    [("", "http://192.168.1.20:8000"), ("https://horses.example/", "https://horses.example")],
)
def test_lan_serves_every_interface_and_hands_out_a_reachable_address(
    monkeypatch, tmp_path, setting, address
):
    plug_in(monkeypatch, wlan0="192.168.1.20")
    served = []
    monkeypatch.setattr(server, "check_port", lambda *_: None)
    monkeypatch.setattr(
        server, "serve", lambda host, *_: served.extend([host, os.environ["HORSES_PUBLIC_URL"]])
    )
    env = {"HORSES_DATA_DIR": str(tmp_path), "HORSES_PUBLIC_URL": setting}
    assert f"{address}/join" in CliRunner(env=env).invoke(main, ["--lan"]).output
    assert served == ["0.0.0.0", address]
