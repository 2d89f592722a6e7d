"""Give the calculator's page its script, its style and the textbook tables."""

import html
import json
from typing import Any

import pandas as pd
from sphinx.application import Sphinx

import nbcore as nb
from nbcore import palette
from nbcore.support.language import say

from .assets import add_problem_script, copy_bundles
from .editions import is_chinese

PAGE, PLACE = "calculator", "<!-- the calculator -->"
FILES = ("calculator.js", "calculator.css")
#: It opens on the melons without their measurements, whose working is all in exact fractions.
CHINESE_MENU = ("watermelon-categories", "watermelon", "watermelon-missing", "li-hang", "tennis")
#: What the textbooks' columns of digits are, so that the page has nothing to guess.
KINDS = [("id", "left out"), ("编号", "left out"), ("X1", "category")]


def typed(X: pd.DataFrame, y: pd.Series, query: list[Any] | None = None) -> str:
    """A data set as a reader would type it. The row to classify is the query, or the first row."""
    table = X.join(y)
    row = [*(query or X.iloc[0]), "?"]
    if X.index.name:
        table, row = table.reset_index(), [len(X) + 1, *row]
    rows = [table.columns, *table.astype(object).fillna("?").to_numpy(), row]
    comma = ", " if str(y.name).isascii() else ","
    return "".join(comma.join(map(str, cells)) + "\n" for cells in rows)


def examples(chinese: bool = False) -> list[dict[str, Any]]:
    """Each has the settings under which its book works it. The page opens on the first.

    See web/table-form/sheet.js.
    """
    unsmoothed: dict[str, Any] = {"smoothing": "0"}
    zhou = unsmoothed | {"ddof": 1, "preset": "zhou"}
    load = nb.datasets.load
    X, y = load("西瓜" if chinese else "watermelon")
    categories = X.select_dtypes(exclude="number")
    day = ["晴", "凉爽", "偏高", "强"] if chinese else ["sunny", "cool", "high", "strong"]
    tables = {
        "tennis": (
            say("Playing tennis"),
            typed(*load("网球" if chinese else "tennis"), day),
            unsmoothed,
        ),
        "li-hang": (
            say("Li Hang's example 4.1"),
            typed(*load("li-hang"), [2, "S"]),
            unsmoothed | {"preset": "li-hang"},
        ),
        "watermelon": (say("Zhou's watermelons"), typed(X, y), zhou),
        "watermelon-zh": (
            say("Zhou's watermelons, in Chinese"),
            typed(*load("watermelon", language="zh")),
            zhou,
        ),
        "watermelon-categories": (
            say("Zhou's watermelons, categories only"),
            typed(categories, y),
            zhou,
        ),
        "watermelon-missing": (
            say("Zhou's watermelons, with gaps"),
            typed(
                *load("有缺失的西瓜" if chinese else "watermelon-missing"), [*categories.iloc[0]]
            ),
            zhou | {"smoothing": "1", "preset": "zhou-laplace"},
        ),
    }
    chosen = {key: tables[key] for key in (CHINESE_MENU if chinese else tables)}
    return [
        {"id": key, "name": name, "sheet": {"text": text, "kinds": KINDS, **settings}}
        for key, (name, text, settings) in chosen.items()
    ]


def insert(app: Sphinx, page: str, source: list[str]) -> None:
    if page != PAGE:
        return
    data = {
        "examples": examples(is_chinese(app)),
        "colors": [*palette.CLASS.items()],
        "cycle": palette.CYCLE,
    }
    notice = say("The calculator needs JavaScript, and a browser from 2021 or later.")
    element = (
        '<div class="tex2jax_ignore mathjax_ignore" '
        f'data-calculator="{html.escape(json.dumps(data, ensure_ascii=False))}">'
        f"<p>{html.escape(notice)}</p></div>"
    )
    source[0] = source[0].replace(PLACE, element)


def add_files(app: Sphinx, page: str, template: str, context: dict[str, Any], tree: Any) -> None:
    if page == PAGE:
        add_problem_script(app, "calculator.js")
        app.add_css_file("calculator.css", priority=901)  # after the explorers' style


def setup(app: Sphinx) -> None:
    app.connect("builder-inited", lambda app: copy_bundles(app, *FILES))
    app.connect("source-read", insert)
    app.connect("html-page-context", add_files)
