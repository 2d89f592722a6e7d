"""Pages that stand alone. Whatever is not `Html` is escaped, so a student's text stays text."""

from collections.abc import Iterable, Sequence
from html import escape
from itertools import groupby
from pathlib import Path
from typing import Any

from nbcore.support.language import web_catalogue
from tools.bundles import bundle
from tools.homework.tasks import Part, Shown, Task

STYLE = bundle("homework.css").read_text(encoding="utf-8")
#: A bare "zh" leaves the browser to choose between simplified and traditional forms of characters.
LANGUAGE_TAGS = {"zh": "zh-CN"}


class Html(str):
    """Markup that is already escaped."""


def tag(element: str, /, *children: Any, **attributes: Any) -> Html:
    """An element. Write `class_` for class, and `aria_label` for aria-label."""
    named = "".join(
        f' {name.strip("_").replace("_", "-")}="{escape(str(value))}"'
        for name, value in attributes.items()
    )
    closing = "" if element in ("input", "meta") else f"</{element}>"
    return Html(f"<{element}{named}>{_joined(children)}{closing}")


def _joined(child: Any) -> str:
    if isinstance(child, list | tuple):
        return "".join(map(_joined, child))
    return child if isinstance(child, Html) else escape(str(child))


def table(head: Sequence[Any], rows: Iterable[Sequence[Any]], kind: str = "data") -> Html:
    """Each row starts with its label."""
    top = [tag("th", cell, scope="col") if cell else tag("td") for cell in head]
    body = [
        tag("tr", tag("th", label, scope="row"), [tag("td", cell) for cell in cells])
        for label, *cells in rows
    ]
    names = tag("thead", tag("tr", top)) if any(head) else ""
    return tag("table", names, tag("tbody", body), class_=kind)


def posed(task: Task) -> list[Html]:
    """All that stands above a problem's questions."""

    def shown(each: Shown) -> Html:
        if isinstance(each, str):
            return tag("p", each)
        if "lines" in each:
            return tag("ul", [tag("li", line) for line in each["lines"]], class_="givens")
        return tag("div", table(each["table"][0], each["table"][1:]), class_="scrolls")

    return [*map(shown, task.shown)]


def requests(task: Task) -> list[list[Html]]:
    """What each part asks, after its letter if there are several."""
    letters = [f"({chr(ord('a') + n)}) " if task.parts[1:] else "" for n in range(len(task.parts))]
    return [
        [tag("p", a, part.request)] if part.request else [] for a, part in zip(letters, task.parts)
    ]


def step_tables(part: Part, cells: Iterable[Sequence[Any]], kind: str) -> list[Html]:
    """A table for each run of lines that have the same columns."""
    return [
        table(["", *columns], [[line.label, *own] for line, own in run], kind)
        for columns, run in groupby(zip(part.lines, cells), lambda pair: pair[0].columns)
    ]


def write(path: Path, title: str, *body: Any) -> None:
    head = [
        tag("meta", charset="utf-8"),
        tag("meta", name="viewport", content="width=device-width"),
        tag("title", title),
        tag("style", Html(STYLE)),
    ]
    language = (web_catalogue() or {}).get("language", "en")
    language = LANGUAGE_TAGS.get(language, language.replace("_", "-"))
    page = tag("html", tag("head", head), tag("body", tag("main", body)), lang=language)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(f"<!doctype html>{page}", encoding="utf-8")
