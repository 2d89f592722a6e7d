"""Give the practice page its script, and the cards and the summary of the review chapter."""

import html
import re
from typing import Any

import nbformat
from sphinx.application import Sphinx

from nbcore.support.language import say

from .assets import add_problem_script, copy_bundles

PAGE, PLACE = "practice", "<!-- the practice page -->"
REVIEW = "13-review.ipynb"
LINK = re.compile(r"\]\((?!https?:)")


def from_the_review(app: Sphinx) -> tuple[str, str]:
    """The summary and the cards, with their links leading from the book's front folder."""
    cells = nbformat.read(app.srcdir / "chapters" / REVIEW, as_version=4).cells
    texts = {
        cell.id: LINK.sub("](chapters/", cell.source.replace("](#", f"]({REVIEW}#"))
        for cell in cells
    }
    section = texts["one-page"].split("\n## ")[0]
    cards = [text for text in texts.values() if text.startswith('<div class="nb-card"')]
    return section[section.index("\n|") :], "\n\n".join(cards)


def insert(app: Sphinx, page: str, source: list[str]) -> None:
    if page != PAGE:
        return
    app.env.note_dependency(f"chapters/{REVIEW}")
    summary, cards = from_the_review(app)
    notice = html.escape(say("This page needs JavaScript, and a browser from 2021 or later."))
    parts = [
        f'<div class="tex2jax_ignore mathjax_ignore" data-practice><p>{notice}</p></div>',
        f'<div data-shown="summary" hidden>\n\n{summary}\n\n</div>',
        f'<div data-shown="interview" hidden>\n<div class="nb-deck"></div>\n\n{cards}\n\n</div>',
    ]
    source[0] = source[0].replace(PLACE, "\n\n".join(parts))


def add_files(app: Sphinx, page: str, template: str, context: dict[str, Any], tree: Any) -> None:
    if page == PAGE:
        add_problem_script(app, "practice.js")
        app.add_css_file("practice.css", priority=901)


def setup(app: Sphinx) -> None:
    app.connect("builder-inited", lambda app: copy_bundles(app, "practice.js", "practice.css"))
    app.connect("source-read", insert)
    app.connect("html-page-context", add_files)
