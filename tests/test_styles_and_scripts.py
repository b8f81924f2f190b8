"""What the formatters and linters of templates, stylesheets and scripts don't check."""

import re
from collections import defaultdict

from horses.web.common.assets import ROOT

SCRIPTS = {path: path.read_text("utf-8") for path in ROOT.glob("static/js/*/*.js")}
# Each of these is one thing, which a second stylesheet adapts to its own pages.
ADAPTED = {
    *("bulletins", "code", "coverage", "finale", "hurdle", "ladder-board", "marker", "qr"),
    *("refusal", "runner", "skip-link", "welcome"),
}


def listed_under(heading):
    """The code in the first column of the table under a heading of the docs."""
    page = (ROOT / "docs/contributors/pages.md").read_text("utf-8")
    section = page.split(f"\n## {heading}\n")[1].split("\n## ")[0]
    return set(re.findall(r"`(.+?)`", "".join(re.findall(r"(?m)^\| `.*?\|", section))))


def test_the_docs_list_every_script_and_no_other():
    assert listed_under("Scripts") == {f"{path.parent.name}/{path.name}" for path in SCRIPTS}


def test_the_docs_list_every_event_and_no_other():
    scripts = "".join(SCRIPTS.values())
    server = "".join(path.read_text("utf-8") for path in ROOT.glob("horses/web/**/*.py"))
    events = {
        *re.findall(r'"(?!htmx:)([a-z]+:[a-z]+)"', scripts),
        *re.findall(r'(?:Event\(|htmx\.trigger\([^,]+, )"(?!input")(.+?)"', scripts),
        *re.findall(r'"HX-Trigger"[:,] "(.+?)"', server),
    }
    assert listed_under("Events") == events


def test_two_stylesheets_never_give_one_class_two_meanings():
    homes = defaultdict(set)
    for path in ROOT.glob("static/css/*/*.css"):
        if path.stem not in ("fallback", "no-script"):  # These two only adapt.
            rules = re.sub(r"\([^()]*\)", "()", path.read_text("utf-8"))
            # A class that is a whole selector is styled wherever it stands.
            for name in re.findall(r"(?m)(?:^ *|, )\.([\w-]+)(?= {|,)", rules):
                homes[name].add(path)
    assert {name for name, paths in homes.items() if len(paths) > 1} == ADAPTED


def test_no_line_of_a_template_is_over_120_columns():
    """djLint lays out tags, but leaves long text and expressions as they are."""
    assert [
        f"{path.relative_to(ROOT)}:{number}"
        for path in ROOT.glob("templates/**/*.*")
        for number, line in enumerate(path.read_text("utf-8").splitlines(), 1)
        if len(line) > 120
    ] == []
