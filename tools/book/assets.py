"""Serve every script and style from the book itself, and none that it does not use."""

import json
import re
import shutil
from collections.abc import Callable
from pathlib import Path
from typing import Any

from sphinx.application import Sphinx

from nbcore.support.language import TEMPLATE, find_language, set_language, web_catalogue
from tools import po
from tools.bundles import VIEWS, bundle

#: In this order, so that a rule for the explorers wins over an equal rule for the page.
BUNDLES = ("book.css", "explorers.css", "book.js")
#: What Sphinx, its basic theme and MyST-NB add to every book.
UNUSED = (
    "basic.css", "doctools.js", "documentation_options.js", "file.png", "language_data.js",
    "minus.png", "mystnb.*.css", "plus.png", "pygments.css", "searchtools.js",
    "sphinx_highlight.js", "translations.js",
)  # fmt: skip
#: The script that saves the book carries its own messages, so that a chapter does not load them.
OFFLINE_SOURCES = "web/offline"
#: So does the editor.
EDITOR_SOURCES = "web/coding/editor/"
#: The scripts that work problems have a file of messages. Explorers use two files of the engine.
PROBLEM_SOURCES = re.compile(r"web/(calculator|table-form|revision|engine/(?!fitted|words))")


def copy_bundles(app: Sphinx, *names: str) -> None:
    for name in names:
        copy = app.outdir / "_static" / name
        copy.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(bundle(name), copy)


def catalogue_script(catalogue: dict[str, Any]) -> str:
    """A translation as a script, since a page opened from file:// can fetch nothing."""
    by_language = {catalogue["language"]: catalogue}
    return f"window.nbCatalogues = {json.dumps(by_language, ensure_ascii=False)};\n"


def catalogue_of(is_wanted: Callable[[str], bool]) -> dict[str, Any] | None:
    """The present language's messages that the wanted source files show."""
    if not (catalogue := web_catalogue()):
        return None
    shown = {
        message.id if isinstance(message.id, str) else message.id[0]
        for message in po.read(TEMPLATE)
        if any(path.startswith("web/") and is_wanted(path) for path, _ in message.locations)
    }
    return catalogue | {"messages": {k: v for k, v in catalogue["messages"].items() if k in shown}}


def use_language(app: Sphinx) -> None:
    """Follow `language` in _config.yml, if there is a translation for it."""
    set_language(find_language(app.config.language) or "en")
    own = catalogue_of(
        lambda path: (
            not (path.startswith((OFFLINE_SOURCES, EDITOR_SOURCES)) or PROBLEM_SOURCES.match(path))
        )
    )
    more = catalogue_of(lambda path: bool(PROBLEM_SOURCES.match(path)))
    if own and more:
        language, static = own["language"], Path(app.outdir) / "_static"
        (static / f"messages.{language}.js").write_text(catalogue_script(own), "utf-8")
        app.add_js_file(f"messages.{language}.js")
        messages = json.dumps(more["messages"], ensure_ascii=False)
        script = f"Object.assign(window.nbCatalogues.{language}.messages, {messages});\n"
        (static / f"messages.problems.{language}.js").write_text(script, "utf-8")


def add_problem_script(app: Sphinx, name: str) -> None:
    """Give the present page a script that works problems, with its messages."""
    if catalogue := web_catalogue():
        app.add_js_file(f"messages.problems.{catalogue['language']}.js", priority=501)
    app.add_js_file(name, priority=501)  # after the book's script, which makes the cards


def add_views(app: Sphinx, page: str, template: str, context: dict[str, Any], _: Any) -> None:
    """Give the present page the script of each kind of explorer that it shows."""
    for view, name in VIEWS.items():
        if f'data-explorer="{view}"' not in context.get("body", ""):
            continue
        if view == "problems":
            add_problem_script(app, name)
        else:
            app.add_js_file(name, priority=501)


def link_the_used(app: Sphinx, page: str, template: str, context: dict[str, Any], _: Any) -> None:
    """An asset with no file is the saved state of widgets that need a kernel."""

    def used(asset: Any) -> bool:
        return bool(asset.filename) and not any(map(Path(asset.filename).match, UNUSED))

    for kind in ("script_files", "css_files"):
        context[kind][:] = filter(used, context[kind])
    for script in context["script_files"]:
        script.attributes["defer"] = "defer"  # so that the text is shown first


def delete_the_unused(app: Sphinx, error: Exception | None) -> None:
    for pattern in UNUSED:
        for path in app.outdir.glob(f"_static/{pattern}"):
            path.unlink()


def setup(app: Sphinx) -> None:
    for name in BUNDLES:
        (app.add_js_file if name.endswith(".js") else app.add_css_file)(name)
    app.connect("builder-inited", lambda app: copy_bundles(app, *BUNDLES, *VIEWS.values()))
    app.connect("builder-inited", use_language)
    app.connect("html-page-context", add_views, priority=890)
    app.connect("html-page-context", link_the_used, priority=900)
    app.connect("build-finished", delete_the_unused, priority=900)
