"""What every explorer must do, on a page with no kernel."""

import functools
import json
import math
import random
import re

import pytest
from playwright.sync_api import expect

from nbcore import explorers
from nbcore.explorers.view import STYLE
from tests.browser.conftest import HTML
from tests.browser.driving import (
    LOOK,
    alone,
    assert_results,
    assert_seen,
    controls_of,
    html_of,
    open_page,
)
from tests.browser.gallery import AWKWARD, GALLERY, MARKUP, USUAL
from tools.refresh import notebooks

MESSAGES = [
    "",
    "Free FREE ｆｒｅｅ money, don’t wait!",
    "免费领取 明天 CAFÉ constructor __proto__ toString 𠀀𠀁",
    "the new free for your and of to you a in is with on get now re money best from 2002 win win",
]

INPUTS = "input:not([aria-label]), [type=range], select, textarea"

#: Press each button, and then make each move: put the nth input at a share of its range, as the
#: browser would for a user. It gives what was shown at first and after each step.
TOUR = f"""(root, moves) => {{
  const look = {LOOK}, seen = [look(root)];
  for (const button of root.querySelectorAll("button:not(.nb-enlarge)")) {{
    button.click();
    seen.push(look(root));
  }}
  for (const [n, share, text] of moves) {{
    const input = root.querySelectorAll("{INPUTS}")[n];
    if (input.type === "range") input.value = +input.min + share * (input.max - input.min);
    else if (input.type === "checkbox") input.checked = share > 0.5;
    else if ("number" in input.dataset) input.value = share ? (share * 40) ** 2 : "";
    else if (input.options) input.selectedIndex = Math.round(share * (input.length - 1));
    else input.value = text;
    for (const name of ["input", "change"]) input.dispatchEvent(new Event(name));
    seen.push(look(root));
  }}
  return JSON.stringify(seen);
}}"""

CENTRE = """handle => {
  handle.scrollIntoView({ block: "center" });
  const box = handle.getBoundingClientRect();
  return [box.x + box.width / 2, box.y + box.height / 2];
}"""


def test_the_gallery_has_every_explorer():
    # One is the base class, and the other needs a kernel.
    names = set(explorers.__all__) - {"Explorer", "UploadExplorer"}
    assert {getattr(explorers, name).view for name in names} == {*USUAL} == {*AWKWARD}


@pytest.mark.parametrize("name", GALLERY)
def test_numbers_are_pythons(page, tmp_path, name):
    widget, rng = GALLERY[name](), random.Random(name)
    page.set_viewport_size({"width": 390, "height": 800})
    explorer = alone(page, tmp_path, widget)
    opening, n = controls_of(explorer), explorer.locator(INPUTS).count()
    moves = [(i, end) for end in (0, 1) for i in range(n)]
    moves += [(rng.randrange(n), rng.choice([0, 1, rng.random()])) for _ in range(40)]
    tour = json.loads(explorer.evaluate(TOUR, [[*move, rng.choice(MESSAGES)] for move in moves]))
    assert len({seen["controls"] for seen in tour[-len(moves) :]}) > min(n, 5)

    # A later handle lies on top, so take them from the last, and send them to different corners.
    for handle in explorer.locator(".nb-knob").all()[::-1]:
        for corner in rng.sample([(0, 0), (389, 0), (0, 799), (389, 799), (200, 400)], 2):
            page.mouse.move(*handle.evaluate(CENTRE))
            page.mouse.down()
            page.mouse.move(*corner)
            page.mouse.up()
            tour.append(explorer.evaluate(LOOK))

    explorer.get_by_role("button", name="Reset").click()
    assert controls_of(explorer) == opening

    @functools.cache
    def results(controls):
        widget.set_state(json.loads(controls))
        return widget.results().to_dict()

    for seen in tour:
        assert_seen(seen, results(seen["controls"]), rel=2e-5)
        assert seen["fits"], seen["controls"]


def test_the_comparison_notices_a_wrong_number(page, tmp_path):
    widget = explorers.BaseRateExplorer()
    explorer, right = alone(page, tmp_path, widget), widget.results().to_dict()
    for wrong in ({"accuracy": 0.9901}, {"accuracy": math.nan}, {"another": 1}):
        with pytest.raises(AssertionError):
            assert_results(explorer, right | wrong)
    explorer.locator("[data-result=accuracy]").evaluate("e => e.textContent = '98.9%'")
    with pytest.raises(AssertionError):
        assert_results(explorer, right)


@pytest.mark.parametrize("name", USUAL)
def test_keyboard_and_touch_move_one_display_only(page, tmp_path, name):
    widget = USUAL[name]()
    both = alone(page, tmp_path, widget, widget)
    explorer, untouched = both.first, both.last.inner_html()
    finger = page.context.new_cdp_session(page)
    opening, reset = controls_of(explorer), explorer.locator(".nb-reset")
    for slider in explorer.locator("[type=range], [role=slider]").all():
        label = slider.get_attribute("aria-label")
        assert label
        reset.press("Enter")
        assert controls_of(explorer) == opening
        slider.press("ArrowRight")
        moved, box = controls_of(explorer), slider.bounding_box()
        assert moved != opening, label

        x, y = box["x"] + box["width"] * 0.5, box["y"] + box["height"] / 2
        # The key has made room on the left. A handle that snaps must pass half way to its stop.
        for kind, points in [("Start", [x]), ("Move", [x - 40]), ("Move", [x - 120]), ("End", [])]:
            touches = [{"x": left, "y": y} for left in points]
            finger.send(
                "Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": touches}
            )
        page.wait_for_timeout(50)
        assert controls_of(explorer) != moved, label
    assert both.last.inner_html() == untouched


def test_users_text_stays_text(page, browser, tmp_path):
    body = "".join(html_of(make()) for make in AWKWARD.values())
    texts = open_page(page, tmp_path, body).all_text_contents()
    assert [name for name, text in zip(AWKWARD, texts, strict=True) if MARKUP[0] not in text] == []
    assert page.locator("img, em, body script").count() == 0

    with browser.new_context(java_script_enabled=False) as context:
        still = context.new_page()
        still.goto(page.url)
        assert still.locator("img, em, body script").count() == 0
        expect(still.locator("[data-explorer]:has(table td:visible)")).to_have_count(len(AWKWARD))


@pytest.mark.parametrize("name", [path.stem for path in notebooks()])
def test_explorers_add_at_most_300_kb_to_a_page(name):
    page = (HTML / "chapters" / f"{name}.html").read_text(encoding="utf-8")
    outputs = re.findall("data-state='[^']*'.*?</div>", page, re.DOTALL)
    loaded = re.findall(r'src="../_static/((?:book|views/\w+)\.js)', page)
    shown = set(re.findall(r'data-explorer="(\w+)"', page)) - {"question"}
    assert outputs and set(loaded) == {"book.js", *(f"views/{view}.js" for view in shown)}
    scripts = [(HTML / "_static" / script).read_text(encoding="utf-8") for script in loaded]
    assert len("".join([*scripts, STYLE, *outputs]).encode()) <= 300_000
