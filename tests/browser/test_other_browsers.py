"""A smoke test of the calculator and one explorer in Firefox and in WebKitGTK, Safari's engine."""

import json

import pytest

from tests.browser.conftest import HTML, ROOT, missing
from tools.other_browsers import FIREFOX, WEBKIT, eventually, firefox, webkit

FROZEN = json.loads((ROOT / "tests/cases/calculator-version-1.json").read_text("utf-8"))
BROWSERS = {
    "firefox": (firefox, FIREFOX, "firefox-esr"),
    "webkit": (webkit, WEBKIT, "webkit2gtk-driver, xvfb and xauth"),
}
ENTER, END = "\ue007", "\ue010"


def posterior(tab, name):
    selector = json.dumps(f'[data-result="P({name} | x)"]')
    return tab.evaluate(f"Number(document.querySelector({selector}).dataset.value)")


@pytest.mark.parametrize("name", BROWSERS)
def test_the_calculator_and_an_explorer_work(name, served, tmp_path):
    launch, installed, packages = BROWSERS[name]
    if not installed:
        missing(f"This did not run in {name}, which needs Debian's {packages}.")
    with launch(tmp_path) as tab:
        tab.goto(f"{served}/calculator.html")
        assert posterior(tab, "no") == pytest.approx(486 / 611)
        tab.click("[data-part=clear]")  # a new table has λ = 1
        tab.type("[data-part=text]", ENTER.join(["a y", "p u", "p u", "q u", "p v", "p ?"]))
        assert posterior(tab, "u") == pytest.approx(9 / 14)
        eventually(lambda: tab.evaluate("localStorage['nbcore-calculator']?.includes('p ?')"))
        tab.goto(f"{served}/calculator.html?again")
        assert posterior(tab, "u") == pytest.approx(9 / 14)

        tab.goto(f"{HTML.as_uri()}/calculator.html{FROZEN['fragment']}")
        tab.type("[data-part=checker] input", "2/3")
        tab.click("[data-part=checker] [type=submit]")
        assert tab.evaluate("document.querySelectorAll('[aria-invalid=false]').length") == 1
        tab.click(".nb-section [data-part=show]")
        assert posterior(tab, "是") == pytest.approx(441 / 991)

        tab.goto(f"{HTML.as_uri()}/chapters/06-watermelon.html")
        eventually(lambda: tab.evaluate("!('busy' in document.documentElement.dataset)"))
        tab.evaluate("document.querySelector('[data-explorer=classifier]').scrollIntoView()")
        eventually(lambda: tab.evaluate("!!document.querySelector('[data-view=classifier]')"))
        assert tab.evaluate("document.querySelector('[data-failed]')") is None
        assert posterior(tab, "good") != pytest.approx(0.5, abs=0.1)
        # As λ grows, every table becomes uniform.
        tab.type("[data-view=classifier] input[type=range]", END)
        assert posterior(tab, "good") == pytest.approx(0.5, abs=0.01)

        # From a disk, an answer is kept. Whether other pages see it is as docs/pages.md says.
        for address, shared in [(HTML.as_uri(), name != "firefox"), (served, True)]:
            for visit in ("first", "second"):
                tab.goto(f"{address}/chapters/05-smoothing.html?{visit}")
                eventually(lambda: tab.evaluate("!('busy' in document.documentElement.dataset)"))
                if visit == "first":
                    tab.type("#exercise-5-1 .nb-answer", f"1/19{ENTER}")
                assert tab.evaluate("document.querySelector('#exercise-5-1 [data-correct=true]')")
            tab.goto(f"{address}/index.html")
            meter = "document.querySelector('nav [href*=smoothing] .nb-meter').textContent"
            assert tab.evaluate(meter).startswith("1/" if shared else "0/")
