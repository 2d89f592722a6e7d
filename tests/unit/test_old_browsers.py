"""Our scripts and styles keep to Safari 15 and Chrome 90.

esbuild lowers the syntax, and TypeScript's `lib` catches the language's newer methods. Neither
knows when a part of the DOM or of CSS arrived, so the tempting ones are listed here.
"""

import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
SOURCES = [*ROOT.glob("web/**/*.js"), *ROOT.glob("web/**/*.css")]

NEWER = {
    ".js": r"requestSubmit|structuredClone|\.aria[A-Z]\w+|\(\?<[=!]|:has\(|showPicker|\.inert\b"
    r"|style\.(?:translate|scale|rotate)\b|CompressionStream|checkVisibility\(|randomUUID",
    ".css": r":has\(|color-mix|@container|container-type|\dcq[a-z]+|\d[dsl]v[hw]|@layer|subgrid"
    r"|light-dark|oklch|[{;\s](?:translate|scale|rotate):|wrap: anywhere|::details-content",
}
GUARDED = r"@supports[^{]*\{(?:[^{}]*\{[^{}]*\})*\s*\}"


def too_new(source, suffix):
    return re.findall(NEWER[suffix], re.sub(GUARDED, "", source))


def test_newer_features_are_absent_or_inside_supports():
    found = {
        path.relative_to(ROOT).as_posix(): too_new(path.read_text(encoding="utf-8"), path.suffix)
        for path in SOURCES
        if path.parent.name != "tests"
    }
    assert found and {name: uses for name, uses in found.items() if uses} == {}


@pytest.mark.parametrize(
    ("source", "suffix", "found"),
    [
        (
            "@supports selector(:has(*)) { p:has(a) { color: red; } } p { width: 1cqw; }",
            ".css",
            ["1cqw"],
        ),
        ("box.ariaInvalid = /(?<!a)b/", ".js", [".ariaInvalid", "(?<!"]),
    ],
)
def test_the_check_notices(source, suffix, found):
    assert too_new(source, suffix) == found
