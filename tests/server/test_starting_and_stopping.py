"""The command in a terminal."""

import os
import signal
import socket
import threading
from contextlib import nullcontext

import pytest
from click.testing import CliRunner

from horses import server
from horses.cli import main
from horses.web.common.control import Control
from tests.server.served import reply_on
from tools.live import HORSES, free_port, running, wait_until_free

pytestmark = pytest.mark.slow

POLL = b"GET /healthz HTTP/1.1\r\nHost: horses\r\n\r\n"


def in_a_terminal(folder, port, before=""):
    shell = ["sh", "-c", f'exec {before} "$@" </dev/null >printed 2>&1', "sh"]
    return running(folder, port, [*shell, *HORSES])


def assert_stops_quietly(horses, folder, port, key):
    """A terminal signals the whole group of processes, workers and all."""
    os.killpg(horses.pid, key)
    assert horses.wait(30) == 0
    printed = (folder / "printed").read_text().splitlines()
    assert [line.partition(" at ")[0] for line in printed] == [
        "A new, empty database has been made",
        "Horses is running",
    ]
    wait_until_free(port)


def test_closing_the_terminal_frees_the_port(tmp_path):
    port = free_port()
    with in_a_terminal(tmp_path, port) as horses:
        assert_stops_quietly(horses, tmp_path, port, signal.SIGHUP)


def test_under_nohup_it_serves_on_and_ctrl_c_stops_it_whoever_is_connected(tmp_path, client):
    port = free_port()
    with in_a_terminal(tmp_path, port, "nohup") as horses:
        for stalled in b"", b"GET /", b"POST /join HTTP/1.1\r\nContent-Length: 200\r\n\r\n":
            client(port, stalled)
        os.killpg(horses.pid, signal.SIGHUP)
        for _ in range(20):
            assert reply_on(client(port, POLL)).read() == b"ok\n"
        assert_stops_quietly(horses, tmp_path, port, signal.SIGINT)


@pytest.mark.parametrize("was_ctrl_c", [True, False])
def test_a_worker_that_leaves_first_is_a_failure_unless_ctrl_c_was_pressed(monkeypatch, was_ctrl_c):
    """That is the order of things on Windows."""

    def serve(granian, **_):
        granian.interrupt_children.append(0)
        if was_ctrl_c:
            granian.signal_handler_interrupt()
        granian.shutdown()

    monkeypatch.setattr(server.Granian, "serve", serve)
    monkeypatch.setattr(server.Granian, "_unlink_pidfile", lambda _: None)
    monkeypatch.setattr(server.Granian, "_drop_shared_socket", lambda _: None, raising=False)
    monkeypatch.setattr(server.Granian, "_stop_ipc", lambda _: None, raising=False)
    with nullcontext() if was_ctrl_c else pytest.raises(SystemExit, match="1"):
        server.serve(Control("127.0.0.1", free_port()), 1, None)


def test_the_browser_opens_only_once_the_port_answers():
    opened = []
    with socket.create_server(("127.0.0.1", 0)) as listener:
        listener.settimeout(30)
        address = f"http://127.0.0.1:{listener.getsockname()[1]}"
        opener = threading.Thread(
            target=server.once_served, args=[address, opened.append], daemon=True
        )
        opener.start()
        listener.accept()[0].close()
        with listener.accept()[0] as line:
            assert opened == []
            line.sendall(b"HTTP/1.1 200 OK\r\n\r\n")
            opener.join(30)
    assert opened == [address]


@pytest.fixture
def horses(tmp_path, monkeypatch):
    """Knows one name, and asks no name server. It prints the host in place of serving on it."""

    def look_up(name, *_, **__):
        if name.encode("idna") != b"laptop.test":
            raise socket.gaierror
        return [(socket.AF_INET6, ("::1", 0)), (socket.AF_INET, ("127.0.0.1", 0))]

    monkeypatch.setattr(socket, "getaddrinfo", look_up)
    monkeypatch.setattr(server, "serve", lambda control, *_: print(control.host))
    runner = CliRunner(env={"HORSES_DATA_DIR": str(tmp_path)})
    return lambda host: runner.invoke(main, ["--host", host, "--port", str(free_port())])


def test_the_host_may_be_a_name(horses):
    assert horses("laptop.test").output.splitlines()[-1] == "127.0.0.1"


@pytest.mark.parametrize("name", ["nowhere.test", "a..b", ""])
def test_an_unknown_name_is_one_clear_message(horses, name):
    run = horses(name)
    (line,) = run.output.splitlines()
    assert (run.exit_code, "unknown address" in line, "--host" in line) == (1, True, True)
