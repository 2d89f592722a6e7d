"""The book's Sphinx extension. Each module does one job, and has its own `setup`."""

from importlib import import_module
from typing import Any

from sphinx.application import Sphinx

MODULES = (
    "assets", "blocks", "calculator", "coding", "downloads", "editions", "figures", "formulas",
    "frame", "front", "notebooks", "notices", "offline", "outputs", "practice", "progress",
    "repository", "search", "slides", "source",
)  # fmt: skip


def setup(app: Sphinx) -> dict[str, Any]:
    for name in MODULES:
        import_module(f".{name}", __name__).setup(app)
    return {"parallel_read_safe": True, "parallel_write_safe": True}
