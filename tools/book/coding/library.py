"""The book's own Python for the page: the runner, what it imports of nbcore, and the cases."""

import ast
import io
import json
import pickle
import sys
import zipfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import nbcore as nb
from nbcore.practice.cases import Case
from nbcore.practice.exercises import CASES
from nbcore.support.language import LOCALES, TEMPLATE
from tools import po
from tools.handouts import STUBS

ROOT = Path(__file__).resolve().parents[3]
RUNNER = Path(__file__).resolve().with_name("runner.py")
#: The data set that each language's chapter 6 loads.
MELONS = {"en": "watermelon", "zh": "西瓜"}
#: The function or class that each exercise's stub defines.
NAMES = {label: stub.split()[1].partition("(")[0].strip(":") for label, stub in STUBS.items()}


def sources(path: Path = RUNNER, found: set[Path] | None = None) -> set[Path]:
    """This file, and each module that it needs as it loads. A package's __init__ is left out."""
    found = found or set()
    found.add(path)
    for node in ast.parse(path.read_text(encoding="utf-8")).body:
        if isinstance(node, ast.Import | ast.ImportFrom):
            name = getattr(node, "module", node.names[0].name)
            if name.partition(".")[0] not in {"nbcore", *sys.stdlib_module_names}:
                raise ImportError(f"{path} runs in the page, so it cannot import {name}.")
            if (file := ROOT / f"{name.replace('.', '/')}.py").exists() and file not in found:
                sources(file, found)
    return found


class PlainPickler(pickle.Pickler):
    """Refuses what the page could not open, such as a number of numpy's."""

    def reducer_override(self, value: Any) -> Any:
        if getattr(value, "__module__", None) != Case.__module__:
            raise TypeError(f"A case cannot hold {value!r}, because the page lacks its type.")
        return NotImplemented


def pickled(cases: list[Case]) -> bytes:
    PlainPickler(file := io.BytesIO(), protocol=4).dump(cases)
    return file.getvalue()


def melons(language: str) -> tuple[list[dict[str, str]], list[str]]:
    """The categorical attributes of the seventeen melons, and their classes."""
    X, y = nb.datasets.load(MELONS[language])
    return X.select_dtypes(exclude="number").to_dict("records"), y.tolist()


def messages(language: str, paths: set[str]) -> dict[str, list[Any]]:
    """The translation of what these files say."""
    used = {each.id for each in po.read(TEMPLATE) if paths & {path for path, _ in each.locations}}
    catalogue = po.read(LOCALES / f"{language}.po")
    return {
        each.id: [each.string]
        for each in catalogue
        if each.id in used and isinstance(each.id, str) and each.string and not each.fuzzy
    }


def files() -> Iterator[tuple[str, str | bytes]]:
    paths = {path.relative_to(ROOT).as_posix() for path in sources()}
    for path in paths:
        yield path if path.startswith("nbcore/") else RUNNER.name, (ROOT / path).read_bytes()
    yield "names.json", json.dumps(NAMES)
    for label, cases in CASES.items():
        yield f"cases/{label}.pickle", pickled(cases())
    for language in MELONS:
        yield f"melons_{language}.py", f"rows, labels = {melons(language)!r}\n"
        if language != "en":
            yield f"messages.{language}.json", json.dumps(messages(language, paths))


def archive() -> bytes:
    """With no dates, so that the same files give the same bytes."""
    with zipfile.ZipFile(packed := io.BytesIO(), "w") as file:
        for name, content in sorted(files()):
            file.writestr(zipfile.ZipInfo(name), content)
    return packed.getvalue()
