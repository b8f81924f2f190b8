from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from horses.engine.refusal import Refusal
from horses.web.common.dates import read_date, tell

TODAY = date(2027, 1, 15)


@pytest.mark.parametrize(
    "typed",
    [
        *("2027-03-14", "2027/3/14", "14/3/27", "3/14/2027", "14.03.2027", "14-03-27", "14/3"),
        *("14 March 2027", "14 mar 27", "14-Mar-27", "MARCH 14TH, 2027", "2027 March 14"),
        *("Sunday the 14th of March", " Sun. 14 Mar. ", "14march", "\uff114 March", "14\xa0March"),
        *("Sun 14 March at 7.30pm", "14 March 2027, 19:30", "2027-03-14T19:30", "March 14 7 p.m."),
    ],
)
def test_a_day_is_read_as_it_was_meant(typed):
    assert read_date(typed, "date", TODAY) == date(2027, 3, 14)


@pytest.mark.parametrize(
    ("typed", "day"),
    [
        ("14 January", date(2027, 1, 14)),
        ("13 January", date(2028, 1, 13)),
        ("29 Feb", date(2028, 2, 29)),
        ("5 Sept", date(2027, 9, 5)),
        ("4/4/27", date(2027, 4, 4)),
        ("Sat 3/4/27", date(2027, 4, 3)),
        ("1 May 2020", date(2020, 5, 1)),
    ],
)
def test_what_is_left_out_is_worked_out(typed, day):
    assert read_date(typed, "date", TODAY) == day


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("3/4/27", "4 March 2027 or 3 April 2027"),
        ("Friday 14 March", "14 March 2027 is a Sunday"),
        *[
            (typed, "such as 15 January 2027")
            for typed in ("soon", "31 April", "29/2/27", "March", "March 2027", "14", "1/2/3/4")
        ],
        *[
            (typed, "not a day in the calendar")
            for typed in ("14 March 0001", "1 May June", "14 Marsh", "14/3/" + "2" * 5000)
        ],
    ],
    ids=lambda value: value[:20],
)
def test_what_is_unclear_is_refused_with_the_cause(typed, cause):
    with pytest.raises(Refusal, match=cause) as refused:
        read_date(typed, "date", TODAY)
    assert refused.value.field == "date"


@given(st.dates(date(2000, 1, 1), date(2099, 12, 31)))
def test_a_day_that_is_told_reads_back(day):
    assert read_date(tell(day), "date", TODAY) == day
