"""A lecturer's own problem files. web/calculator/problem-file.js reads their notation."""

import functools
from pathlib import Path
from typing import Any, NamedTuple

from nbcore.support.language import say, web_catalogue
from tools.homework import engine
from tools.homework.files import Unusable, bytes_of, decoded, files_under

MOST_BYTES, MOST_FILES = 1_000_000, 50


class Own(NamedTuple):
    name: str
    text: str


def read_problems(source: str, same_size: bool) -> tuple[tuple[Own, ...], list[str]]:
    """The problems of a folder, a file or a link, and what the engine remarks of them."""
    path, is_link = Path(source), "#table-" in source
    paths = [Path("link")] if is_link else files_under(path) if path.is_dir() else [path]
    if not 0 < len(paths) <= MOST_FILES:
        message = say("{path} must hold 1 to {most} problem files.", path=source, most=MOST_FILES)
        raise Unusable(message)
    problems, faults, remarks = [], [], []
    for path in paths:
        try:
            text = source if is_link else decoded(bytes_of(path, MOST_BYTES))[0]
        except Unusable as reason:
            faults.append(f"{path}: {reason}")
            continue
        problems.append(Own(path.name, text))
        found = opened(text, same_size)
        if "fault" in found:
            faults.append(f"{path}:{found['line']}: {found['fault']}")
            continue
        same = [] if found["varies"] else [say("Every student gets the same numbers.")]
        remarks += [f"{path}: {remark}" for remark in found["remarks"] + same]
    if faults:
        raise Unusable("\n".join(faults))
    return tuple(problems), remarks


def opened(text: str, same_size: bool) -> dict[str, Any]:
    """The number under which the engine has the file, or its fault."""
    return _opened(text, same_size, (web_catalogue() or {}).get("language"))


@functools.cache
def _opened(text: str, same_size: bool, _language: str | None) -> dict[str, Any]:
    return engine.call("readFile", text, same_size)
