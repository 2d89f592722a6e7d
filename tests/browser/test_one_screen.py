"""On a phone, a control and a number that it changes can be seen together."""

import pytest

from tests.browser.test_pages import open_gallery

#: What a browser's own bars leave of a 390 × 844 phone.
SCREEN = {"width": 390, "height": 664}

#: Move each control. Scroll to each result that changes, and look for the control and for it.
APART = """() => [...document.querySelectorAll("[data-view]")].flatMap(root => {
  const drawn = selector => [...root.querySelectorAll(selector)]
    .filter(each => each.checkVisibility());
  const inSight = each => {
    const { x, y, width, height } = each.getBoundingClientRect();
    return each.contains(document.elementFromPoint(x + width / 2, y + height / 2));
  };
  return drawn("[type=range], select").filter(control => {
    root.querySelector(".nb-reset").click();
    const before = new Map(drawn("[data-result]").map(e => [e.dataset.result, e.textContent]));
    const { min, max, value, selectedIndex, length } = control;
    if (length) control.selectedIndex = (selectedIndex + 1) % length;
    else control.value = +min + (max - min) * (value - min > (max - min) / 2 ? 0.2 : 0.8);
    for (const type of ["input", "change"]) control.dispatchEvent(new Event(type));
    const changed = drawn("[data-result]")
      .filter(e => before.get(e.dataset.result) !== e.textContent);
    return changed.length > 0 && !changed.some(result => ["end", "start"].some(block => {
      result.scrollIntoView({ block });
      return inSight(control) && inSight(result);
    }));
  }).map(control => `${root.dataset.view}: ${control.ariaLabel ?? control.labels[0].textContent}`);
})"""


@pytest.mark.parametrize("edition", ["", "zh/"])
def test_a_control_and_its_number_are_on_one_screen(page, served, edition):
    page.set_viewport_size(SCREEN)
    open_gallery(page, served, edition)
    assert page.evaluate(APART) == []
    page.add_style_tag(content=".nb-pinned { position: static !important; }")
    assert any(control.startswith("risk:") for control in page.evaluate(APART))
