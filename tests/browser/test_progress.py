"""A reader's answers, ticks, cards and place are kept, and can be moved to another browser."""

import json
import re

import pytest
from playwright.sync_api import expect

from nbcore import practice
from nbcore.practice.wording import OUTCOMES
from tests.browser.conftest import HTML, ROOT
from tests.browser.driving import alone, type_in
from tests.released import record_progress
from tools.book.progress import tasks
from tools.browser import CHROMIUM, QUIET, settle

FROZEN = json.loads((ROOT / "tests/cases/progress-version-1.json").read_text("utf-8"))
RELEASED = ROOT / "tests/released/7169e9b"
SMOOTHING, REVIEW = "chapters/05-smoothing", "chapters/13-review"


def answer(page, label):
    return page.get_by_label(f"Your answer to exercise {label}")


def tick(page, label):
    return page.get_by_label(f"I have done exercise {label}", exact=True)


def expect_done(page, chapter, done):
    meter = page.locator("nav.bd-links a", has_text=f"{int(chapter[9:11])}. ").locator(".nb-meter")
    expect(meter.first).to_have_text(f"{done}/{len(tasks(ROOT / f'{chapter}.ipynb'))}")


def test_work_survives_another_tab_and_a_restart(browser, tmp_path):
    def started():
        launch = browser.browser_type.launch_persistent_context
        return launch(tmp_path, executable_path=CHROMIUM, args=QUIET)

    with started() as context:
        page, other = context.new_page(), context.new_page()
        for tab in (page, other):
            tab.goto(f"{HTML.as_uri()}/{SMOOTHING}.html")
            settle(tab)
        type_in(answer(page, "5.1"), "1/19")
        answer(other, "5.2").fill("(1+")
        tick(other, "5.5").check()
        expect(answer(page, "5.2")).to_have_value("(1+")
        expect_done(page, SMOOTHING, 2)
        page.close()
        other.locator("#exercise-5-4").get_by_label("A. ").check()
        other.locator("#exercise-5-4").evaluate("e => e.scrollIntoView({behavior: 'instant'})")
        other.wait_for_function("Object.values(localStorage).join().includes('#exercise-5-4')")

    with started() as context:
        page = context.new_page()
        page.goto(f"{HTML.as_uri()}/index.html")
        expect_done(page, SMOOTHING, 2)
        page.get_by_role("link", name="Continue reading: 5. Smoothing").click()
        expect(page.locator("#exercise-5-4").get_by_label("A. ")).to_be_checked()
        expect(page.locator("#exercise-5-4 h3")).to_be_in_viewport()
        expect(page.locator("#exercise-5-1 .nb-verdict")).to_have_text(OUTCOMES["right"])
        expect(answer(page, "5.2")).to_have_value("(1+")
        expect(page.locator("#exercise-5-2 .nb-verdict")).to_be_empty()
        expect(page.locator(".nb-done")).to_have_count(len(tasks(ROOT / f"{SMOOTHING}.ipynb")))


def test_export_clear_and_import(page, served, tmp_path):
    page.goto(f"{served}/{SMOOTHING}.html")
    settle(page)
    panel = page.locator(".nb-progress")

    def give(text):
        file = {"name": "given.json", "mimeType": "application/json", "buffer": text.encode()}
        panel.locator("[type=file]").set_input_files(file)

    type_in(answer(page, "5.2"), "2")
    page.locator("a[rel=next]").click()
    expect_done(page, SMOOTHING, 1)
    page.go_back()
    expect(page.locator("#exercise-5-2 .nb-verdict")).to_have_text(OUTCOMES["right"])
    page.clock.set_fixed_time("2100-01-01")  # later than the frozen file
    answer(page, "5.1").fill("<b>0.5")
    panel.get_by_text("Your progress", exact=True).click()
    with page.expect_download() as download:
        panel.get_by_role("button", name="Export").click()
    exported = download.value.path().read_text("utf-8")

    for agree, left in [(False, "2"), (True, "")]:
        page.once("dialog", lambda asked, agree=agree: asked.accept() if agree else asked.dismiss())
        panel.get_by_role("button", name="Clear").click()
        expect(answer(page, "5.2")).to_have_value(left)
    for text, told in [(exported[:-9], "is damaged"), ('{"version": 2}', "newer edition")]:
        give(text)
        expect(panel).to_contain_text(told)
        expect_done(page, SMOOTHING, 0)

    give(json.dumps(FROZEN["file"]))
    expect(answer(page, "5.1")).to_have_value("1/19")
    give(exported)
    expect(answer(page, "5.1")).to_have_value("<b>0.5")
    expect(page.locator("#exercise-5-1 .nb-remarks")).to_contain_text("1/19")
    expect(page.locator("#exercise-5-4").get_by_label("B. ")).to_be_checked()
    expect(panel).to_contain_text("Exercises done: 2 of")

    # The box of a problem in parts checks only one part.
    section = page.locator("section[data-parts]:has(.nb-answer)").first
    label = re.search(r"\d+\.\d+", section.locator("h3").inner_text())[0]
    type_in(answer(page, label), repr(practice.ask(label)._data["answer"]))
    expect(section.locator(".nb-verdict")).to_have_text(OUTCOMES["right"])
    expect(tick(page, label)).not_to_be_checked()


@pytest.mark.parametrize("way", ["storage", "export"])
def test_the_progress_of_a_release_is_shown_as_it_was(page, served, way):
    recorded = json.loads((RELEASED / "progress.json").read_text("utf-8"))
    page.goto(f"{served}/index.html")
    if way == "storage":
        page.evaluate("items => { Object.assign(localStorage, items) }", recorded["storage"])
    else:
        page.locator(".nb-progress [type=file]").set_input_files(RELEASED / "progress-export.json")
        expect(page.locator(".nb-progress")).to_contain_text("is merged")
    assert record_progress.shown(page, served) == recorded["shown"]


def test_an_import_in_an_open_chapter_keeps_the_imported_place(page, served):
    export = RELEASED / "progress-export.json"
    place = json.loads(export.read_text("utf-8"))["entries"]["place"]["value"]
    page.goto(f"{served}/chapters/03-risk.html")
    page.wait_for_function("Object.keys(localStorage).some(key => key.endsWith(' place'))")
    page.locator(".nb-progress [type=file]").set_input_files(export)
    expect(page.locator(".nb-progress")).to_contain_text("is merged")
    page.evaluate("dispatchEvent(new Event('scroll'))")
    page.wait_for_timeout(600)
    page.goto(f"{served}/index.html")
    expect(page.locator(".nb-continue a")).to_have_attribute("href", place)


FILL = """for (let size = 2 ** 23, n = 0; size >= 1; )
  try { localStorage.setItem(n++, "x".repeat(size)); } catch { size /= 2; }"""
BLOCK = """Object.defineProperty(window, "localStorage", {
  get() { throw new DOMException("Access is denied.", "SecurityError"); } })"""


@pytest.mark.parametrize(("script", "told"), [(FILL, "is full"), (BLOCK, "blocks storage")])
def test_an_answer_that_cannot_be_stored_is_still_marked(page, tmp_path, script, told):
    page.add_init_script(script)
    box = alone(page, tmp_path, practice.ask("5.1"))
    type_in(answer(page, "5.1"), "1/19")
    expect(box.get_by_role("status")).to_have_text(OUTCOMES["right"])
    expect(box.get_by_role("alert")).to_contain_text(told)


def test_cards_and_a_mock_interview(page, served):
    page.clock.install()
    page.goto(f"{served}/{REVIEW}.html")
    cards, stage = page.locator(".nb-card"), page.locator(".nb-interview")
    order = cards.evaluate_all("cards => cards.map(card => card.id)")
    assert [name.replace("-", "/", 1) for name in order] == tasks(ROOT / f"{REVIEW}.ipynb")
    assert len(set(order)) == len(order)
    assert set(FROZEN["cards"]) <= {name.removeprefix("card-") for name in order}

    know = page.get_by_role("button", name="I know this")
    know.evaluate_all("buttons => buttons.slice(2).forEach(button => button.click())")
    page.get_by_label("Hide the cards that I know").check()
    expect(page.locator(".nb-card:visible")).to_have_count(2)
    page.get_by_role("button", name="Start the interview").click()
    expect(stage).to_contain_text("Question 1 of 2")
    asked = [stage.locator(".nb-card").get_attribute("id")]
    page.clock.fast_forward(61_000)
    expect(stage.get_by_role("status")).to_contain_text("The time is over")
    stage.get_by_text("Answer", exact=True).click()
    stage.get_by_role("button", name="I know this").dblclick()
    expect(stage.get_by_role("button", name="I know this")).to_be_hidden()

    expect(stage).to_contain_text("Question 2 of 2")
    asked.append(stage.locator(".nb-card").get_attribute("id"))
    stage.get_by_text("Answer", exact=True).click()
    expect(stage.get_by_role("status")).to_contain_text("Compare")
    stopped = stage.get_by_role("timer").inner_text()
    page.clock.fast_forward(61_000)
    expect(stage.get_by_role("timer")).to_have_text(stopped)
    stage.get_by_role("button", name="Not yet").click()
    expect(stage).to_contain_text("You knew 1 of 2, and 0 of those within the time.")
    assert sorted(asked) == sorted(order[:2])

    page.get_by_role("button", name="Start the interview").click()
    page.get_by_role("button", name="End the interview").click()
    assert cards.evaluate_all("cards => cards.map(card => card.id)") == order
    page.reload()
    expect_done(page, REVIEW, len(order) - 1)
    expect(page.locator(f"#{asked[1]} [aria-pressed=true]")).to_have_text("Not yet")
