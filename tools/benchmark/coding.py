"""How long a reader waits for the result of a coding exercise."""

import re
import statistics
from collections.abc import Iterator

import nbformat
from playwright.sync_api import Browser, Page

from tools.browser import chromium, serving, settle
from tools.pack import HTML
from tools.refresh import notebooks

VISITS, RUNS = 3, 9
STEPS = {
    "First touch to first result": "5,000",
    "A later run": "100",
    "First `import numpy`": "",
    "The run after Stop": "",
}

# The page keeps the time itself, up to the frame that shows the verdict.
RUN = """box => new Promise(resolve => {
  const began = window.touched ?? performance.now();
  window.touched = undefined;
  box.querySelector(".nb-main").click();
  const end = () => resolve(performance.now() - began);
  new MutationObserver(() => {
    if (box.querySelector(".nb-verdict")) requestAnimationFrame(end);
  }).observe(box, { childList: true, subtree: true });
})"""


def first_solution() -> str:
    text = "\n".join(cell.source for cell in nbformat.read(notebooks()[0], 4).cells)
    return re.findall("```python\n(def my_normalize.*?)```", text, re.S)[0]


def write(page: Page, code: str) -> None:
    page.locator("[data-coding] [role=textbox]").focus()
    page.locator(".cm-focused").wait_for()
    page.keyboard.press("Control+a")
    page.keyboard.insert_text(code)


def visit(browser: Browser, book: str) -> list[float]:
    """With an empty cache. The solution is pasted at once, so no typing hides the wait."""
    with browser.new_context() as context:
        page, solution = context.new_page(), first_solution()
        page.goto(f"{book}/chapters/{notebooks()[0].stem}.html")
        settle(page)
        box = page.locator("[data-coding]")

        def run(code: str) -> float:
            write(page, code)
            time = float(box.evaluate(RUN))
            assert box.locator("[data-correct=true]").count() == 1
            return time

        page.evaluate("window.touched = performance.now()")
        times = [run(solution), statistics.median(run(solution) for _ in range(RUNS))]
        times.append(run(f"import numpy\n{solution}"))
        write(page, "while True: pass")
        for name in ("Run", "Stop"):
            box.get_by_role("button", name=name).click()
        return [*times, run(solution)]


def report() -> Iterator[str]:
    if not HTML.exists():
        raise SystemExit("Build the book first, with: make book")
    with serving(HTML) as served, chromium() as browser:
        yield "| Wait | From a server, ms | From `file://`, ms | Target, ms |\n|---|---|---|---|"
        columns = [
            [
                statistics.median(each)
                for each in zip(*(visit(browser, book) for _ in range(VISITS)))
            ]
            for book in (served, HTML.as_uri())
        ]
        for (step, target), server, disk in zip(STEPS.items(), *columns):
            yield f"| {step} | {server:,.0f} | {disk:,.0f} | {target} |"
