"""The drawings of a horse and of its silks."""

from xml.etree import ElementTree

from horses.engine.broadcast.silks import PATTERNS
from tools import gallop


def test_every_pattern_has_a_drawing_of_its_own(app):
    macros = app.jinja_env.get_template("macros/horse.html").module
    parts = {
        f"#{part.get('id')}": tuple(path.get("d") for path in part.iter("path"))
        for part in ElementTree.fromstring(macros.horse_parts).iterfind(".//*[@id]")
    }
    patterns = ("", *PATTERNS)
    for draw in macros.horse, macros.silks:
        drawings = {
            tuple(
                parts[use.get("href")]
                for use in ElementTree.fromstring(draw("cloth-1", pattern=pattern)).iter("use")
            )
            for pattern in patterns
        }
        assert len(drawings) == len(patterns)


def test_the_stylesheet_has_the_gallop_that_its_tool_works_out():
    assert gallop.STYLESHEET.read_text() == gallop.HEADING + gallop.keyframes()
