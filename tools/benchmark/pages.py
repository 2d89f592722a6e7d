"""What it costs a phone to open a page."""

import statistics
from collections.abc import Iterator
from pathlib import Path

from playwright.sync_api import Browser

from tools.browser import chromium, serving
from tools.pack import HTML

SLOWDOWN, RUNS = 4, 9
#: The front page, the chapters with the most formulas, figures and data, and the worked example.
PAGES = (
    "index", "chapters/04-maximum-likelihood", "chapters/06-watermelon",
    "chapters/11-beyond-independence", "chapters/13-review",
)  # fmt: skip

WATCH = """window.tasks = [];
new PerformanceObserver(list => tasks.push(...list.getEntries())).observe({ type: "longtask" });"""

# A page has settled when its explorers and fonts are drawn, and its last long task has ended.
MEASURE = """async () => {
  const wait = ms => new Promise(done => setTimeout(done, ms));
  while (document.documentElement.hasAttribute("data-busy")) await wait(10);
  await document.fonts.ready;
  for (let frames = 0; frames < 2; frames++) await new Promise(requestAnimationFrame);
  const drawn = performance.now();
  await wait(1500);
  const files = ["navigation", "resource"].flatMap(type => performance.getEntriesByType(type));
  return [
    files.reduce((sum, file) => sum + file.encodedBodySize, 0) / 1000,
    Math.max(drawn, ...tasks.map(task => task.startTime + task.duration)),
    Math.max(50, ...tasks.map(task => task.duration)),
  ];
}"""


def visit(browser: Browser, address: str) -> list[float]:
    """With an empty cache: the kB loaded, the ms to settle, and the ms of the longest freeze."""
    with browser.new_context(
        viewport={"width": 375, "height": 667}, device_scale_factor=2, is_mobile=True
    ) as context:
        page = context.new_page()
        page.add_init_script(WATCH)
        tools = context.new_cdp_session(page)
        tools.send("Emulation.setCPUThrottlingRate", {"rate": SLOWDOWN})
        page.goto(address, timeout=120_000)
        return list(page.evaluate(MEASURE))


def report() -> Iterator[str]:
    if not HTML.exists():
        raise SystemExit("Build the book first, with: make book")
    with serving(HTML) as book, chromium() as browser:
        yield "| Page | kB | To settle, ms | Longest freeze, ms |\n|---|---|---|---|"
        for name in PAGES:
            runs = [visit(browser, f"{book}/{name}.html") for _ in range(RUNS)]
            cells = (f"{statistics.median(each):,.0f}" for each in zip(*runs))
            yield f"| {Path(name).name} | {' | '.join(cells)} |"
