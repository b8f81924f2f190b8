import re
import shutil
import subprocess
from pathlib import Path

import pytest

from tests.support.rig import EXOTICS_2143

ROOT = Path(__file__).parents[1]


@pytest.mark.skipif(
    not all(map(shutil.which, ["sh", "openssl", "xxd"])), reason="needs openssl and xxd"
)
def test_the_seal_and_the_race_that_are_worked_by_hand():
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


@pytest.mark.parametrize(
    "page", [ROOT / "README.md", *ROOT.glob("docs/*/*.md")], ids=lambda p: p.name
)
def test_every_link_leads_somewhere(page):
    links = re.findall(r'(?:\]\(|src=")(?!http)([^)"#]+)', page.read_text("utf-8"))
    assert [link for link in links if not (page.parent / link).exists()] == []
