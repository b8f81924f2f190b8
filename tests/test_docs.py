import re
import shutil
import subprocess
from pathlib import Path

import pytest

from tests.support.rig import EXOTICS_2143, require

ROOT = Path(__file__).parents[1]
PAGES = [*ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md")]


def test_the_seal_and_the_race_that_are_worked_by_hand():
    require(all(map(shutil.which, ["sh", "openssl", "xxd"])), "needs sh, openssl and xxd")
    page = (ROOT / "docs/users/draw.md").read_text("utf-8")
    lines = "".join(re.findall(r"```console\n(.*?)```", page, re.DOTALL)).splitlines()
    script = "\n".join(line[2:] for line in lines if line.startswith("$ "))
    printed = subprocess.check_output(["sh", "-c", script], text=True).splitlines()
    assert printed == [line for line in lines if not line.startswith("$ ")]
    assert printed[1].startswith(EXOTICS_2143["commitment"])
    steps = re.findall(r"\| `(\w{8})` \| mod (\d) = (\d) \|.*\| ([\d, ]+) \|", page)
    assert "".join(word for word, *_ in steps) == printed[2][:24]
    assert all(int(word, 16) % int(n) == int(rest) for word, n, rest, _ in steps)
    assert f"[{steps[-1][-1]}]" == str(EXOTICS_2143["result"]["order"])


def prose_of(page):
    return re.sub(r"```.*?```", "", page.read_text("utf-8"), flags=re.DOTALL)


def anchors_in(page):
    """As GitHub makes them from the headings."""
    headings = re.findall(r"^#+ (.+)", prose_of(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def leads_somewhere(page, link):
    path, _, anchor = link.partition("#")
    target = page.parent / path if path else page
    return target.exists() and (not anchor or anchor in anchors_in(target))


@pytest.mark.parametrize("page", sorted(PAGES), ids=lambda page: page.name)
def test_every_link_leads_to_a_file_and_its_heading(page):
    links = re.findall(r'(?:\]\(|src=")(?!https?:)([^)"]+)', prose_of(page))
    assert [link for link in links if not leads_somewhere(page, link)] == []


def test_the_readme_leads_to_every_page():
    readme = ROOT / "README.md"
    linked = {ROOT / link for link in re.findall(r"\]\(([^)#]+)", prose_of(readme))}
    assert set(PAGES) - linked == {readme}
