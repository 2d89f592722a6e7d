"""What stays where a reader left it: an explorer's settings, a paragraph, and the search box."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.conftest import HTML, ROOT
from tests.browser.test_frame import NO_SCROLL_ANCHORING
from tests.browser.test_pages import PAGES
from tools.browser import settle

CHAPTER = "chapters/05-smoothing.html"
PHONE = {"width": 390, "height": 844}


def top(locator):
    return locator.bounding_box()["y"]


def scroll_to(locator, y):
    locator.evaluate("(e, y) => scrollBy(0, e.getBoundingClientRect().top - y)", y)


def switch(page):
    with page.expect_event("load"):
        page.locator("[data-switches=language]").click()
    settle(page)


def test_back_keeps_an_explorers_settings_and_a_new_visit_does_not(page, book):
    page.goto(f"{book}/{CHAPTER}")
    settle(page)
    explorer = page.locator("[data-view=smoothing]").last
    slider = explorer.locator("[type=range]").first

    def shown():
        return slider.input_value(), explorer.inner_text()

    opening = shown()
    slider.press("End")
    left = shown()
    assert left != opening
    page.locator("nav a[href='#recap']").click()
    page.locator("#nb-contents").get_by_role("link", name="Bibliography").click()
    page.wait_for_url("**/bibliography.html")
    page.go_back()
    settle(page)
    assert shown() == left
    explorer.get_by_role("button", name="Reset").click()
    assert shown() == opening

    slider.press("End")
    page.locator("#nb-contents").get_by_role("link", name="Bibliography").click()
    page.locator("#nb-contents").get_by_role("link", name="5. Smoothing").click()
    page.wait_for_url(f"**/{CHAPTER}")
    settle(page)
    assert shown() == opening


def test_the_language_switch_keeps_the_paragraph_the_fold_and_the_answer_box(page, book):
    page.set_viewport_size(PHONE)
    page.goto(f"{book}/{CHAPTER}")
    settle(page)
    paragraph = page.locator("#choosing-the-amount-of-smoothing > p").last
    scroll_to(paragraph, 60)
    assert top(page.locator("#choosing-the-amount-of-smoothing")) < -PHONE["height"]
    switch(page)
    assert top(paragraph) == pytest.approx(60, abs=2)
    assert re.search(f"/zh/{CHAPTER}#[a-z-]+$", page.url)

    exercise = page.locator("#exercise-5-1")
    exercise.locator("details:not(.hide) > summary").last.click()
    box = exercise.locator(".nb-answer").first
    box.fill("1/")
    scroll_to(box, 700)
    switch(page)
    assert top(box) == pytest.approx(700, abs=2)
    expect(exercise.locator("details[open]")).to_have_count(1)

    page.goto(f"{book}/zh/{CHAPTER}?spot=recap_999_x#recap")  # as an old link may be
    settle(page)
    expect(page.locator("#recap > h2")).to_be_in_viewport()


def test_both_languages_have_the_blocks_that_the_switch_counts():
    source = (ROOT / "web" / "page" / "spot.js").read_text(encoding="utf-8")
    tags = re.findall(r"(\w+),", re.search(r'BLOCKS = "(.*)"', source)[1].replace("div.math,", ""))
    blocks = rf'<(?:{"|".join(tags)}|details)\b|<div class="math|<section[^>]*>'
    for name in set(PAGES) - {"chapters/appendix/data"}:  # its Chinese tables lack a row
        english, chinese = (
            re.findall(
                blocks, (folder / f"{name}.html").read_text("utf-8").partition("<article")[2]
            )
            for folder in (HTML, HTML / "zh")
        )
        assert english == chinese != [], name


def test_code_scrolls_on_a_phone_also_after_it_was_hidden(page, served):
    page.set_viewport_size(PHONE)
    page.add_init_script("localStorage['nbcore-code-1'] = 'hidden'")
    page.goto(f"{served}/{CHAPTER}")
    settle(page)
    page.get_by_role("switch", name="Code").click()
    code = page.locator(".cell > .cell_input pre.too-wide").first
    drawn_lines = """pre => {
      const { lineHeight, paddingTop } = getComputedStyle(pre);
      return Math.round((pre.clientHeight - 2 * parseFloat(paddingTop)) / parseFloat(lineHeight));
    }"""
    assert code.evaluate(drawn_lines) == len(code.text_content().splitlines())
    code.press("ArrowRight")
    page.wait_for_function("document.activeElement.scrollLeft > 0")
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]


@pytest.mark.parametrize("size", [{"width": 1280, "height": 720}, PHONE], ids=["desktop", "phone"])
def test_search_and_progress_stay_in_sight_beside_a_late_page(page, served, size):
    page.set_viewport_size(size)
    page.goto(f"{served}/chapters/appendix/bibliography.html")
    if size == PHONE:
        page.get_by_role("button", name="Contents").click()
    for part in (".nb-find", ".nb-progress", ".nb-offline", "[aria-current=page]"):
        expect(page.locator(f"#nb-contents {part}")).to_be_in_viewport(ratio=1)


STILL = "div[data-explorer]:not([data-now])"
READ_DOWN = """async to => {
  while (scrollY < Math.min(to, document.documentElement.scrollHeight - innerHeight - 1)) {
    scrollBy(0, 700);
    for (let frames = 0; frames < 3; frames++) await new Promise(requestAnimationFrame);
  }
}"""


@pytest.mark.parametrize("way", ["reading", "jumping"])
def test_blocks_are_laid_out_as_they_near_and_back_finds_the_same_place(page, served, way):
    page.add_init_script(NO_SCROLL_ANCHORING)
    page.set_viewport_size(PHONE)
    page.goto(f"{served}/{CHAPTER}")
    settle(page, far_explorers=False)
    shown = "e => e.checkVisibility({ contentVisibilityAuto: true })"
    assert not page.locator("#recap mjx-math").first.evaluate(shown)
    page.evaluate(READ_DOWN if way == "reading" else "y => scrollTo(0, y)", 12_000)
    settle(page, far_explorers=False)
    assert page.locator("html[data-lazy]").count() == (way == "reading")
    still = page.locator(STILL).evaluate_all("all => all.map(e => e.getBoundingClientRect().top)")
    assert bool(still) == (way == "reading") and all(top > PHONE["height"] for top in still)

    def seen():
        return page.evaluate(
            """() => [...document.querySelectorAll("article h2, pre.too-wide, table.too-wide")]
              .map(e => e.getBoundingClientRect().top).filter(top => top < 0).concat(scrollY)"""
        )

    left = seen()
    page.goto(f"{served}/chapters/appendix/bibliography.html")
    page.go_back()
    settle(page)
    assert page.locator("html[data-lazy]").count() == 0
    assert len(left) > 5 and seen() == pytest.approx(left, abs=2)


@pytest.mark.parametrize("need", ["Tab", "print"])
def test_far_explorers_are_mounted_before_the_keyboard_or_paper_could_miss_them(page, served, need):
    page.set_viewport_size(PHONE)
    page.goto(f"{served}/{CHAPTER}")
    settle(page, far_explorers=False)
    assert page.locator(STILL).count() > 1
    page.keyboard.press("Tab") if need == "Tab" else page.pdf(page_ranges="1")
    assert page.locator(STILL).count() == 0


TOP = "element => element.getBoundingClientRect().top"


@pytest.fixture(params=["anchoring", "as Safari"])
def phone(request, page, served):
    """A chapter that a phone has just opened at its top."""
    if request.param == "as Safari":
        page.add_init_script(NO_SCROLL_ANCHORING)
    page.set_viewport_size(PHONE)
    page.goto(f"{served}/{CHAPTER}")
    settle(page, far_explorers=False)
    return page


def test_a_link_reaches_its_section_before_the_rest_is_laid_out(phone):
    follow = """async link => {
      link.click();
      const waiting = document.querySelectorAll("[data-lazy] section:not([data-laid-out])").length;
      const tops = [];
      do {
        await new Promise(requestAnimationFrame);
        tops.push(document.querySelector(":target").getBoundingClientRect().top);
      } while (document.documentElement.hasAttribute("data-busy"));
      return [waiting, tops];
    }"""
    waiting, tops = phone.locator("article blockquote a[href='#exercises']").evaluate(follow)
    assert waiting > 10 and len(tops) > 3
    assert 0 < tops[0] < 100 and tops == pytest.approx([tops[0]] * len(tops), abs=2)
    assert phone.locator(f"html[data-lazy], {STILL}").count() == 0


def test_turning_the_phone_keeps_the_words_and_the_answer_box(phone):
    def shares_of_the_height(element):
        phone.wait_for_timeout(300)
        shares = [element.evaluate(TOP) / PHONE["height"]]
        for size in ({"width": PHONE["height"], "height": PHONE["width"]}, PHONE):
            phone.set_viewport_size(size)
            phone.wait_for_timeout(300)
            settle(phone, far_explorers=False)
            shares.append(element.evaluate(TOP) / size["height"])
        return shares

    phone.evaluate(READ_DOWN, 6000)
    words = phone.evaluate_handle(
        """() => [...document.querySelectorAll("article section > p")]
          .find(p => p.getBoundingClientRect().top > innerHeight / 3)"""
    )
    words.evaluate("p => scrollBy(0, p.getBoundingClientRect().top - innerHeight / 3 + 5)")
    phone.get_by_role("button", name="Contents").click()
    assert shares_of_the_height(words) == pytest.approx([1 / 3] * 3, abs=0.05)
    phone.keyboard.press("Escape")
    box = phone.locator(".nb-answer").first
    box.tap()
    before, *after = shares_of_the_height(box)
    assert after == pytest.approx([before] * 2, abs=0.01)


def test_back_finds_the_solutions_open(phone, served):
    phone.locator("article blockquote a[href='#exercises']").click()
    settle(phone)
    solutions = phone.locator(".nb-solution")
    for i in range(3):
        solutions.nth(i).locator("summary").click()
    solutions.nth(3).evaluate("fold => fold.scrollIntoView({ block: 'center' })")
    left = solutions.nth(3).evaluate(TOP)
    phone.wait_for_function("history.state?.folds?.length >= 3")
    phone.goto(f"{served}/chapters/appendix/bibliography.html")
    phone.go_back()
    settle(phone)
    assert phone.locator(".nb-solution[open]").count() == 3
    assert solutions.nth(3).evaluate(TOP) == pytest.approx(left, abs=2)


def test_a_fold_that_is_opened_just_before_a_reload_stays_open(phone):
    with phone.expect_navigation(), phone.expect_event("load"):
        phone.locator(".nb-solution").first.evaluate(
            "e => { e.ontoggle = () => setTimeout(() => location.reload()); e.open = true }"
        )
    settle(phone)
    assert phone.locator(".nb-solution[open]").count() == 1


def test_end_reaches_the_end_and_no_notebooks_advice_is_read(page, served):
    page.goto(f"{served}/{CHAPTER}")
    settle(page, far_explorers=False)
    advice = page.get_by_text("Run this cell to check")
    assert advice.count() > 0 and not advice.last.is_visible()
    page.keyboard.press("End")  # with no glide, which a slow processor could drop
    assert page.evaluate("scrollY + innerHeight > document.documentElement.scrollHeight - 2")
    settle(page, far_explorers=False)
    expect(page.locator("footer").last).to_be_in_viewport()
