"""The preview of a paste or a file, in each place that takes one, with no JavaScript."""

import io

import pytest

from horses.web.common.needs import needs_for
from tests.support.derby import Derby
from tests.support.player import Player
from tests.support.sheets import (
    FOUR,
    HEADINGS,
    ROWS,
    Importer,
    cell,
    merged,
    ods,
    tabbed,
    tick,
    xlsx,
)

TWO_NUMBERS = "\n".join(f"{n} {5 - n} {name}" for n, name in enumerate(FOUR, 1))


class Place:
    """A form that takes a list, and what it then has stored."""

    def __init__(self, app, field):
        self.field, self.night = field, Derby(app) if field in ("listing", "names") else None
        self.host = self.night.host if self.night else Player(app)
        self.path, self.form = {
            "horse_names": ("/nights", "setup"),
            "race_names": ("/nights", "setup"),
            "runners": ("/nights?kind=tv", "tv"),
            "listing": (f"{self.night and self.night.path}/card/runners", "listing"),
            "names": (f"{self.night and self.night.path}/sweep", "entries"),
        }[field]
        self.field, self.app = field.replace("listing", "runners"), app

    def fresh(self, sheet):
        is_text = isinstance(sheet, str)
        sent = (
            {self.field: sheet} if is_text else {f"{self.field}_file": (io.BytesIO(sheet), "a.csv")}
        )
        return self.host.get(self.path), sent

    def preview(self, page, sent):
        action = page.attribute("formaction", "#preview > button").partition("#")[0]
        return self.host.send((action, page.form(self.form, **sent)[1]))

    def store(self, page, sent):
        return self.host.send(page.form(self.form, **sent))


def stored(rig):
    return " ".join(
        row[0] for row in rig.sql("SELECT card FROM nights UNION SELECT setup FROM races")
    )


def role(page, column):
    return page.attributes("name", ".grid select")[column]


@pytest.fixture(params=["horse_names", "race_names", "runners", "listing", "names"])
def place(app, request):
    return Place(app, request.param)


@pytest.mark.parametrize(
    "sheet",
    ["\n".join(FOUR), "\r\n".join(FOUR).encode("utf-16"), xlsx(S=zip(FOUR)), ods(zip(FOUR))],
    ids=["paste", "text", "xlsx", "ods"],
)
def test_a_clean_list_or_file_takes_one_press(rig, place, sheet):
    assert place.store(*place.fresh(sheet)).status == 200
    assert all(name in stored(rig) for name in FOUR)


@pytest.mark.parametrize("as_file", [False, True])
def test_a_role_a_row_and_a_cell_can_be_corrected(rig, place, as_file):
    rows = [["Name", "Zzz"], *([f"Wrong {name}", name] for name in [*FOUR, "Late Bus"])]
    page = place.preview(*place.fresh(xlsx(S=rows) if as_file else tabbed(rows[1:], rows[0])))
    main, other = page.select("th:has(select) [selected]")[-2 - (place.field == "names") :][:2]
    assert other.text() == "Left out"
    page = place.preview(page, {other.parent.attrs["name"]: main.text()})
    page = place.preview(page, {cell(page, "Odd Sock"): "=Odd <b>", tick(page, "Late Bus"): "off"})
    assert "Tin Kettle" not in stored(rig)
    assert place.store(page, {}).status == 200
    found = [
        name in stored(rig) for name in ("Tin Kettle", "=Odd <b>", "Wrong", "Late", "Odd Sock")
    ]
    assert found == [True, True, False, False, False]


def test_a_correction_stays_with_its_row_when_the_paste_changes(rig, app):
    place = Place(app, "runners")
    page = place.preview(*place.fresh("\n".join(FOUR)))
    sent = {cell(page, "Tin Kettle"): "Tin Can", cell(page, "Odd Sock"): "Lost Sock"}
    page = place.preview(page, sent | {"runners": "\n".join(["Late Bus", *FOUR[:3], "New Hat"])})
    assert page.all(".listed li") == [
        *("1 Late Bus", "2 Tin Can", "3 Mossy Gate", "4 Paper Moon", "5 New Hat")
    ]


def test_a_script_that_sends_back_the_hidden_fields_leaves_no_row_out(app):
    derby = Derby(app)
    page = derby.sweep("entries", names="Ann\nBo")
    hidden = {
        each.attrs["name"]: each.attrs.sget("value")
        for each in page.select("#entries [type=hidden]")
    }
    page = derby.host.send((page.form("entries")[0], hidden | {"names": "Ann\nBo\nCy"}))
    assert page.all("#as-read li") == ["Ann", "Bo", "Cy"]


def test_corrections_outlast_a_file_that_cannot_be_read(app):
    place = Place(app, "names")
    page = place.preview(*place.fresh("Ann\nBo\nCy"))
    sent = {
        cell(page, "Bo"): "Bob",
        tick(page, "Cy"): "off",
        "names_file": (io.BytesIO(b"\0"), "a"),
    }
    page = place.preview(page, sent)
    assert page.text(".objection").startswith("a: That file can't be read")
    assert page.all("#as-read li") == ["Ann", "Bob"]
    assert place.store(page, {}).all("#as-read li") == ["Ann", "Bob"]


def test_a_correction_is_there_again_when_its_column_or_its_list_is(app):
    place = Place(app, "names")
    page = place.preview(*place.fresh("Ann\nBo\nCy"))
    page = place.preview(page, {cell(page, "Bo"): "Bob", tick(page, "Cy"): "off"})
    page = place.preview(place.preview(page, {role(page, 0): "Left out"}), {role(page, 0): "Name"})
    page = place.preview(page, {"names_file": (io.BytesIO(b"Di"), "a.csv")})
    for answer, names in ("a.csv", ["Di"]), ("What is pasted", ["Ann", "Bob"]):
        page = place.preview(page, {page.attribute("id", ".question"): answer})
        assert page.all("#as-read li") == names


def test_a_file_can_be_put_away(app):
    place = Place(app, "names")
    page = place.preview(*place.fresh(b"Ann"))
    page = place.preview(page, {"names_file_away": page.attribute("value", "#names_file_away")})
    assert page.select("#as-read li, .grid, #names_file_away") == []


def test_a_row_that_was_left_out_can_be_put_back(app):
    place = Place(app, "names")
    page = place.preview(*place.fresh("Name\tEntries\nAnn\t2\nTotal\t3"))
    assert page.all("#as-read li") == ["Ann ×2"]
    assert place.preview(page, {tick(page, "Total"): "on"}).all("#as-read li")[1] == "Total ×3"


@pytest.mark.parametrize(
    ("field", "pasted", "answer", "then"),
    [
        ("runners", TWO_NUMBERS, "4 Tin Kettle", '"number":4,"name":"Tin Kettle"'),
        ("listing", TWO_NUMBERS, "1 Tin Kettle", '"number":1,"name":"Tin Kettle"'),
        ("names", "Tin Kettle\t11\nOdd Sock\t12", "has no. 11", '["Tin Kettle","Odd Sock"]'),
        ("runners", "\n".join(["Spring Cup", *FOUR]), "Yes", '"number":2,"name":"Tin Kettle"'),
    ],
)
def test_a_doubtful_list_is_not_stored_until_its_question_is_answered(
    rig, app, field, pasted, answer, then
):
    place = Place(app, field)
    page = place.store(*place.fresh(pasted))
    assert (page.status, "Tin Kettle" in stored(rig)) == (422, False)
    assert page.text(".question.open legend") in page.refusal
    (option,) = [each for each in page.select(".question input") if answer in each.attrs["value"]]
    assert place.store(page, {option.attrs["name"]: option.attrs["value"]}).status == 200
    assert then.replace(" ", "") in stored(rig).replace(" ", "")


def test_choosing_a_role_answers_the_question_about_it(app):
    place = Place(app, "runners")
    page = place.preview(*place.fresh(TWO_NUMBERS))
    page = place.preview(page, {role(page, 1): "Number"})
    assert (page.select(".question"), page.all(".listed li")[0]) == ([], "1 Odd Sock")
    page = place.store(page, {role(page, 0): "Number"})
    assert "2 columns are set to Number" in page.refusal


def test_a_file_beside_a_paste_is_asked_about(app):
    place = Place(app, "names")
    page, sent = place.fresh(b"Ann")
    page = place.store(page, sent | {"names": "Bo"})
    assert (page.status, page.all(".question span")) == (422, ["a.csv", "What is pasted"])


@pytest.mark.parametrize("encoding", ["cp1250", "mac_roman"])
def test_names_from_a_file_that_is_not_unicode_are_pointed_at(rig, app, encoding):
    place, name = Place(app, "names"), "Dvořák" if encoding == "cp1250" else "Françoise"
    page = place.store(*place.fresh(f"Ann\nBo\n{name}\nZoë".encode(encoding)))
    assert "Check the accents" in page.refusal
    spoilt = page.attributes("name", ".to-check input")
    assert (len(spoilt), "Ann" in stored(rig)) == (2, False)
    page = place.store(page, dict(zip(spoilt, [name, "Zoë"], strict=True)))
    assert page.all("#as-read li") == ["Ann", "Bo", name, "Zoë"]


@pytest.mark.parametrize(
    ("kind", "length", "waits"),
    [
        ("x-www-form-urlencoded", 900, False),
        ("x-www-form-urlencoded", 60_000, True),
        ("multipart", 900, True),
    ],
)
def test_a_list_waits_with_the_sheets_if_it_is_long_or_may_be_a_file(app, kind, length, waits):
    sent = {"PATH_INFO": "/nights", "REQUEST_METHOD": "POST", "QUERY_STRING": ""}
    sent |= {"CONTENT_TYPE": kind, "CONTENT_LENGTH": str(length)}
    assert bool(needs_for(app, sent).queue) == waits


def test_the_longest_list_can_be_previewed_and_sent_with_its_grid(app):
    place = Place(app, "names")
    page = place.preview(*place.fresh("\n".join(f"Guest {n}\t{n % 2}" for n in range(1000))))
    action, fields = page.form("entries")
    reply = place.host.client.post(action, data=fields, content_type="multipart/form-data")
    assert (reply.status_code, len(fields) > 3000) == (303, True)


def test_a_merged_count_is_asked_about(app):
    book = merged([["Name", "Entries"], ["Ann", 2], ["Bo"]], "B2:B3")
    place = Place(app, "names")
    assert "Entries is merged" in place.store(*place.fresh(book)).refusal


@pytest.fixture
def night(app):
    return Importer(app)


def test_a_cards_grid_is_corrected_and_shown_again_before_it_is_stored(night):
    page = night.preview(tabbed(ROWS, [*HEADINGS[:4], "Zzz", *HEADINGS[5:]]))
    before, sent = night.card, {role(page, 4): "Owner", cell(page, "Pony Tale"): "Tall Tale"}
    page = night.confirm(page, **sent)
    assert (page.status, night.card) == (409, before)
    night.confirm(page)
    assert (night.column("name")[1][3], night.column("owner")[1][3]) == ("Tall Tale", "Year 6")


def test_a_card_with_no_headings_is_given_its_roles(night):
    page = night.preview("\n".join(f"{name}\tYear 3" for name in FOUR))
    assert "No column is set to Horse" in page.refusal
    roles = {role(page, 0): "Horse", role(page, 1): "Owner"}
    night.confirm(night.host.send(page.form("answers", **roles)))
    assert (night.column("name"), night.column("owner")) == ([FOUR], [["Year 3"] * 4])


def test_a_cell_that_is_objected_to_can_be_corrected(night):
    page = night.preview(tabbed([*ROWS, [31, "", 5, "Late Bus"]]))
    assert "Row 10 would be in race 31" in page.refusal
    night.confirm(night.host.send(page.form("answers", **{cell(page, "31"): "2"})))
    assert night.column("name")[1][4] == "Late Bus"
