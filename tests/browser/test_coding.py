"""Writing and running code in the page. Python takes seconds to start, so one start serves much."""

import json
import re

import pytest
from playwright.sync_api import expect

from nbcore import practice
from nbcore.practice.exercises import CASES
from tests.browser.conftest import HTML, missing
from tests.browser.hosting import Host
from tests.browser.test_offline import CACHED
from tests.browser.test_pages import audit
from tests.project.test_exercises import MISTAKES, solution, source_of
from tools.browser import settle

BOX = re.compile(r'<div class="nb-coding".*?class="nb-use-notebook">.*?</div>', re.S)
PHONE = {"width": 390, "height": 700}
#: A phone that is saving data loads Python only for Run.
SAVING_DATA = "Object.defineProperty(navigator, 'connection', { value: { saveData: true } })"


def require_python():
    if not (HTML / "optional" / "python").exists():
        missing("The book was built without Python for its pages, which needs npm.")


def boxes_page(edition=""):
    """A small page that holds every chapter's boxes as they were built."""
    require_python()
    folder = HTML / edition / "chapters"
    chapters = [path.read_text(encoding="utf-8") for path in sorted(folder.glob("[01]*.html"))]
    boxes = [box for chapter in chapters for box in BOX.findall(chapter)]
    sections = "".join(
        f"<section><h3>Exercise {re.search(r'/([^_]*?).[ ]data', box)[1]}</h3>{box}</section>"
        for box in boxes
    )
    return re.sub("(?s)(<article[^>]*>).*(?=</article>)", lambda m: m[1] + sections, chapters[0])


def visit(page, served, edition=""):
    body = boxes_page(edition)
    address = f"{served}/{edition}chapters/boxes.html"
    page.context.route(address, lambda route: route.fulfill(body=body, content_type="text/html"))
    page.goto(address)
    settle(page)


class Box:
    def __init__(self, page, name):
        self.page, self.root = page, page.locator(f"[data-coding$='/{name}']")
        self.text, self.editor = self.root.get_by_role("textbox"), self.root.locator(".cm-content")
        self.status, self.printed = map(self.root.locator, ["[role=status]", ".nb-printed"])

    def touch(self):
        self.text.focus()
        expect(self.editor).to_be_focused()
        return self

    def write(self, code):
        self.touch().page.keyboard.press("Control+a")
        self.page.keyboard.insert_text(code)
        return self

    def press(self, name):
        self.root.get_by_role("button", name=name, exact=True).click()

    def run(self):
        self.root.locator(".nb-main").click()
        return self.verdict()

    def verdict(self):
        return self.status.locator(".nb-verdict").text_content(timeout=120_000)

    @property
    def code(self):
        return "\n".join(self.editor.locator(".cm-line").all_text_contents())


def requests_for_python(page):
    found = []
    page.on("request", lambda each: "/optional/" in each.url and found.append(each.url))
    return found


def test_every_model_solution_passes_and_a_wrong_or_untouched_one_fails(page, served):
    loaded = requests_for_python(page)
    visit(page, served)
    assert page.locator("[data-coding^=exercise]").count() == len(CASES) == 15
    assert loaded == []

    first, tick = Box(page, "1.5"), page.get_by_label("I have done exercise 1.5")
    assert first.run() == practice.check("1.5", lambda scores: None).message
    wrong = practice.check("1.5", solution("1.5", *MISTAKES["1.5"]))
    assert first.write(source_of("1.5").replace(*MISTAKES["1.5"])).run() == wrong.message
    expect(tick).not_to_be_checked()

    for label in CASES:
        right = practice.check(label, solution(label))
        assert right and Box(page, label).write(source_of(label)).run() == right.message
        expect(page.get_by_label(f"I have done exercise {label}")).to_be_checked()
    expect(Box(page, "12.6").status).to_contain_text("other exercises: my_normalize, my_table")

    listing = Box(page, "textbook")
    listing.run()
    expect(listing.printed).to_contain_text("P(good | x) = 45927/54119")
    listing.touch().page.keyboard.press("Control+End")
    page.keyboard.insert_text("\nprint(NaiveBayes(1).fit(rows, labels).prior('good'))")
    assert listing.run() == "The code ran to its end."
    expect(listing.printed).to_contain_text("9/19")

    assert [each for each in loaded if "numpy" in each] == []
    first.write("import numpy as np\nprint(np.linalg.inv(np.eye(2) * 4).sum())").run()
    expect(first.printed).to_have_text("0.5")
    assert "use the notebook" in first.write("import pandas").run()


def test_errors_loops_and_floods_end_and_the_code_is_kept(watched, served):
    page, faults = watched
    visit(page, served)
    box = Box(page, "1.5")
    markup = "<img src=x onerror=alert(1)>"
    code = f"def my_normalize(scores):\n    print({markup!r})\n    return scores[{markup!r}]"
    assert f"line 3: return scores[{markup!r}]" in box.write(code).run()
    expect(box.printed).to_have_text(markup)
    expect(box.root.locator(".nb-faulty")).to_contain_text("return scores")
    assert box.root.locator("img:not(.cm-widgetBuffer)").count() == 0
    assert audit(page) == []

    # The code can reach neither what the browser keeps, nor a server.
    asked = []
    page.context.route("**/probe", lambda route: (asked.append(route), route.fulfill()))
    box.write(f"import js\nprint(js.origin)\nr = js.XMLHttpRequest.new()\n"
              f"r.open('GET', '{served}/probe', False)\nr.send()")  # fmt: skip
    assert "NetworkError" in box.run() and asked == []
    expect(box.printed).to_have_text("null")

    assert "more than 20,000 characters" in box.write("while True:\n    print('a' * 99)").run()
    assert len(box.printed.text_content()) == 20_000
    assert "after 10 seconds" in box.write("n = 0\nwhile True: n += 1").run()
    expect(box.status).to_contain_text("line 2: while True: n += 1")

    loop = "print('begun')\nwhile True:\n    pass"
    box.write(loop).press("Run")
    expect(box.printed).to_have_text("begun")
    box.press("Stop")
    assert box.verdict().startswith("Stopped.") and box.code == loop

    # Python starts again. This code ignores the interruption, so its worker is ended.
    stubborn = "while True:\n    try:\n        while True: print('a' * 99)\n    except: pass"
    assert "more than 20,000" in box.write(stubborn).run()
    expect(page.locator("iframe")).to_have_count(1)
    assert faults == []


def test_code_is_kept_shared_exported_and_never_runs_by_itself(page, served, tmp_path):
    page.context.add_init_script(SAVING_DATA)
    page.on("dialog", lambda dialog: dialog.accept())
    loaded = requests_for_python(page)
    visit(page, served)
    other = page.context.new_page()
    visit(other, served, "zh/")
    box, twin = Box(page, "5.5").write("mine = '<b>'"), Box(other, "5.5")
    expect(twin.text).to_have_text("mine = '<b>'")
    twin.write("mine = 2")
    expect(box.editor).to_have_text("mine = 2")
    other.close()

    page.keyboard.insert_text("#" * 20_001)
    expect(box.status).to_contain_text("at most 20,000")
    page.reload()
    expect(box.text).to_have_text("mine = 2")

    page.get_by_text("Your progress", exact=True).click()
    with page.expect_download() as download:
        page.get_by_role("button", name="Export", exact=True).click()
    export = json.loads(download.value.path().read_text("utf-8"))
    entry = export["entries"]["exercise/5.5/code"]
    assert entry["value"] == "mine = 2"
    entry.update(value="print('theirs')", time=entry["time"] + 1)
    (tmp_path / "theirs.json").write_text(json.dumps(export))
    page.locator("[type=file]").set_input_files(tmp_path / "theirs.json")
    expect(box.text).to_have_text("print('theirs')")

    box.touch().root.get_by_text("Another version").click()
    box.press("Use this version")
    assert box.code == "mine = 2"
    box.press("Start again")
    assert box.code.startswith("def my_smooth(")
    kept = box.root.locator("details pre").all_text_contents()
    assert kept == ["print('theirs')", "mine = 2"]
    assert {each.rpartition("/")[2] for each in loaded} == {"editor.js", "editor.css"}

    page.evaluate("() => { Storage.prototype.setItem = () => { throw new Error('full'); }; }")
    expect(box.write("more = 1").root.get_by_role("alert")).to_contain_text("storage is full")


def test_the_keyboard_alone_indents_and_leaves(page, served):
    page.add_init_script(SAVING_DATA)
    visit(page, served)
    box, keys = Box(page, "1.5").touch(), page.keyboard
    run, stub = box.root.get_by_role("button", name="Run"), box.code
    keys.press("Tab")
    expect(run).to_be_focused()
    assert box.code == stub

    keys.press("Shift+Tab")
    keys.press("Control+a")
    keys.type("if x:\na\n")
    for key in ("Shift+Tab", "b", "Enter", "Tab", "c"):
        keys.press(key)
    assert box.code == "if x:\n    a\nb\n    c"
    keys.press("Home")
    keys.press("Tab")  # the line is as deep as it can be
    expect(run).to_be_focused()
    written = box.code
    keys.press("Shift+Tab")
    keys.press("Shift+Tab")
    expect(box.editor).not_to_be_focused()
    assert box.code == written


def test_the_first_tap_keeps_its_place_whether_or_not_the_editor_has_loaded(page, served):
    page.add_init_script(SAVING_DATA)
    visit(page, served)
    for box in (Box(page, "1.5"), Box(page, "2.4")):
        box.text.get_by_text("# Your code goes here.").tap()
        expect(box.editor).to_be_focused()
        page.keyboard.type("@")
        assert "@" in box.code.splitlines()[1]


def test_a_phone_writes_with_the_row_of_keys_in_chinese_from_a_disk(page):
    require_python()
    page.set_viewport_size(PHONE)
    page.goto(f"{HTML.as_uri()}/zh/chapters/01-bayes-theorem.html")
    settle(page)
    box = Box(page, "1.5")
    box.text.tap()
    expect(box.status).to_contain_text(re.compile(r"\d\.\d MB"))
    box.write("def my_normalize(s):\nreturn s")
    for name in ("增加缩进", "[", '"'):
        box.root.get_by_role("button", name=name, exact=True).tap()
    page.keyboard.type("x")
    expect(box.editor).to_be_focused()
    assert box.code == 'def my_normalize(s):\n    return s["x"]'
    assert "位于 my_normalize 第 2 行" in box.run()
    assert "请把 '：' 改成 ':'" in box.write("if 1：pass").run()
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]


def test_the_page_says_why_it_cannot_run(watched, served):
    page, faults = watched
    visit(page, served)
    box = Box(page, "1.5")
    page.route("**/editor.js", lambda route: route.abort())
    box.text.focus()
    expect(box.status).to_contain_text("The editor did not load")
    page.keyboard.press("Control+a")
    page.keyboard.type("a = 1\nb = 2")

    page.unroute("**/editor.js")
    held = []
    page.route("**/python_stdlib-*.js", lambda route: held.append(route))
    box.press("Run")
    expect(box.root.locator(".nb-loading")).to_contain_text(re.compile(r"[1-9]\.\d of \d+\.\d MB"))
    while not held:
        page.wait_for_timeout(20)
    held[0].abort()
    assert box.verdict().startswith("Python did not download") and box.code == "a = 1\nb = 2"

    page.evaluate("delete window.WebAssembly")
    assert "WebAssembly turned off" in box.run() and faults == []


@pytest.mark.parametrize(("edition", "at_first"), [("zh/", True), ("", False)])
def test_python_can_be_saved_with_the_book_or_later(watched, tmp_path, edition, at_first):
    page, faults = watched
    bulk = ("source", "chapters", "_images", "_sources", "notebooks", "downloads", "licenses")
    host = Host(tmp_path / "site", without=(*bulk, "slides*", "MathJax_[!M]*"))
    host.write(f"{edition}chapters/boxes.html", boxes_page(edition).encode())
    host.publish()
    page.goto(host.address + edition)
    panel = page.locator("article .nb-offline")
    panel.get_by_label("Python").set_checked(at_first)
    panel.get_by_role("button").first.click()
    expect(panel.locator(".nb-saved")).to_be_visible()
    assert any("/optional/" in f"/{each}" for each in host.requests) == at_first
    if not at_first:
        panel.get_by_role("button", name="Save Python too").click()
        with page.expect_navigation():
            panel.get_by_role("button", name="Reload").click()
        expect(panel).to_contain_text("the coding exercises run with no network")
    host.stop()
    cached = {path.rpartition("/optional/python/")[2] for path in page.evaluate(CACHED)}
    assert {path.name for path in HTML.glob("optional/python/*")} <= cached
    page.goto(f"{host.address}{edition}chapters/boxes.html")
    box = Box(page, "1.5").touch()
    if at_first:
        box.write("print(6 * 7)").run()
        expect(box.printed).to_have_text("42")
    assert faults == []


@pytest.mark.parametrize("size", [{"width": 1280, "height": 720}, PHONE], ids=["desktop", "phone"])
def test_a_long_box_stays_where_it_is_when_its_editor_arrives(page, served, size):
    require_python()
    page.set_viewport_size(size)
    page.goto(f"{served}/chapters/06-watermelon.html#exercises")
    settle(page)
    box = Box(page, "textbook")
    run = box.root.locator(".nb-main")
    run.evaluate("e => scrollBy(0, e.getBoundingClientRect().top - 400)")
    page.mouse.click(run.bounding_box()["x"] + 150, 300)
    expect(box.editor).to_be_focused()
    settle(page)
    assert run.bounding_box()["y"] == pytest.approx(400, abs=100)  # a phone gains a row of keys
