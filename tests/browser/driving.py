"""Move an explorer's controls, and hold what it shows to what Python works out."""

import functools
import json
import math
import re
from fractions import Fraction

import numpy as np
import pytest

import nbcore as nb
from nbcore.explorers.view import STYLE
from tools.browser import settle
from tools.bundles import VIEWS, bundle

X, y = nb.datasets.load("watermelon")
MELON = {"color": "green", "root": "slightly curled", "sound": "muffled", "texture": "clear"}

RAISED = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹⁻−", "0123456789--", ",")

#: All that the tests read of an explorer, in one visit to the browser.
LOOK = r"""root => {
  const all = (selector, from = root) => [...from.querySelectorAll(selector)];
  const leaks = root.innerHTML.matchAll(/NaN|\bnull\b|\[object|="[^"]*undefined/g);
  return {
    controls: root.closest("[data-now]")?.dataset.now,
    results: all("[data-result]").map(e => [e.dataset.result, e.dataset.value, e.textContent]),
    leaks: [...leaks].map(leak => leak.input.slice(Math.max(0, leak.index - 60), leak.index + 60)),
    fits: root.scrollWidth <= root.clientWidth,
    verdict: root.querySelector("[role=status]")?.textContent,
    rows: all("tr:has(th[scope=row]):not(:has(.nb-exact))")
      .map(row => all("td", row).map(cell => cell.textContent)),
    steps: all("[data-step]").map(e => e.dataset.step),
  };
}"""


def html_of(widget):
    return widget._repr_mimebundle_()[0]["text/html"]


PAGE_SCRIPT = "".join(bundle(name).read_text("utf-8") for name in ("book.js", *VIEWS.values()))


def open_page(page, folder, body, script=PAGE_SCRIPT, style=STYLE, lang="en"):
    (folder / "page.js").write_text(script, encoding="utf-8")
    head = f'<!doctype html><html lang="{lang}"><meta charset="utf-8"><style>{style}</style>'
    head += '<script src="page.js"></script>'
    (folder / "page.html").write_text(head + body, encoding="utf-8")
    page.goto((folder / "page.html").as_uri())
    settle(page)
    return page.locator(".nb-explorer")


def alone(page, folder, *widgets):
    """Show the widgets as the built book would, with no kernel."""
    return open_page(page, folder, "".join(map(html_of, widgets)))


def controls_of(explorer):
    return json.loads(explorer.evaluate("root => root.closest('[data-now]').dataset.now"))


def read_number(text):
    """The value of a number as a view writes it, and half a unit of its last digit."""
    if "/" in text:
        return float(Fraction(text)), 0
    unit = 0.01 if text.endswith("%") else 1
    front, power = re.fullmatch("(.*?)(?:×?10([⁰¹²³⁴⁵⁶⁷⁸⁹⁻]+))?%?", text).groups()
    front = front.translate(RAISED).replace("∞", "inf")
    unit *= float(f"1e{power.translate(RAISED)}") if power else 1
    front = front + "1" if front in ("", "-") else front
    return float(front) * unit, 0.5 * unit * 10.0 ** -len(front.partition(".")[2])


def assert_results(explorer, results, rel=1e-6):
    assert_seen(explorer.evaluate(LOOK), results, rel)


def assert_seen(seen, results, rel=1e-6):
    """The page showed exactly these results, both in full and as rounded for the reader."""
    shown = seen["results"]
    assert {name for name, *_ in shown} == set(results)
    for name, value, text in shown:
        if math.isnan(results[name]):
            assert text == "undefined", name
            continue
        assert float(value) == pytest.approx(results[name], rel=rel, abs=1e-9), name
        written, slack = read_number(text)
        assert written == pytest.approx(float(value), rel=1e-12, abs=slack * 1.0001), name
    assert seen["leaks"] == []


def type_in(box, value):
    box.fill(str(value))
    box.press("Enter")


def move(explorer, lam, prior):
    type_in(explorer.get_by_label("smoothing λ, exact value"), lam)
    if prior is None:
        explorer.get_by_label("estimate the prior").check()
    else:
        explorer.get_by_role("slider", name="prior of good").fill(str(prior))


def settings(lam, prior):
    return {
        "smoothing": lam,
        "priors": None if prior is None else {"good": prior, "bad": 1 - prior},
    }


@functools.cache
def chapter_5(lam, prior):
    model = nb.NaiveBayes(**settings(lam, prior)).fit(X.iloc[:, :6].drop(5), y.drop(5))
    return model.explain(X.loc[5])


@functools.cache
def _model_6(lam, prior):
    return nb.NaiveBayes(**settings(lam, prior), ddof=1).fit(X, y)


def chapter_6(lam, prior, sample=MELON):
    return _model_6(lam, prior).explain(sample)


def assert_shows(explorer, working):
    seen = explorer.evaluate(LOOK)
    posterior = working.scores * math.nan if working.posterior is None else working.posterior
    said = "No verdict" if working.posterior is None else f"Verdict: {working.decision}."
    assert said in seen["verdict"]
    assert_seen(seen, {f"P({c} | x)": p for c, p in posterior.items()})
    return seen


def assert_shows_the_working(explorer, working):
    """The fractions and the waterfall of the two-class explorer, as well as its posterior."""
    seen = assert_shows(explorer, working)
    shown = seen["rows"]
    printed = [line.split()[-2:] for line in str(working).splitlines()[1 : len(shown)]]
    for cells, expected in zip(shown[:-1], printed, strict=True):
        if "/" in expected[0]:
            assert cells == expected
        else:
            assert [read_number(cell)[0] for cell in cells] == pytest.approx(
                [*map(float, expected)], rel=1e-3
            )
    assert [read_number(cell)[0] for cell in shown[-1]] == pytest.approx(
        list(working.scores), rel=1e-3, abs=0
    )

    steps = [float(step or "nan") for step in seen["steps"]]
    with np.errstate(all="ignore"):
        ratios = np.log(working.factors["good"] / working.factors["bad"]).to_numpy()
        np.testing.assert_allclose(steps, [*ratios, ratios.sum()], atol=1e-7)
