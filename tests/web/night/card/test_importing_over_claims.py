"""A sheet that was kept before guests claimed horses from their phones."""

import pytest

from tests.support.room import Sale
from tests.support.sheets import Importer, tabbed

HEADINGS = ["Race", "Number", "Horse", "Owner"]


class Night(Importer, Sale):
    def approve(self):
        self.host.submit(self.answer_form("approve"))

    def sheet(self, first, races=(1, 2)):
        rows = [[race, n, f"Horse {race}{n}", ""] for race in races for n in range(1, 5)]
        return tabbed([[1, 1, *first], *rows[1:]], HEADINGS)


@pytest.fixture
def night(app):
    night = Night(app, races=2)
    night.bring_in(night.sheet(["Horse 11", ""]))
    return night


@pytest.fixture
def ann(night):
    ann = night.join("Ann")
    night.claim(ann, name="Dobbin")
    return ann


def states(night, ann):
    return ann.get(night.stable).attributes("data-state")


@pytest.mark.parametrize(
    ("answer", "owner", "state"), [("Keep", "", "waiting"), ("sheet", "Bo", "lapsed")]
)
def test_selling_a_horse_that_is_claimed_is_asked_about(night, ann, answer, owner, state):
    sheet = night.sheet(["Horse 11", "Bo"])
    assert "Ann’s claim on horse 1 in race 1 is waiting" in night.preview(sheet).text(".question")
    night.bring_in(sheet, answer)
    assert (night.horse(1, 1).owner, states(night, ann)) == (owner, [state])


def test_a_sheet_that_leaves_the_horse_unsold_leaves_the_claim(night, ann):
    night.bring_in(night.sheet(["Another name", ""]))
    assert states(night, ann) == ["waiting"]


def test_a_claim_made_since_the_preview_stops_it(night):
    preview = night.preview(night.sheet(["Horse 11", "Bo"]))
    night.claim(night.join("Ann"))
    assert "has changed since that preview" in night.confirm(preview).refusal


@pytest.mark.parametrize("is_approved", [False, True])
def test_a_claim_in_a_race_that_would_go_is_asked_about(night, is_approved):
    night.claim(night.join("Ann"), 2, 3)
    if is_approved:
        night.approve()
    page = night.preview(night.sheet(["Horse 11", ""], races=[1]))
    assert "no place for these claims: Ann’s on horse 3 in race 2" in page.text(".question.open")


@pytest.mark.parametrize(
    ("row", "answers"),
    [
        (["Horse 11", ""], ["Keep"]),
        (["Dobbin", ""], ["Keep"]),
        (["Horse 11", "Ann"], ["Keep"]),
        (["Horse 11", "Bo"], ["somebody else", "Keep"]),
        (["Dobbin", "Bo"], ["somebody else", "Keep"]),
    ],
)
def test_an_approved_claim_can_be_kept_whatever_the_sheet_has(night, ann, row, answers):
    night.approve()
    card, page = night.card, night.preview(night.sheet(row))
    assert not page.select("#confirm")
    page = night.answer(page, *answers)
    assert (night.confirm(page).status, night.card) == (200, card)


@pytest.mark.parametrize(("answer", "is_hers"), [("same person", True), ("somebody else", False)])
def test_a_new_spelling_keeps_a_guests_horse_only_if_the_host_says_so(night, answer, is_hers):
    ann = night.join("Ann")
    night.bring_in(night.sheet(["Horse 11", "Ann"]))
    night.bring_in(night.sheet(["Dobbin", "Ann Lee"]), answer)
    assert ann.get(night.path).all("#your-horses .who") == ["Dobbin"] * is_hers
