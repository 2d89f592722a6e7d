"""Write Python for the page into the built book: Pyodide, numpy and the book's own modules.

A page opened from file:// can load a script, and can fetch nothing. So each file is compressed,
and cut into scripts that hold it as text. They also let the page show how much has arrived.
"""

import base64
import gzip
import hashlib
import io
import json
import lzma
import subprocess
import sys
import tarfile
import zipfile
from collections.abc import Callable
from fnmatch import fnmatch
from pathlib import Path

from sphinx.util import logging

from tools.bundles import bundle

from . import library

PYODIDE = library.ROOT / "node_modules" / "pyodide"
PRECOMPILE = library.ROOT / "tools" / "precompile.mjs"
#: What is fetched or made once, and is not committed.
CACHE = library.ROOT / "downloads" / "python"
#: A wheel serves only the Pyodide that has its platform. package-lock.json pins Pyodide.
NUMPY, PYTHON, PLATFORM = "2.6.0", "3.14", "pyemscripten_2026_0_wasm32"
NUMPY_SHA256 = "25d2d483a1f15de63ea4a840f2ba0995bcf6e752a51394d67d3460632022a7fc"
#: What only numpy's own tests, a compiler or a type checker reads.
SPARE = ("*/tests/*", "*.pyi", "*.h", "*.a", "*.pxd", "numpy/f2py/*", "*/_examples/*", "*/")
PIECE_BYTES = 300_000

Pieces = dict[str, dict[str, list[tuple[str, int]]]]


def is_installed() -> bool:
    return (PYODIDE / "pyodide.asm.wasm").exists()


def numpy_wheel() -> Path:
    pattern = f"numpy-{NUMPY}-*-{PLATFORM}.whl"
    if not any(CACHE.glob(pattern)):
        options = f"--no-deps --only-binary :all: --platform {PLATFORM} --python-version {PYTHON}"
        pip = [sys.executable, "-m", "pip", "download", "--quiet", "--disable-pip-version-check"]
        subprocess.run([*pip, *options.split(), "--dest", CACHE, f"numpy=={NUMPY}"], check=True)
    (wheel,) = CACHE.glob(pattern)
    if hashlib.sha256(wheel.read_bytes()).hexdigest() != NUMPY_SHA256:
        raise RuntimeError(f"{wheel} does not have the pinned hash. Delete it, and build again.")
    return wheel


def cached(source: bytes, make: Callable[[Path], object]) -> bytes:
    """What takes seconds to make is made once for each source."""
    path = CACHE / hashlib.sha256(source).hexdigest()[:16]
    if not path.exists():
        CACHE.mkdir(parents=True, exist_ok=True)
        make(path.with_suffix(".part"))
        path.with_suffix(".part").replace(path)
    return path.read_bytes()


def standard_library() -> bytes:
    """Partly compiled, if this machine's Node can run Pyodide."""
    plain = (PYODIDE / "python_stdlib.zip").read_bytes()
    try:
        return cached(
            plain + PRECOMPILE.read_bytes(),
            lambda out: subprocess.run(["node", PRECOMPILE, out], check=True, capture_output=True),
        )
    except (OSError, subprocess.CalledProcessError):
        logging.getLogger(__name__).info("Node cannot run Pyodide, so Python will start slowly.")
        return plain


def numpy_archive() -> bytes:
    """A third of the wheel's size."""
    packed = io.BytesIO()
    with zipfile.ZipFile(numpy_wheel()) as wheel, tarfile.open(fileobj=packed, mode="w") as archive:
        for each in wheel.infolist():
            if not any(fnmatch(each.filename, pattern) for pattern in SPARE):
                member = tarfile.TarInfo(each.filename)
                member.size = each.file_size
                archive.addfile(member, wheel.open(each))
    return cached(packed.getvalue(), lambda out: out.write_bytes(lzma.compress(packed.getvalue())))


def numpy_notice() -> Path:
    """Every licence in the wheel, each under its own name."""
    with zipfile.ZipFile(numpy_wheel()) as wheel:
        names = [name for name in wheel.namelist() if fnmatch(name, "*.dist-info/licenses/*[!/]")]
        text = b"\n\n".join(f"==== {name} ====\n\n".encode() + wheel.read(name) for name in names)
    if not (path := CACHE / f"numpy-{NUMPY}.txt").exists():
        path.write_bytes(text)
    return path


def parts() -> dict[str, dict[str, bytes]]:
    """The files of each part that the page loads as one. web/python-worker.js opens them."""
    own = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm")
    lock = json.loads((PYODIDE / "pyodide-lock.json").read_bytes()) | {"packages": {}}
    core = {name: (PYODIDE / name).read_bytes() for name in own} | {
        "pyodide-lock.json": json.dumps(lock).encode(),
        "python_stdlib.zip": standard_library(),
        "book.zip": library.archive(),
        "worker.js": bundle("python-worker.js").read_bytes(),
    }
    return {"core": core, "numpy": {"numpy.tar.xz": numpy_archive()}}


def write_pieces(folder: Path, name: str, content: bytes) -> list[tuple[str, int]]:
    """Give each script's name and size. The name has a hash, so no cache mixes two editions."""
    packed, written = gzip.compress(content, mtime=0), []
    for start in range(0, len(packed), PIECE_BYTES):
        text = base64.b64encode(packed[start : start + PIECE_BYTES])
        path = folder / f"{name.partition('.')[0]}-{hashlib.sha256(text).hexdigest()[:12]}.js"
        size = path.write_bytes(b'document.currentScript.piece = "' + text + b'";\n')
        written.append((path.name, size))
    return written


def write(folder: Path) -> Pieces:
    return {
        part: {name: write_pieces(folder, name, content) for name, content in files.items()}
        for part, files in parts().items()
    }
