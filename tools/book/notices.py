"""Ship the licence of everything in the built book, and list them all on one page."""

import shutil
from importlib import metadata
from pathlib import Path
from typing import Any

from sphinx.application import Sphinx

from nbcore.support.language import say

from .coding import runtime
from .notebook_folder import ROOT

PAGE = "chapters/appendix/data"
#: The Python packages whose own markup goes into the pages.
PACKAGES = ("myst-nb", "pygments", "sphinx")


def licence_of(package: str) -> Path:
    """The licence that was installed with a package, so that it always matches the version."""
    (path,) = (
        path
        for path in metadata.files(package) or []
        if path.parts[0].endswith(".dist-info") and path.stem == "LICENSE"
    )
    return Path(path.locate())


def notices() -> dict[str, dict[str, Path]]:
    """The files to ship, by their folder under `licenses/` and their name."""
    scripts = {package: licence_of(package) for package in PACKAGES}
    if runtime.is_installed():
        scripts["numpy"] = runtime.numpy_notice()
    return {
        "book": {"code": ROOT / "LICENSE", "text": ROOT / "LICENSE-TEXT.md"},
        "data": {path.stem: path for path in ROOT.glob("data/licenses/*.txt")},
        "scripts": scripts | {path.stem: path for path in ROOT.glob("licenses/*/*.txt")},
    }


def copy_notices(app: Sphinx) -> None:
    for group, files in notices().items():
        folder = Path(app.outdir, "licenses", group)
        folder.mkdir(parents=True, exist_ok=True)
        for name, path in files.items():
            shutil.copyfile(path, folder / f"{name}.txt")


def list_notices(app: Sphinx, page: str, source: list[str]) -> None:
    """Put links to a group's files wherever the page has a comment such as `<!-- data -->`."""
    if page == PAGE:
        up = "../" * page.count("/")
        for group, files in notices().items():
            links = (
                f'<a href="{up}licenses/{group}/{name}.txt">{name}</a>'
                for name in sorted(files, key=str.lower)
            )
            source[0] = source[0].replace(f"<!-- {group} -->", ", ".join(links))


def link_footer(app: Sphinx, page: str, template: str, context: dict[str, Any], _: Any) -> None:
    context["terms"] = say(
        'Data sets, scripts and fonts from others keep <a href="{address}">their own terms</a>.',
        address=context["pathto"](PAGE).rstrip("#") + "#licences",
    )


def setup(app: Sphinx) -> None:
    app.connect("builder-inited", copy_notices)
    app.connect("source-read", list_notices)
    app.connect("html-page-context", link_footer)
