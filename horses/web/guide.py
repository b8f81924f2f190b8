"""The organiser's guide, and the pages that it links to, from the Markdown in docs/users."""

import re
from collections.abc import Sequence
from functools import cache
from typing import TYPE_CHECKING, NamedTuple

from flask import Blueprint, abort, render_template, url_for
from markupsafe import Markup

from horses.web.common.assets import ROOT

if TYPE_CHECKING:
    from markdown_it.token import Token

blueprint = Blueprint("guide", __name__)

FOLDER = ROOT / "docs/users"
GUIDE = "hosting"


class Heading(NamedTuple):
    tag: str
    anchor: str
    words: str


class PageView(NamedTuple):
    title: Heading
    contents: Sequence[Heading]
    body: Markup


def _words(inline: "Token") -> str:
    return "".join(part.content for part in inline.children or [])


def _address(link: str) -> str | None:
    """Where a link in the docs leads in the app. None for a file that only a checkout has."""
    if near := re.fullmatch(r"([\w-]+)\.md(#.*)?", link):
        name = None if near[1] == GUIDE else near[1]
        return url_for("guide.page", name=name) + (near[2] or "")
    return link if link.startswith(("#", "https://", "http://")) else None


def _redirect_links(tokens: Sequence["Token"]) -> None:
    """One that would be dead keeps its words, as plain text."""
    address = None
    for part in (part for token in tokens for part in token.children or []):
        if part.type == "link_open":
            address = _address(str(part.attrs["href"]))
            part.attrs["href"] = address or ""
        part.hidden = part.tag == "a" and not address


def _label_cells(tokens: Sequence["Token"]) -> None:
    """With their columns' headings, since a phone shows a row's cells one below another."""
    labels: list[str] = []
    for at, token in enumerate(tokens):
        if token.type == "thead_open":
            labels = []
        elif token.type == "th_open":
            labels.append(_words(tokens[at + 1]))
        elif token.type == "td_open":
            token.attrs["data-label"] = labels[0]
            labels.append(labels.pop(0))


@cache
def _read(name: str) -> PageView:
    # Imported here, so that no start waits for them.
    from markdown_it import MarkdownIt
    from mdit_py_plugins.anchors import anchors_plugin

    markdown = MarkdownIt("commonmark", {"html": False}).enable("table")
    markdown.use(anchors_plugin, max_level=6)
    tokens = markdown.parse((FOLDER / f"{name}.md").read_text("utf-8"))
    _redirect_links(tokens)
    _label_cells(tokens)
    title, *contents = (
        Heading(token.tag, str(token.attrs["id"]), _words(tokens[at + 1]))
        for at, token in enumerate(tokens)
        if token.type == "heading_open"
    )
    # The first three tokens are the title, which the template puts above the contents.
    body = markdown.renderer.render(tokens[3:], markdown.options, {})
    return PageView(title, contents, Markup(body))


@blueprint.get("/guide")
@blueprint.get("/guide/<name>")
def page(name: str = GUIDE) -> str:
    if name not in (path.stem for path in FOLDER.glob("*.md")):
        abort(404)
    return render_template("guide.html", page=_read(name), is_the_guide=name == GUIDE)
