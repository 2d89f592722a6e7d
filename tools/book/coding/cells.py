"""Mark the code that a reader may change in the page: each exercise's stub, and textbook.py."""

import inspect
import json
import re
from collections.abc import Iterator
from html import escape

from docutils import nodes

from nbcore import textbook
from nbcore.support.language import say

from .library import melons

#: The last line of a stub. The page checks every run, so the editor leaves it out.
CHECK = re.compile(r'\s*practice\.check\("(\d+\.\d+)", \w+\)\s*\Z')
#: Chapter 6 classifies a melon that has the first four attributes of the sixth.
MELON, ATTRIBUTES = 5, 4


def textbook_program(language: str) -> str:
    """The file without its opening docstring, and the lines that run it on the melons."""
    melon = dict(list(melons(language)[0][MELON].items())[:ATTRIBUTES])
    lines = [
        inspect.getsource(textbook).split('"""', 2)[2].strip(),
        "\n",
        f"from melons_{language} import labels, rows  # {say('the seventeen melons')}",
        "",
        f"melon = {json.dumps(melon, ensure_ascii=False)}",
        "model = NaiveBayes(smoothing=0).fit(rows, labels)",
        "for c, p in model.posterior(melon).items():",
        '    print(f"P({c} | x) = {p} = {float(p):.4f}")',
    ]
    return "\n".join(lines)


def editable(doctree: nodes.document, language: str) -> Iterator[tuple[nodes.Element, str, str]]:
    """Each element that becomes an editor, with its identifier in the progress, and its code."""
    listing = inspect.getsource(textbook.NaiveBayes).strip()
    for block in list(doctree.findall(nodes.literal_block)):
        text = block.astext()
        if (check := CHECK.search(text)) and "cell_input" in block.parent["classes"]:
            yield block.parent.parent, f"exercise/{check[1]}", text[: check.start()]
        elif text.strip() == listing:
            yield block, "listing/textbook", textbook_program(language)


def mark(doctree: nodes.document, language: str, editor: str | None) -> None:
    """`editor` is the address of the editor's folder, if this book has one."""

    def raw(html: str) -> nodes.raw:
        return nodes.raw("", html, format="html")

    for element, name, code in editable(doctree, language):
        if not editor and isinstance(element, nodes.literal_block):
            continue
        advice = say(
            "To run this code, use the notebook. The download button at the top of the page has it."
        )
        opening = f'<div class="nb-coding" data-coding="{name}" data-editor="{editor}">'
        block = nodes.literal_block(code, code, language="python")
        closing = f'<p class="nb-use-notebook">{escape(advice)}</p></div>'
        element.parent.replace(element, [raw(opening if editor else "<div>"), block, raw(closing)])
