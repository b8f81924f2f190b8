import itertools
import json
import socket

import pytest
from click.testing import CliRunner

from horses import bench, server
from horses.cli import main
from tests.rig import CUT_WIN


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
    ],
    ids=["holds", "differs", "no receipt"],
)
def test_verify_reads_a_file_or_standard_input(horses, tmp_path, saved, code, words):
    (tmp_path / "receipt.json").write_text(saved)
    for run in horses("verify", str(tmp_path / "receipt.json")), horses("verify", "-", input=saved):
        assert run.exit_code == code
        assert words in run.output


def test_audit_exits_0_only_if_the_books_balance(rig, player, horses):
    player.bet()
    assert horses("audit").exit_code == 0
    rig.sql("UPDATE purses SET balance_cents = 1")
    run = horses("audit")
    assert (run.exit_code, "do NOT balance" in run.output) == (1, True)


def test_audit_says_when_it_found_nothing_to_check(rig, horses):
    assert f"no books to check: the database in {rig.settings.data_dir}" in horses("audit").output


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
    monkeypatch.setattr(server, "serve", lambda *how: served.append(how))
    assert "http://127.0.0.1:9" in horses(*words.split()).output
    assert served == [("127.0.0.1", 9, 1, None)]


def test_a_port_in_use_is_one_clear_message(horses):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        run = horses("--port", str(taken.getsockname()[1]))
    assert (run.exit_code, len(run.output.splitlines())) == (1, 1)
    assert "--port" in run.output
