"""Let a reader write and run the coding exercises in the page. See docs/coding.md.

Both languages load the editor and Python from one folder, which the English build writes.
"""

import shutil

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.util import logging

from nbcore.support.language import find_language, set_language
from tools.bundles import bundle

from ..assets import EDITOR_SOURCES, catalogue_of
from ..editions import is_chinese
from ..offline import OPTIONAL, write_with_data
from . import cells, library, runtime

FOLDER = f"{OPTIONAL}/python"


def write_python(app: Sphinx) -> None:
    if is_chinese(app) or app.builder.name != "html":
        return
    folder = app.outdir / FOLDER
    shutil.rmtree(folder, ignore_errors=True)
    if not runtime.is_installed():
        logging.getLogger(__name__).info(
            "Pyodide is missing, so the coding exercises point to their notebooks. It needs npm ci."
        )
        return
    folder.mkdir(parents=True)
    catalogues = {}
    for language in library.MELONS:
        set_language(language)
        catalogues[language] = catalogue_of(lambda path: path.startswith(EDITOR_SOURCES))
    set_language("en")
    data = {"catalogues": catalogues, "pieces": runtime.write(folder)}
    write_with_data(folder / "editor.js", "nbEditor", data)
    shutil.copyfile(bundle("editor.css"), folder / "editor.css")


def mark(app: Sphinx, doctree: nodes.document, page: str) -> None:
    up = "../" * (page.count("/") + is_chinese(app))
    folder = up + FOLDER if runtime.is_installed() else None
    cells.mark(doctree, find_language(app.config.language) or "en", folder)


def setup(app: Sphinx) -> None:
    app.connect("builder-inited", write_python, priority=50)  # before the Chinese build starts
    app.connect("doctree-resolved", mark, priority=900)  # after search has read the page
