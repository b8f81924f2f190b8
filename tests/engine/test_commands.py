import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from horses.engine.betting import Bet
from horses.engine.commands import HELP, Command, parse
from horses.engine.exotics import WAGERS, check_bet, describe
from horses.engine.refusal import Refusal


@pytest.mark.parametrize(
    "typed",
    [
        "exacta 2–1",
        "exacta\u00a02\u200b,\u00a01.",
        "\uff45xacta \uff12\uff0c\uff11",
        "“Exacta: (2) & (1)!”",
        "exacta 2.1",
        "exacta21",
        "exacta 2x1",
        "exacta 2 > 1",
        "exacta 2 w/ 1",
        "exacta No. 2 over No. 1",
        "bet an exacta on two and one please",
        "exacta 2 then 1",
        "exacta 1st 2, 2nd 1",
        "exacta moonflower, Firecracker",
        "exacta #2 Moonflower - #1 Firecracker",
        "exacta 2-1-$15",
        "exacta 2 1 15$",
        "exacta 15$ 2 1",
        "exacta 2 1 $ 15",
        "exacta 2 1 for 15 dollars",
        "$15, exacta 21",
    ],
)
def test_a_bet_is_read_as_people_write_it(typed):
    assert parse(typed, 4).bet == Bet("exacta", (2, 1), 1500)


@pytest.mark.parametrize("typed", ["box tri 123 $1,000", "$1,000 trifecta 1 2 3 boxed"])
def test_box_may_stand_anywhere(typed):
    assert parse(typed, 4).bet == Bet("trifectabox", (1, 2, 3), 100_000)


@pytest.mark.parametrize(
    ("typed", "command"),
    [
        ("  Race. ", Command("race")),
        ("QUIT", Command("exit")),
        ("?", Command("help")),
        ("cancel", Command("cancel")),
        ("cancel #2", Command("cancel", 2)),
        ("horses eight", Command("horses", 8)),
        ("Borrow $1,000.", Command("borrow", 100_000)),
        ("repay 50.00", Command("repay", 5000)),
    ],
)
def test_the_other_commands(typed, command):
    assert parse(typed, 4) == command


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("", "Type a command"),
        ("x" * 201, "200 characters"),
        ("exacta 1 2 -$5", r"\$1 to \$10,000"),
        ("exacta 1 2 $10,001", r"\$1 to \$10,000"),
        ("exacta 1 2 $1e3", "not an amount"),
        ("$ exacta 1 2", "whole dollars"),
        ("$5 exacta 1 2 $6", "one stake"),
        ("trifecta 1 2 for 3", "“for” is not a horse"),
        ("exacta 1 or 2", "“or” is not a horse"),
        ("exacta 2nd 1, 1st 2", "finishing order"),
        ("exacta 1 10", "no horse 10"),
        ("exacta 1 2 trifecta 1 2 3", "one bet at a time"),
        ("cancel exacta 1 2", "“cancel 2”"),
        ("cancel -1", "“cancel 2”"),
        ("horses 13", "4 to 12"),
        ("horses", "“horses 8”"),
        ("borrow -5", r"\$1 or more"),
        ("borrow 1.5", "whole dollars"),
        ("race now", "“race”"),
        ("zzz", "Type “help”"),
    ],
)
def test_a_refusal_names_its_cause(typed, cause):
    with pytest.raises(Refusal, match=cause):
        parse(typed, 4)


def test_every_example_in_the_help_works():
    verbs = {parse(usage, 4).verb for usage in HELP}
    assert verbs == {"bet"} | {usage.split()[0] for usage in HELP} - WAGERS.keys()


pieces = st.sampled_from(
    [*WAGERS, *HELP, "box", "with", "1st", "damson", "dollars", *"$-,.#/ 0129²٣\0"]
)


@settings(max_examples=1500)
@given(st.text() | st.lists(pieces | st.text(max_size=2)).map("".join), st.integers(4, 12))
def test_the_parser_gives_a_legal_command_or_a_refusal(typed, horses):
    try:
        command = parse(typed, horses)
    except Refusal:
        return
    if command.bet:
        check_bet(command.bet, horses)
        again = f"{describe(command.bet)} ${command.bet.stake_cents // 100}"
        assert parse(again, horses) == command
