import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from horses.engine.betting import Bet
from horses.engine.refusal import Refusal
from horses.engine.solo.exotics import WAGERS, check_bet, describe
from horses.engine.solo.exotics_commands import HELP, Command, parse
from horses.engine.text.money import read_dollars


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
        "exacta 2 1 for 15",
        "exacta 2 1 for 15, please",
        "exacta 2 1 @ $15",
        "<exacta> <2> <1>",
        "exacta 2 1 £15",
        "15€ exacta 2 1",
        "exacta 2 1 for 15 quid",
        "exacta no 2 no 1",
        "2 1 exacta",
        "2,1 exacta",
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
        ("Cancel.", Command("cancel")),
        ("“cancel”", Command("cancel")),
        ("new game $87.50", Command("new", 8750)),
        ("cancel #2", Command("cancel", 2)),
        ("cancel exacta 2 1", Command("cancel", None, Bet("exacta", (2, 1), 1500))),
        ("Cancel the ex 21 for $5", Command("cancel", 500, Bet("exacta", (2, 1), 500))),
        ("> horses = 8", Command("horses", 8)),
        ("race 🐎", Command("race")),
        ("odds?", Command("odds")),
        ("borrow £5", Command("borrow", 500)),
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
        ("trifecta 1 2 for 3", "takes three horses"),
        ("exacta 1 or 2", "“or” is not a horse"),
        ("exacta 2nd 1, 1st 2", "finishing order"),
        ("exacta 1 10", "no horse 10"),
        ("exacta 1 2 trifecta 1 2 3", "one bet at a time"),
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


@pytest.mark.parametrize(
    ("typed", "line"),
    [
        ("extra 1 2", "exacta 1 2"),
        ("extra 3-4 $5", "exacta 3-4 $5"),
        ("trifector 1 2 4", "trifecta 1 2 4"),
        ("exacta bx 3 2", "exacta box 3 2"),
        ("cancle 3", "cancel 3"),
        ("rase", "race"),
        ("exacta 3 4 30", "exacta 3 4 $30"),
        ("exacta 3 4?", "exacta 3 4"),
        ("race?", "race"),
        ("exacta 1 1", "exacta 1 2"),
        ("trifecta 4 4 9 $5", "trifecta 4 1 2 $5"),
        ("exacta 3 4 $20,000", "exacta 3 4 $10,000"),
        ("exacta 3 4 1,000", "exacta 3 4 $1,000"),
        ("exacta 10 3 4", "exacta 3 4 $10"),
        ("horses 13", "horses 12"),
        *[(f"cancel {sign}", "cancel 2") for sign in "/!\"'.,:;()`_“"],
        ("borrow 70?", "borrow 70"),
        ("new game?", "new game"),
        ("new", "new game"),
        ("new race", "race"),
        ("exit?", "exit"),
        ("repay", "repay 50"),
        ("repay some", "repay 50"),
        ("1 2", "exacta 1 2"),
        *[
            (f"trifecta 1 2 {last}", "trifecta 1 2 3 $3")
            for last in ["£3", "3€", "¥3", "3 pounds", "for 3", "300p"]
        ],
        *[(f"trifecta 1 2 {last}", "trifecta 1 2 3 $1") for last in ["@3", "x3", "3%", "<3"]],
        *[(f"cancel {sign}", "cancel 2") for sign in ["?", "2?", "*", "-", "#", "$2", "£2", "🐎"]],
        *[(f"{word} exacta 1 2", "cancel exacta 1 2") for word in ["no", "no,", "don't", "undo"]],
        *[(f"exacta 1 2 {word}", "cancel exacta 1 2") for word in ["no", "no box", "cancel"]],
        ("cancel exacta", "cancel exacta 1 2"),
        ("cancel not exacta 1 2", "cancel exacta 1 2"),
    ],
)
def test_a_doubtful_line_is_refused_with_a_line_to_type(typed, line):
    with pytest.raises(Refusal) as refusal:
        parse(typed, 4)
    assert f"“{line}”" in str(refusal.value)
    assert parse(line, 4)


@pytest.mark.parametrize("typed", ["extra", "extra 1", "extra 1 9", "next 2"])
def test_a_slip_of_the_finger_is_not_sent_to_the_exit(typed):
    with pytest.raises(Refusal) as refusal:
        parse(typed, 4)
    assert "exit" not in str(refusal.value)


@pytest.mark.parametrize("horses", [4, 12])
@pytest.mark.parametrize(
    "typed",
    ["10 exacta 1 2", "bet 10 on exacta 1 2", "ten on the ex 1-2", "bet 10 on 1 2 exacta"],
)
def test_a_number_before_the_bets_name_is_its_stake(typed, horses):
    assert parse(typed, horses).bet == Bet("exacta", (1, 2), 1000)


@pytest.mark.parametrize(
    ("typed", "line"),
    [
        ("bet 10 on trifecta 1 2", "trifecta 1 2 3 $10"),
        ("10 trifecta 1 2", "trifecta 1 2 3 $10"),
        ("ten on 1 2 trifecta", "trifecta 1 2 3 $10"),
        ("10 1 2 exacta", "exacta 1 2 $10"),
        ("10 1 trifecta 2", "trifecta 1 2 3 $1"),
        ("10x trifecta 1 2", "trifecta 1 2 3 $1"),
    ],
)
def test_it_is_never_taken_for_a_horse(typed, line):
    with pytest.raises(Refusal, match=re.escape(f"“{line}”")):
        parse(typed, 12)


@pytest.mark.parametrize(
    ("typed", "dollars"),
    [
        ("twenty five exacta one two", 25),
        ("Twenty-five on the exacta 1 2", 25),
        ("fifteen exacta 1 2", 15),
        ("exacta one two for forty", 40),
        ("exacta one two ninety nine dollars", 99),
        ("exacta 1 2 5.00", 5),
    ],
)
def test_a_stake_may_be_spoken(typed, dollars):
    assert parse(typed, 12).bet == Bet("exacta", (1, 2), dollars * 100)


@pytest.mark.parametrize(
    ("typed", "cause", "advised"),
    [
        *[
            (f"exacta 1 2 {stake}", "The stake is $1 to", [])
            for stake in ("50p", "50¢", "fifty cents", "$0.50", "$.50", "0.50", "$0", "-$5")
        ],
        ("50p exacta 1 2", "The stake is $1 to", []),
        ("exacta 1 2 $1.50", "no cents", ["exacta 1 2 $1"]),
        ("exacta 1 2 7.99", "no cents", ["exacta 1 2 $7"]),
        ("exacta 1 2 250p", "no cents", ["exacta 1 2 $2"]),
        ("exacta 1 2 2.500", "two things", ["exacta 1 2 $1"]),
        ("two hundred exacta 1 2", "in figures", ["exacta 1 2 $1"]),
        ("$5 exacta 1 2 $6", "one stake", ["exacta 1 2 $5"]),
        ("$2 exacta 1 or 2", "not a horse", ["exacta 1 2 $2"]),
        ("$2 exacta 1", "two horses", ["exacta 1 2 $2"]),
    ],
)
def test_advice_never_raises_the_stake(typed, cause, advised):
    with pytest.raises(Refusal, match=re.escape(cause)) as refusal:
        parse(typed, 4)
    assert re.findall("“(exacta.*?)”", str(refusal.value)) == advised


def unless_refused(read, *given):
    try:
        return read(*given)
    except Refusal:
        return None


@pytest.mark.parametrize("line", ["{} exacta 1 2", "bet {} on exacta 1 2", "exacta 1 2 for {}"])
@pytest.mark.parametrize(
    "stake",
    [
        *["10", "$10", "£10", "€ 10", "10€", "10 chips", "1 chip", "$10 chips", "10 quid", "10.00"],
        *["10,00", "1,000", "£1,000", "1'000", "1 000", "$1 000", "1,000.00 Dollars"],
        *["1.000", "2.50", "1e3", "¥10", "10p", "$$10", "1,0000"],
    ],
)
def test_a_command_reads_a_stake_as_a_form_does(line, stake):
    commanded = unless_refused(lambda: parse(line.format(stake), 12).bet.stake_cents)
    assert commanded == unless_refused(read_dollars, stake)


def test_every_example_in_the_help_works():
    verbs = {parse(usage, 4).verb for usage in HELP}
    assert verbs == {"bet"} | {usage.split()[0] for usage in HELP} - WAGERS.keys()


pieces = st.sampled_from(
    [*WAGERS, *HELP, "box", "with", "1st", "damson", "dollars", *"$-,.#/ 0129²٣\0"]
)


@settings(max_examples=1500)
@given(st.text() | st.lists(pieces | st.text(max_size=2)).map("".join), st.integers(4, 12))
def test_the_parser_gives_a_legal_command_or_a_line_to_type(typed, horses):
    try:
        command = parse(typed, horses)
    except Refusal as refusal:
        lines = re.findall("“([^“”]+)”", str(refusal))
        assert any(unless_refused(parse, line, horses) for line in lines)
        return
    if command.bet:
        check_bet(command.bet, horses)
        again = f"{describe(command.bet)} ${command.bet.stake_cents // 100}"
        assert parse(again, horses).bet == command.bet
