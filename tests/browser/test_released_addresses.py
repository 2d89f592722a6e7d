"""A link to a page or a section of any release still leads there."""

import json
import re

import pytest

from tests.browser.conftest import HTML, ROOT

RECORDS = sorted((ROOT / "tests" / "released").glob("*/addresses.json"))


@pytest.mark.parametrize("path", RECORDS, ids=lambda path: path.parent.name)
def test_pages_and_anchors_are_still_there(path):
    assert HTML.exists(), "Build the book first, with: make book"
    released = json.loads(path.read_text(encoding="utf-8"))
    for page, anchors in released.items():
        today = re.findall(r' id="([^"]*)"', (HTML / page).read_text(encoding="utf-8"))
        assert set(anchors) <= set(today), page
