import errno
import io
import itertools
import json
import socket

import pytest
from click.testing import CliRunner

from horses import bench, server
from horses.cli import main
from horses.settings import SettingError
from tests.support.rig import CUT_WIN
from tests.support.room import Fundraiser, Room


@pytest.fixture
def horses(rig):
    settings = rig.settings
    env = {"HORSES_DATA_DIR": str(settings.data_dir), "HORSES_DATABASE_URL": settings.database_url}
    return lambda *words, **options: CliRunner(env=env).invoke(main, words, **options)


@pytest.mark.parametrize(
    ("saved", "code", "words"),
    [
        (json.dumps(CUT_WIN), 0, "$10 staked pays $310"),
        (json.dumps(CUT_WIN).replace(": 699", ": 698"), 1, "result.survivor"),
        ("hello", 2, "not a receipt"),
        (
            json.dumps(CUT_WIN).replace('"payout_cents"', '"payout_cents": 99999, "payout_cents"'),
            2,
            "it has the key 'payout_cents' twice",
        ),
    ],
    ids=["holds", "differs", "no receipt", "a key twice"],
)
def test_verify_reads_a_file_or_standard_input(horses, tmp_path, saved, code, words):
    (tmp_path / "receipt.json").write_text(saved)
    for run in horses("verify", str(tmp_path / "receipt.json")), horses("verify", "-", input=saved):
        assert run.exit_code == code
        assert words in run.output


@pytest.mark.parametrize(
    ("result", "told"),
    [
        ({"places": [[7], [21], [34]]}, "7, 21, 34"),
        ({"places": [[21], [7], [34]]}, "21, 7, 34"),
        ({"places": [[7, 21], [34]], "last": [2]}, "7=21, 34; last: 2"),
    ],
)
def test_verify_prints_a_result_that_is_only_the_hosts_word(horses, result, told):
    setup = {"runners": [2, 7, 21, 34], "take_percent": 0}
    saved = {"format": 2, "game": "outside", "setup": setup, "result": result, "bets": []}
    run = horses("verify", "-", input=json.dumps(saved))
    assert (run.exit_code, f"\nResult, winner first: {told}\n" in run.output) == (0, True)
    assert "the host's word" in run.output


def test_audit_exits_0_only_if_the_books_balance(rig, player, horses):
    player.bet()
    assert horses("audit").exit_code == 0
    rig.sql("UPDATE purses SET balance_cents = 1")
    run = horses("audit")
    assert (run.exit_code, "do NOT balance" in run.output) == (1, True)


def test_audit_says_when_it_found_nothing_to_check(rig, horses):
    assert f"no books to check: the database in {rig.settings.data_dir}" in horses("audit").output


def test_nights_lists_each_night_with_a_link_that_makes_a_host(rig, app, player, horses):
    assert "no nights in the database" in horses("nights").output
    draft = Fundraiser(app, title="Gala", date="14 March 2027")
    rig.wait(1)
    party = Room(app, races=3)
    first, link, second, _ = horses("nights").stdout.splitlines()
    assert first == f"{draft.code}  2027-03-14  being planned  Gala"
    assert second == f"{party.code}  at race 1 of 3  Race night"
    player.get(link.strip().removeprefix("http://127.0.0.1:8000"))
    assert player.get(f"{draft.path}/card").status == 200
    draft.post("end")
    listed = horses("nights", "--url", "localhost:9/").output
    assert f"ended  Gala\n  http://localhost:9{draft.path}/host/" in listed


def test_a_title_cannot_steer_the_terminal(app, horses):
    Fundraiser(app).set_terms(title="a\x1b[2J\x9b\u202e\r\nb\x07")
    assert horses("nights", color=True).output.splitlines()[0].endswith("planned  a[2J b")


def test_bench_counts_only_full_rounds_and_times_the_field_separately():
    measured = bench.measure(rounds=5, odds=3, clock_ns=itertools.count(0, 1000).__next__)
    assert measured.ended_early > 0
    for timings in measured.timings.values():
        assert (timings.round_ns, timings.field_ns) == ([2000] * 5, [1000] * 5)


def test_bench_prints_both_fields(horses):
    lines = horses("bench", "--rounds", "3").output.splitlines()
    assert [line.count("µs") for line in lines if line.startswith(("linked list", "array"))] == [
        2,
        2,
    ]


@pytest.mark.parametrize("words", ["--port 9", "serve --port 9", "--port 9 serve"])
def test_serving_is_the_default_and_prints_the_address(horses, monkeypatch, words):
    served = []
    monkeypatch.setattr(server, "check_port", lambda *_: None)
    monkeypatch.setattr(server, "serve", lambda at, *how: served.append((at.host, at.port, *how)))
    assert "http://127.0.0.1:9" in horses(*words.split()).output
    assert served == [("127.0.0.1", 9, 1, None)]


def test_a_port_in_use_is_one_clear_message(horses):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        run = horses("--port", str(taken.getsockname()[1]))
    assert (run.exit_code, len(run.output.splitlines())) == (1, 1)
    assert "already in use, perhaps by another Horses. Choose another with" in run.output


def test_a_port_that_windows_forbids_is_explained_in_its_words(horses, monkeypatch):
    def forbid(address, **_):
        raise OSError(10013, f"Access is forbidden (while attempting to bind on address {address})")

    monkeypatch.setattr(socket, "create_server", forbid)
    assert "port 8000: Access is forbidden. Choose another" in horses().output


def test_every_interface_is_refused_while_loopback_is_taken_even_where_both_may_listen(monkeypatch):
    def listen(address, **_):
        if address[0] == "127.0.0.1":
            raise OSError(errno.EADDRINUSE, "")
        return io.BytesIO()

    monkeypatch.setattr(socket, "create_server", listen)
    with pytest.raises(SettingError, match="already in use"):
        server.check_port("0.0.0.0", 8000)
