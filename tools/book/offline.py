"""Write the service worker that saves this language's book, with a list of what the build made.

It is the last step of a build, so a new page or script is in the list with no change here.
"""

import base64
import hashlib
import json
import os
from collections import Counter
from collections.abc import Iterator
from fnmatch import fnmatch
from pathlib import Path
from typing import NotRequired, TypedDict
from urllib.parse import quote

from sphinx.application import Sphinx

from tools.bundles import bundle

from .assets import OFFLINE_SOURCES, catalogue_of, copy_bundles

WORKER, SCRIPT = "offline-worker.js", "_static/offline.js"
#: The other language has its own worker. The notebooks are of no use without Python.
LEFT_OUT = (
    WORKER, "zh/*", "notebooks/*", "_static/downloads/*", "_sources/*.ipynb", "objects.inv",
    ".*", "*/.*",
)  # fmt: skip
#: The files under optional/NAME/ are saved only by a worker whose address ends in ?with=NAME.
OPTIONAL = "optional"


class File(TypedDict):
    """See `File` in web/offline/worker/edition.js."""

    url: str
    integrity: str
    bytes: int
    part: NotRequired[str]


def files(site: Path) -> Iterator[File]:
    """zh/ has no optional parts of its own. It uses those of the book above it."""
    above = site.parent.glob(f"{OPTIONAL}/*/*") if site.name == "zh" else []
    for path in sorted([*site.rglob("*"), *above]):
        name = Path(os.path.relpath(path, site)).as_posix()
        own = name.removeprefix("../")
        if path.is_file() and not any(fnmatch(own, pattern) for pattern in LEFT_OUT):
            content = path.read_bytes()
            digest = base64.b64encode(hashlib.sha256(content).digest()).decode()
            url = quote(name, safe="/@+,=()")  # as a browser writes it
            file: File = {"url": url, "integrity": f"sha256-{digest}", "bytes": len(content)}
            if fnmatch(own, f"{OPTIONAL}/*/*"):
                file["part"] = own.split("/")[1]
            yield file


def write_with_data(path: Path, name: str, data: object) -> None:
    """Write the bundle of this file's name, beneath a global variable that it reads."""
    text = json.dumps(data, ensure_ascii=False, separators=(",", ":"))
    script = bundle(path.name).read_text(encoding="utf-8")
    path.write_text(f"self.{name} = {text};\n{script}", encoding="utf-8", newline="\n")


def write_worker(site: Path) -> None:
    write_with_data(site / WORKER, "nbFiles", [*files(site)])


def write_manifest(app: Sphinx) -> None:
    """For the home screen. With no `id`, a browser tells two books apart by `start_url`."""
    title = app.config.html_title
    icons = [
        {"src": f"_static/icon-{n}.png", "sizes": f"{n}x{n}", "purpose": "any maskable"}
        for n in (192, 512)
    ]
    manifest = {
        "name": title,
        "lang": app.config.language.replace("_", "-"),
        "start_url": f"{app.config.root_doc}.html",
        "scope": ".",
        "display": "standalone",
        "background_color": "#ffffff",
        "theme_color": "#1d6b3c",
        "icons": icons,
    }
    (app.outdir / "manifest.json").write_text(json.dumps(manifest, ensure_ascii=False), "utf-8")


def write(app: Sphinx, error: Exception | None) -> None:
    if error or app.builder.name != "html":
        return
    write_manifest(app)
    copy_bundles(app, "offline.css")
    data = {"bytes": 0, "catalogue": catalogue_of(lambda path: path.startswith(OFFLINE_SOURCES))}
    write_with_data(app.outdir / SCRIPT, "nbOffline", data)
    sizes: Counter[str] = Counter()
    for file in files(app.outdir):
        sizes[file.get("part", "")] += file["bytes"]
    data |= {"bytes": sizes[""], "python": sizes["python"]}
    write_with_data(app.outdir / SCRIPT, "nbOffline", data)
    write_worker(app.outdir)


def setup(app: Sphinx) -> None:
    app.connect("build-finished", write, priority=990)
