from collections import Counter

import pytest

from horses.engine.refusal import Refusal
from horses.importing.sweep_entries import write_entries
from tests.support.lists import entries_in


@pytest.mark.parametrize(
    ("pasted", "counts"),
    [
        ("Ann\nBob\n\n ann ", {"Ann": 2, "Bob": 1}),
        *(
            (f"{ann}\nBob", {"Ann": 3, "Bob": 1})
            for ann in (
                *("Ann x3", "Ann X 3", "Ann ×3", "Ann (3)", "Ann, 3", "Ann - 3", "Ann\t3"),
                *("3 x Ann", "Ann 3 tickets", "Ann (3 entries)", "Ann x2\nANN"),
            )
        ),
        ("1. Ann x2\n2. Bob", {"Ann": 2, "Bob": 1}),
        ("Ann, Bob x2, Cy", {"Ann": 1, "Bob": 2, "Cy": 1}),
        ("Smith, Ann\nTable 4", {"Smith, Ann": 1, "Table 4": 1}),
        ("Max 3\nMax", {"Max 3": 1, "Max": 1}),
        ("Paid\tName\tEntries\nyes\tAnn\t2\nno\tBob\t1\nno\tCy\t0", {"Ann": 2, "Bob": 1}),
        ("Name,Table\nAnn,4\nBob,2", {"Ann": 1, "Bob": 1}),
        ("Name,Entries\nAnn,4\nBob,2", {"Ann": 4, "Bob": 2}),
        ("Name\tTickets\nAnn\t5\nBob\t10", {"Ann": 5, "Bob": 10}),
        (
            "Ann in Accounts\nDave from the warehouse",
            {"Ann in Accounts": 1, "Dave from the warehouse": 1},
        ),
        ("Name\n;Ann;Bo", {"Ann": 1, "Bo": 1}),
        ("", {}),
    ],
)
def test_names_are_read_with_their_numbers_of_entries(pasted, counts):
    holders = entries_in(pasted).taken()
    assert Counter(holders) == counts
    assert entries_in(write_entries(holders)).taken() == holders


def test_too_many_entries_are_refused_before_they_are_made():
    with pytest.raises(Refusal, match="999,999,999 entries"):
        entries_in("Ann x999999999").taken()


def test_initials_are_not_a_lettered_list():
    assert entries_in("A. Table\nB. Desk\nC. Sofa").taken() == ("A. Table", "B. Desk", "C. Sofa")
    assert entries_in("a. Table\nb. Desk").taken() == ("Table", "Desk")


def test_notes_beside_the_names_are_left_out_and_shown():
    reading = entries_in("Sofa - paid\nDesk x2 (not paid)\nHall x0")
    assert reading.taken() == ("Sofa", "Desk", "Desk")
    assert reading.grid.under(reading.grid.columns[-1]) == ["paid", "not paid"]
    assert reading.notes == [("Row 3", "It has no entries.")]
