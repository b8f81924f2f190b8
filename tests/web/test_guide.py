"""The docs for users, as the app serves them, and the links to them."""

import subprocess
import sys

import pytest
from jinja2 import nodes

from horses.web import guide
from horses.web.common.assets import ROOT
from tests.support.derby import Derby
from tests.support.room import Fundraiser, Room
from tests.test_docs import anchors_in

NAMES = sorted(path.stem for path in guide.FOLDER.glob("*.md"))


def leads_to_a_heading(player, address):
    path, _, anchor = address.partition("#")
    page = player.get(path)
    return page.status == 200 and (not anchor or anchor in page.attributes("id", "main "))


@pytest.fixture
def written(player, tmp_path, monkeypatch):
    """Serves some Markdown as a page of the guide."""

    def serve(markdown):
        (tmp_path / "trial.md").write_text(f"# Trial\n\n{markdown}\n", "utf-8")
        return player.get("/guide/trial")

    monkeypatch.setattr(guide, "FOLDER", tmp_path)
    yield serve
    guide._read.cache_clear()


def test_the_guide_lists_its_headings_and_needs_no_cookie(player):
    page = player.get("/guide")
    assert page.text("h1") == "The organiser's guide"
    assert page.all("#guide-contents a") == page.all("article :is(h2, h3)") != []
    assert "Set-Cookie" not in page.response.headers


@pytest.mark.parametrize("name", NAMES)
def test_a_page_has_githubs_anchors_and_no_dead_link(player, name):
    here = f"/guide/{name}"
    page = player.get(here)
    anchors = page.attributes("id", "main :is(h1, h2, h3, h4)")
    assert set(anchors) >= anchors_in(guide.FOLDER / f"{name}.md")
    links = {*page.attributes("href", "main a"), *page.attributes("src", "main img")}
    inner = [here + link if link[0] == "#" else link for link in links if "://" not in link]
    assert [link for link in inner if not leads_to_a_heading(player, link)] == []


def test_every_link_in_a_template_leads_to_a_heading(app, player):
    def address(call):
        named = {each.key: each.value.as_const() for each in call.kwargs}
        return f"/guide/{named.get('page', guide.GUIDE)}#{call.args[0].as_const()}"

    links = {
        address(call)
        for path in ROOT.glob("templates/**/*.html")
        if "guide_link(" in (source := path.read_text("utf-8"))
        for call in app.jinja_env.parse(source).find_all(nodes.Call)
        if getattr(call.node, "name", "") == "guide_link"
    }
    assert [link for link in links if not leads_to_a_heading(player, link)] == []


def test_each_of_the_hosts_tabs_links_to_the_guide_in_a_new_tab(app):
    for room in Fundraiser(app), Derby(app):
        tabs = room.host.get(f"{room.path}/host").attributes("href", ".tabs a")
        targets = [room.host.get(tab).attributes("target", "main .guide-link") for tab in tabs]
        assert len(tabs) > 3
        assert list(map(set, targets)) == [{"_blank"}] * len(tabs)


def test_the_hosts_link_follows_the_night(rig, app):
    def section(room):
        return room.host.get(f"{room.path}/host").attribute("href", "#help a").partition("#")[2]

    party, fundraiser = Room(app), Fundraiser(app)
    assert (section(party), section(Derby(app))) == ("each-race", "a-race-on-tv")
    assert section(fundraiser) == "running-a-fundraiser"
    party.run(rig)
    fundraiser.post("end", follow=False)
    assert (section(party), section(fundraiser)) == ("just-a-party", "afterwards")


def test_a_link_out_of_the_users_docs_is_only_its_words(written):
    page = written(
        "[a](hosting.md#each-race) [b](../contributors/pages.md) [c](limits.md) "
        "[**d**](../../CHANGELOG.md) [e](https://example.org/a.md)"
    )
    assert page.text("article") == "a b c d e"
    assert page.attributes("href", "article a") == [
        "/guide#each-race",
        "/guide/limits",
        "https://example.org/a.md",
    ]


def test_html_in_the_markdown_stays_text(written):
    page = written("<script>alert(1)</script>\n\n## A <b>b</b>\n\n[c](javascript:alert(1))")
    assert page.select("main :is(script, b, article a)") == []
    assert page.text("#guide-contents a") == "A <b>b</b>"


def test_each_cell_knows_its_column(written):
    page = written("| A | `B` |\n|-|-|\n| 1 | 2 |\n| 3 |\n\n| C |\n|-|\n| 4 |")
    assert page.attributes("data-label") == ["A", "B", "A", "B", "C"]


@pytest.mark.parametrize("name", ["nothing", "hosting.md", "..%5Ccontributors%5Cpages", "%00"])
def test_only_the_users_docs_are_served(player, name):
    assert player.get(f"/guide/{name}").status == 404


def test_starting_does_not_import_markdown():
    script = "import sys, horses.web; print('markdown_it' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "False\n"
