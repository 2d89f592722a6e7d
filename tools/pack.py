"""Pack the built book as a zip that works offline.

python -m tools.pack
"""

import zipfile
from pathlib import Path

HTML = Path(__file__).parents[1] / "_build" / "html"
NAME = "naive-bayes-by-hand"


def pack(folder: Path) -> Path:
    if not (HTML / "index.html").exists():
        raise SystemExit("Build the book first, with: make book")
    folder.mkdir(parents=True, exist_ok=True)
    archive = folder / f"{NAME}.zip"
    with zipfile.ZipFile(archive, "w", zipfile.ZIP_DEFLATED, compresslevel=9) as file:
        for path in sorted(HTML.rglob("*")):
            # No page links to this copy of a notebook. A server keeps it, as a released address.
            is_spare = path.suffix == ".ipynb" and "_sources" in path.relative_to(HTML).parts
            if path.is_file() and not is_spare:
                file.write(path, NAME / path.relative_to(HTML))
    return archive


if __name__ == "__main__":
    written = pack(Path("dist"))
    print(f"Wrote {written}, {written.stat().st_size / 1e6:.1f} MB.")
