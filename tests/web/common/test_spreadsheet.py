import csv
import io

import pytest

from horses.web.common.spreadsheet import amount, download, text


@pytest.mark.parametrize(
    "name",
    [
        *["=1+1", "\uff1d1+1", "@Cup", "007", "7 Up", "$5", "(5)", ".5e3", "kr 5", "CHF 5"],
        *["May 5", "SEPT2", "Mar-3", "March 2026", "Mon, May 5", "Mai 5", "May 5 7:30 PM"],
        *["true", "WAHR", "#N/A", "#DIV/0!", "'Tis"],
    ],
)
def test_what_a_sheet_would_not_keep_as_text_is_marked(name):
    assert text(name) == f"'{name}"


@pytest.mark.parametrize("name", ["", "Table 1", "May", "Mark 2", "May Day 5", "#1 Fan", "Jo; Al"])
def test_other_names_are_left_as_they_are(name):
    assert text(name) == name


@pytest.mark.parametrize("name", ["x;=1+1", "x; +1", 'x;"=1+1', "x;;@A1;-1"])
def test_a_sheet_that_splits_at_semicolons_finds_no_formula(name):
    written = download("x.csv", ["rank", "name"], [[1, text(name)]]).get_data(as_text=True)
    _, row = csv.reader(io.StringIO(written), delimiter=";")
    assert len(row) > 1
    assert [cell for cell in row if cell.lstrip(' "').startswith(tuple("=+-@"))] == []


def test_a_semicolon_is_quoted_and_numbers_are_not():
    written = download("x.csv", ["rank"], [[1, text("Jo; Al"), amount(250)]]).get_data(as_text=True)
    assert written.splitlines()[1] == '1,"Jo; Al",2.50'
