"""Every page of the built book, as a reader's browser sees it."""

import functools
import re
from urllib.parse import unquote

import numpy as np
import pytest
import yaml
from numpy.testing import assert_allclose
from playwright.sync_api import expect

from tests.browser.conftest import HTML, ROOT, missing
from tests.browser.driving import LOOK, html_of
from tests.browser.gallery import USUAL
from tools.browser import settle
from tools.bundles import VIEWS

TOC = yaml.safe_load((ROOT / "_toc.yml").read_text(encoding="utf-8"))
PAGES = [TOC["root"], *(entry["file"] for part in TOC["parts"] for entry in part["chapters"])]
OTHER_PAGES = ["search", "genindex", "source/classifier"]
#: axe is slow, so it sees one page of each kind.
KINDS = [
    "index",
    "calculator",
    "chapters/06-watermelon",
    "chapters/13-review",
    "chapters/appendix/library",
    *OTHER_PAGES,
]
PHONE, DESKTOP = {"width": 375, "height": 667}, {"width": 1280, "height": 667}
A4_TEXT_WIDTH = 657  # pixels, between the margins that print.css sets
#: Before any scrolling.
MOST_BYTES = 1_500_000

#: The picture of a chapter's question, nine tenths of which must be on a phone's first screen.
OPENING = ".tag_opening :is(img:visible, [data-explorer])"

PROSE = """article => {
  const copy = article.cloneNode(true);
  copy.querySelectorAll("pre, code, .sig, mjx-container, .cell_output").forEach(e => e.remove());
  return copy.textContent;
}"""

#: A formula is shrunk to fit a phone. One that gets this small needs breaking into lines.
TINY_FORMULAS = """() => [...document.querySelectorAll("div.math mjx-math")]
  .filter(formula => parseFloat(getComputedStyle(formula).fontSize) < 12)
  .map(formula => formula.parentElement.textContent)"""

#: Code, tables and formulas that run past their box, unless the page says to scroll.
CLIPPED = """() => [...document.querySelectorAll(
    "article :is(pre, div:has(> table), div.math):not(.nb-table)")]
  .filter(box => box.scrollWidth > box.clientWidth + 1)
  .filter(box => !getComputedStyle(box, "::before").content.includes("→"))
  .map(box => box.textContent.slice(0, 80))"""


#: Pictures that do not load, or whose description is too short to help.
POOR_IMAGES = """async () => {
  const images = [...document.querySelectorAll("article img")].filter(image => image.offsetParent);
  const words = text => text.match(/\\p{sc=Han}{2}|\\S+?(?=\\s|\\p{sc=Han}|$)/gu) ?? [];
  images.forEach(image => (image.loading = "eager"));
  await Promise.allSettled(images.map(image => image.decode()));
  return images
    .filter(image => !image.naturalWidth || words(image.alt).length <= 5)
    .map(image => image.src);
}"""

LOADED = """() => ["navigation", "resource"]
  .flatMap(type => performance.getEntriesByType(type))
  .map(file => [file.name, file.encodedBodySize])"""

#: What an explorer shows as it opens, and after each preset.
PRESETS = f"""root => {{
  const look = {LOOK}, buttons = root.querySelectorAll(".nb-presets button:not(.nb-enlarge)");
  return [look(root), ...[...buttons].map(button => (button.click(), look(root)))];
}}"""

AXE = ROOT / "node_modules" / "axe-core" / "axe.min.js"

#: Preloading would fetch the styles again, which file:// forbids. The rule "region" visits every
#: element, and never finds more than a moderate fault.
AUDIT = """async () => (
    await axe.run(document, {
      resultTypes: ["violations"], preload: false, rules: { region: { enabled: false } },
    })
  ).violations
  .filter(fault => ["serious", "critical"].includes(fault.impact))
  .flatMap(fault => fault.nodes.map(node => `${fault.id}: ${node.html.slice(0, 120)}`))"""


def open_folds(page):
    settle(page)
    page.evaluate("scrollTo(0, 1e6)")  # a jump lays out the whole page
    page.evaluate("() => document.querySelectorAll('details').forEach(e => e.open = true)")
    settle(page)


def untypeset(page):
    """Formulas that were not typeset, and markup left in the prose."""
    broken = ".math:not(:has(mjx-math + mjx-assistive-mml math)), mjx-merror"
    prose = page.locator("article.bd-article").evaluate(PROSE)
    return page.locator(broken).all_text_contents() + re.findall(r"(?:\$|\\\w|\*\*).{0,30}", prose)


def assert_nothing_is_cut_off(page, width):
    assert page.evaluate("document.documentElement.scrollWidth") <= width
    assert page.evaluate(CLIPPED) == page.evaluate(TINY_FORMULAS) == [], width


def audit(page):
    if not AXE.exists():
        missing("axe-core is not installed. With npm on PATH, run: make lint")
    page.add_script_tag(path=AXE)
    return page.evaluate(AUDIT)


def markup(name):
    """Each tag with each of its classes and attributes, and whether it is empty, as in a link."""
    text = (HTML / f"{name}.html").read_text(encoding="utf-8")
    text = re.sub("<mjx-container.*?</mjx-container>|data-state='.*?'", "", text, flags=re.S)
    found = set()
    for tag, inside, end in re.findall(r"<(\w+)([^>]*)>(\s*</)?", text):
        classes = "".join(re.findall(' class="([^"]*)"', inside)).split()
        names = re.findall(r' ([\w-]+=)"', inside)
        found |= {(tag, each, bool(end)) for each in ["", *classes, *names]}
    return found


@functools.cache
def audited():
    """One page of each kind, and any other page with markup that those lack."""
    names, seen = set(), set()
    for name in [*KINDS, *PAGES]:
        if (found := markup(name)) - seen or name in KINDS:
            names.add(name)
            seen |= found
    return names


def use_a_dark_phone(page):
    page.emulate_media(media="screen", color_scheme="dark")
    page.set_viewport_size(PHONE)
    expect(page.locator("html")).to_have_attribute("data-theme", "dark")
    settle(page)


def assert_explorers_agree_with_python(page, name):
    """Each opens with the numbers of its still table, and can draw each of its presets."""
    text = (HTML / f"{name}.html").read_text(encoding="utf-8")
    for view, still in re.findall(r'data-explorer="(\w+)" data-state=\'.*?\'>(.*?)</div>', text):
        if view not in USUAL:
            continue
        tour = page.locator(f"[data-explorer={view}] [data-view]").evaluate(PRESETS)
        assert [seen["leaks"] for seen in tour if seen["leaks"]] == [], view
        # These two have a working as their still. test_jupyterlab.py compares their numbers.
        if view in ("smoothing", "classifier"):
            continue
        shown = {result: float(value or "nan") for result, value, _ in tour[0]["results"]}
        stored = [
            float(cell.replace(",", "").replace("undefined", "nan"))
            for cell in re.findall("<td>(.*?)</td>", still)
        ]
        assert stored, view
        assert_allclose(np.sort([*shown.values()]), np.sort(stored), 1e-3, 1e-9, err_msg=view)


# Loading a page is the slow step, so one load serves every check. test_chinese.py opens the same
# pages from file://.
@pytest.mark.parametrize("name", [*PAGES, *OTHER_PAGES])
def test_page_is_whole_fits_and_is_accessible(page, served, name):
    page.set_viewport_size(PHONE)
    page.goto(f"{served}/{name}.html")
    settle(page)
    if re.match(r"chapters/\d", name):
        expect(page.locator(OPENING).first).to_be_in_viewport(ratio=0.9, timeout=1000)

    page.set_viewport_size(DESKTOP)
    settle(page)
    loaded = dict(page.evaluate(LOADED))
    assert 50_000 < sum(loaded.values()) < MOST_BYTES
    assert [file for file in loaded if "-dark" in file] == []
    assert any("search" in file.rpartition("/")[2] for file in loaded) == (name == "search")
    assert page.locator("mjx-math").count() or not any("MathJax" in file for file in loaded)
    if name in PAGES:
        assert untypeset(page) == []
    assert page.evaluate(POOR_IMAGES) == []
    assert page.locator("[data-explorer]:not(:has(.nb-explorer))").count() == 0

    open_folds(page)
    assert_nothing_is_cut_off(page, DESKTOP["width"])
    if name in audited():
        assert audit(page) == []

    page.emulate_media(media="print")
    page.set_viewport_size({"width": A4_TEXT_WIDTH, "height": 700})
    settle(page)
    assert_nothing_is_cut_off(page, A4_TEXT_WIDTH)

    use_a_dark_phone(page)
    assert page.evaluate(POOR_IMAGES) == []
    assert_nothing_is_cut_off(page, PHONE["width"])
    if name in audited():
        assert audit(page) == []
    assert_explorers_agree_with_python(page, name)


def open_gallery(page, served, edition=""):
    """Every explorer, in the frame of a page of the book."""
    gallery = "".join(html_of(make()) for make in USUAL.values())
    gallery += "".join(f'<script defer src="_static/{name}"></script>' for name in VIEWS.values())
    frame = (HTML / edition / "genindex.html").read_text(encoding="utf-8")
    body = re.sub("(<article[^>]*>).*(?=</article>)", lambda m: m[1] + gallery, frame, flags=re.S)
    page.route("**/gallery.html", lambda route: route.fulfill(body=body, content_type="text/html"))
    page.goto(f"{served}/{edition}gallery.html")
    open_folds(page)
    expect(page.locator("[data-view]")).to_have_count(len(USUAL))


def test_every_explorer_is_accessible_in_both_themes(page, served):
    page.set_viewport_size(DESKTOP)
    open_gallery(page, served)
    assert audit(page) == []
    use_a_dark_phone(page)
    assert audit(page) == []


def test_print_shows_the_folded_answers(page, served):
    page.goto(f"{served}/chapters/05-smoothing.html")
    article = page.locator("article.bd-article")
    assert "Answer:" not in article.inner_text()
    page.emulate_media(media="print")
    assert "Answer:" in article.inner_text()


def test_the_checks_notice_faults(watched, served):
    page, faults = watched
    page.goto(f"{served}/chapters/05-smoothing.html")
    settle(page)
    added = '<p>$a$</p><p class="math">a</p>'
    page.locator("article").evaluate("(e, html) => e.insertAdjacentHTML('beforeend', html)", added)
    assert len(untypeset(page)) == 2
    page.locator("article pre:visible").first.evaluate("e => e.style = 'white-space:pre;width:5em'")
    assert len(page.evaluate(CLIPPED)) == 1
    page.locator("article img:visible").first.evaluate("image => image.removeAttribute('alt')")
    assert len(page.evaluate(POOR_IMAGES)) == 1
    assert [fault for fault in audit(page) if fault.startswith("image-alt")]
    with page.expect_event("pageerror"):
        page.evaluate("() => { setTimeout(() => { throw new Error('planted'); }); }")
    # Only 127.0.0.1 counts as inside, so the test's own server by another name plays the outsider.
    page.evaluate("url => fetch(url).catch(() => {})", served.replace("127.0.0.1", "localhost"))
    assert [fault.split(":")[0] for fault in faults] == ["script error", "outside request"]


def test_reference_shows_docstrings_and_their_examples(page, served):
    page.goto(f"{served}/chapters/appendix/library.html")
    for name in ("NaiveBayes.predict", "NaiveBayes.explain", "Bernoulli.table", "TAN.fit"):
        expect(page.locator(f"[id='nbcore.{name}'] + dd")).not_to_be_empty()
    expect(page.locator("[id='nbcore.NaiveBayes'] + dd")).to_contain_text("families_ (dict)")
    expect(page.locator("[id='nbcore.AODE'] + dd")).to_contain_text(">>> model.predict_proba")

    page.locator("[id='nbcore.NaiveBayes.predict']").get_by_role("link", name="source").click()
    expect(page.locator(":target")).to_contain_text("def predict(")
    expect(page.locator(":target")).to_be_in_viewport()
    page.get_by_role("link", name="nbcore.families.categorical").click()
    expect(page.locator("article")).to_contain_text("class Categorical(")


@pytest.mark.parametrize("edition", ["", "zh/"])
@pytest.mark.parametrize("width", [390, 1280])
def test_the_summary_prints_on_one_sheet(page, served, edition, width):
    page.set_viewport_size({"width": width, "height": 800})
    page.goto(f"{served}/{edition}chapters/13-review.html", wait_until="networkidle")
    assert untypeset(page) == []

    def sheets():
        return len(re.findall(rb"/Type\s*/Page\b", page.pdf(format="A4")))

    whole = sheets()
    page.locator("#the-course-on-one-page").evaluate("section => section.innerHTML = 'one line'")
    assert sheets() == whole > 1


def test_links_between_chapters_reach_their_sections(served):
    checked = 0
    for name in [*PAGES, *(f"zh/{name}" for name in PAGES)]:
        path = HTML / f"{name}.html"
        text = path.read_text(encoding="utf-8")
        for target, anchor in re.findall(r'reference internal" href="([^"#]*)#([^"]+)"', text):
            there = (path.parent / target).read_text(encoding="utf-8") if target else text
            assert f'id="{unquote(anchor)}"' in there, f"{name} links to {target}#{anchor}"
            checked += 1
    assert checked > 30


@pytest.mark.parametrize("size", [(1280, 720), (375, 667)])
def test_the_first_screen_has_a_live_explorer(page, served, size):
    page.set_viewport_size(dict(zip(["width", "height"], size)))
    page.goto(f"{served}/index.html")
    for part in (page.locator(".nb-basket"), page.locator("article a[href^=calculator]").first):
        expect(part).to_be_in_viewport(ratio=1)
    page.get_by_role("button", name="Low prior").click()
    expect(page.locator(".nb-verdict[role=status]")).to_contain_text("Verdict: bad")
