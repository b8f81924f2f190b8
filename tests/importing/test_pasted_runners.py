from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from horses.engine.refusal import Refusal
from horses.importing.runners.listing import write_runners
from tests.support.lists import runners_in

HORSES = [(1, "Copper Kettle"), (2, "I Am Misty"), (5, "Rascal's Whisper"), (34, "Federal Reserve")]
JOCKEYS = ["A Stirrup", "B Bridle", "C Girth", "D Snaffle"]


def laid_out(layout, top="", bottom=""):
    rows = zip(HORSES, JOCKEYS, strict=True)
    return "\n".join([top, *(layout.format(n=n, h=h, j=j) for (n, h), j in rows), bottom])


def field_of(pasted):
    return [(runner.number, runner.name) for runner in runners_in(pasted).taken()]


def out_of(pasted):
    return [runner.number for runner in runners_in(pasted).taken() if runner.is_scratched]


@pytest.mark.parametrize(
    "layout",
    [
        "{n} {h}",
        "{n}. {h} (IRE)",
        "{n}) {h} 7/1",
        "#{n} {h}, 15-1",
        "No. {n}: {h} (30-1)",
        "{n} - {h} - 9/2F",
        "{n}.{h} evens",
        "• {n} {h}",
        "({n}) {h}",
        "Post {n}: {h} (20-1)",
        "{n} {h} (CD) 7/1 JF",
        "{n} (14) {h} $8.50",
        "{n} 11-1P2 {h} 9 11-12",
        "{n} x1231 {h} (FR) (11) 55.5kg",
        "{n}\t{h}\t12-1",
        "{n} {h} ........ 20/1",
        "{n} {h}, Trainer: E Paddock",
        "{n} {h} - E Paddock - F Furlong - 8/1",
        "{n}\n{h}\n12/1",
    ],
)
def test_a_runner_is_found_among_whatever_is_printed_beside_it(layout):
    runners = runners_in(laid_out(layout)).taken()
    assert [(r.number, r.name, r.jockey, r.is_scratched) for r in runners] == [
        (*horse, "", False) for horse in HORSES
    ]


@pytest.mark.parametrize(
    ("top", "layout"),
    [
        ("", "{n}. {h} ({j}) 5-1"),
        ("", "{n} {h} (IRE) {j} 7/1"),
        ("", "{n} {h} {j} 7/1"),
        ("", "{n},{h},{j},7/1"),
        ("", "{n} | {h} | {j} | 7/1"),
        ("", "{n} {h} – {j} – 7/1"),
        ("", "{n} {h}, trained by E Paddock, ridden by {j}"),
        ("", "{n} {h}\nJ: {j}\nT: E Paddock\n7/1"),
        (
            "4.00 Aintree\n34 runners",
            "{n}\n(4)\n1-2311\n{h} (GB)\nJ: {j}\nT: E Paddock\nAge: 9\n7/1",
        ),
        ("2027 Spring Cup\nPP\tHorse\tTrainer\tJockey\tOdds", "{n}\t{h}\tE Paddock\t{j}\t5-1"),
        ("Horse,Jockey,Barrier,No.", "{h},{j},3,{n}"),
        ("No\tHorse\tJockey", "{n}.00\t{h}\t{j}"),
    ],
)
def test_so_is_its_jockey(top, layout):
    runners = runners_in(laid_out(layout, top)).taken()
    assert [(r.number, r.name) for r in runners] == HORSES
    assert [r.jockey for r in runners] == JOCKEYS


@pytest.mark.parametrize(
    "more",
    [
        "9 Dizzy Banjo non-runner",
        "9 Dizzy Banjo NON RUNNER",
        "9. Dizzy Banjo (IRE) NR",
        "9 Dizzy Banjo (scratched)",
        "9\tDizzy Banjo\tSCR",
        "9 Dizzy Banjo 20/1 N/R",
        "9 Dizzy Banjo - withdrawn",
        "9 NR Dizzy Banjo",
        "9 Dizzy Banjo (AE)",
        "9 Dizzy Banjo\nNon-runner",
        "9 Dizzy Banjo\nNon-runners: 9",
        "9 Dizzy Banjo\nScratched: dizzy banjo",
        "Reserves\n9 Dizzy Banjo",
    ],
)
def test_a_non_runner_is_listed_as_scratched(more):
    pasted = laid_out("{n} {h}", bottom=more)
    assert out_of(pasted) == [9]
    assert (9, "Dizzy Banjo") in field_of(pasted)


@pytest.mark.parametrize("more", ["NR Dizzy Banjo 20/1", "NR\nDizzy Banjo", "9 Non-runner"])
def test_a_non_runner_with_no_number_or_no_name_scratches_nobody_else(more):
    pasted = laid_out("{n} {h}", bottom=more)
    assert (field_of(pasted), out_of(pasted)) == (HORSES, [])


def test_a_date_is_no_horse():
    assert field_of(laid_out("{n} {h}", top="13 April 2024")) == HORSES


def test_a_list_in_order_of_price_is_put_in_order_of_number():
    assert field_of("\n".join(f"{n} {h} 7/1" for n, h in HORSES[::-1])) == HORSES


def test_a_list_with_no_numbers_is_counted_off_and_says_so():
    reading = runners_in(laid_out("- {h} 7/1", "Runners"))
    assert [(r.number, r.name) for r in reading.taken()] == list(
        enumerate(dict(HORSES).values(), 1)
    )
    assert "counted from 1" in dict(reading.notes)["The numbers"]


def test_a_name_may_end_in_a_number():
    assert field_of("1 Horse 1 5-1\n2 Catch 22\n3 Area 51 7/2\n4 Horse 4") == [
        *enumerate(["Horse 1", "Catch 22", "Area 51", "Horse 4"], 1)
    ]


def test_the_grid_shows_what_was_left_out():
    grid = runners_in(laid_out("{n} {h} (IRE) 7/1", "The Spring Cup", "Going soft")).grid
    assert [row.texts for row in grid.rows if not row.is_used] == [
        ["The Spring Cup"],
        ["Going soft"],
    ]
    assert [grid.body[0][column] for column in grid.columns if not column.role] == ["(IRE) · 7/1"]


@pytest.mark.parametrize(
    ("pasted", "cause"),
    [
        ("1 A\n2 B\n3 C\n4 D NR", "That would be 3 runners"),
        ("\n".join(f"{n} Horse {n}" for n in range(1, 42)), "That would be 41 runners"),
        (laid_out("{n} {h}", bottom="5 Dizzy Banjo"), "Two horses have one number"),
        (laid_out("{n} {h}", bottom="6 copper  kettle".replace("  ", " ")), "two numbers"),
        (laid_out("{n} {h}", bottom="100 Dizzy Banjo"), "a number from 1 to 99"),
        (laid_out("{n} {h}", bottom="1A Dizzy Banjo"), "coupled"),
        (laid_out("{n} {h}", bottom=f"6 {'Long ' * 9}"), "too long"),
        ("1 Horse " * 200, "a line of its own"),
        ("1 A\n" * 20_000, "too long"),
    ],
)
def test_a_list_that_cannot_be_a_field_is_refused_with_the_cause(pasted, cause):
    with pytest.raises(Refusal, match=cause):
        runners_in(pasted).taken()


def test_a_field_that_is_written_out_reads_back_the_same():
    runners = runners_in(laid_out("{n} {h} ({j})", bottom="9 Dizzy Banjo NR")).taken()
    assert runners_in(write_runners(runners)).taken() == runners


PIECES = '1 2 34 0 7/1 (IRE) ( ) NR Horse Jockey J: Reserves: - , . | \t \n \n Kettle é • ٣ " x'


@given(st.lists(st.sampled_from([*PIECES.split(" "), " ", " "]), max_size=40).map("".join))
def test_anything_else_is_read_or_refused(pasted):
    with suppress(Refusal):
        assert len(runners_in(pasted).taken()) >= 4 or not pasted.strip()
