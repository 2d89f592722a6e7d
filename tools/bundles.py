"""Find what `make web` bundles from the modules under web/."""

from pathlib import Path

from nbcore.explorers.view import STATIC

OWN = Path(__file__).parent / "static"
#: For each view, the bundle that a page loads after book.js.
VIEWS = {path.stem: f"views/{path.name}" for path in sorted(OWN.glob("views/*.js"))}


def bundle(name: str) -> Path:
    """Only what a notebook loads is inside the package."""
    return (OWN if (OWN / name).exists() else STATIC) / name
