"""Saving the book on a phone, from a sub-folder of a host that then stops, changes or fails."""

import json
import os
import re

import pytest
from playwright.sync_api import Error, expect

from tests.browser.conftest import HTML, ROOT, missing
from tests.browser.hosting import FOLDER, Host
from tests.browser.test_pages import PAGES, POOR_IMAGES, audit
from tools.browser import settle
from tools.other_browsers import FIREFOX, WEBKIT, eventually, firefox, webkit

#: Without these the book is saved in a second. The front page and the calculator remain.
BULK = ("source", "chapters", "_images", "_sources", "notebooks", "downloads", "licenses")
BULK += ("optional", "slides*", "MathJax_[!M]*", "search-index.js")
WORDS = {
    "": {"save": "Save for offline", "saved": "Saved for offline", "other": "is not saved"},
    "zh/": {"save": "离线保存", "saved": "已离线保存", "other": "没有保存英文版"},
}
PROGRESS = ROOT / "tests" / "released" / "7169e9b" / "progress-export.json"

CACHED = """async () => {
  const names = await caches.keys();
  const requests = await Promise.all(names.map(async name => (await caches.open(name)).keys()));
  return requests.flat().map(({ url }) => new URL(url).pathname);
}"""
WORKERS = "async () => (await navigator.serviceWorker.getRegistrations()).map(each => each.scope)"
#: What a browser does by itself, some seconds after a visit.
CHECK = "async () => { await (await navigator.serviceWorker.getRegistration()).update(); }"


@pytest.fixture
def phone(watched):
    """Requests are meant to fail here, so only script errors and outside requests are faults."""
    page, faults = watched
    page.set_viewport_size({"width": 390, "height": 844})
    page.on("dialog", lambda dialog: dialog.accept())
    yield page
    assert faults == []


@pytest.fixture
def host(tmp_path):
    started = Host(tmp_path / "site")
    yield started
    started.stop()


@pytest.fixture
def small(tmp_path):
    started = Host(tmp_path / "site", without=BULK)
    yield started
    started.stop()


def panel(page):
    return page.locator("article .nb-offline")


def press(page, name):
    panel(page).get_by_role("button", name=name).click()


def save(page, host, edition=""):
    page.goto(host.address + edition)
    expect(panel(page)).to_contain_text("MB")
    press(page, WORDS[edition]["save"])
    expect(panel(page).get_by_text(WORDS[edition]["saved"])).to_be_visible()


def publish_second_edition(host):
    """It changes a page and a script, adds a page, and drops a file."""
    host.append("index.html", "<script>window.pageEdition = 2</script>")
    host.append("_static/outline.js", "window.scriptEdition = 2;")
    host.write("added.html", (host.book / "index.html").read_bytes())
    (host.book / "genindex.html").unlink()
    host.publish()


def editions(page):
    page.wait_for_load_state()
    return page.evaluate("[window.pageEdition ?? 1, window.scriptEdition ?? 1]")


@pytest.mark.parametrize("edition", WORDS)
def test_the_whole_book_works_with_the_server_stopped(phone, host, edition):
    page, book, words = phone, host.address + edition, WORDS[edition]
    page.goto(f"{book}chapters/appendix/bibliography.html")
    settle(page)
    assert [each for each in host.requests if re.search("offline|manifest|icon-", each)] == []
    assert page.evaluate(WORKERS) == page.evaluate("caches.keys()") == []

    page.locator("[data-opens=contents]").click()
    sidebar = page.locator("#nb-contents")
    sidebar.locator("[type=file]").set_input_files(PROGRESS)
    sidebar.get_by_role("button", name=words["save"]).click()
    expect(sidebar.locator("progress")).to_be_in_viewport()
    expect(sidebar.get_by_text(words["saved"])).to_be_visible(timeout=90_000)
    meters = sidebar.locator(".nb-meter").all_text_contents()
    assert any(not meter.startswith("0/") for meter in meters)
    cached = page.evaluate(CACHED)
    size = sum((HTML / path.removeprefix(FOLDER)).stat().st_size for path in cached)
    expect(sidebar.get_by_text(words["saved"])).to_contain_text(f"{size / 1e6:.1f} MB")
    assert {path.startswith(f"{FOLDER}zh/") for path in cached} == {edition == "zh/"}
    assert audit(page) == []
    host.stop()

    # Every page, and all that it shows or links to, but the wheel and the other language.
    unreachable = """async ([book, names]) => {
      const wanted = new Set();
      for (const name of names) {
        const response = await fetch(`${book}${name}.html`);
        const parsed = new DOMParser().parseFromString(await response.text(), "text/html");
        for (const each of parsed.querySelectorAll("[src], [href]:not([hreflang])")) {
          const address = each.getAttribute("src") ?? each.getAttribute("href");
          const url = new URL(address.split("#")[0], `${book}${name}.html`);
          if (url.origin === location.origin) wanted.add(url.href);
        }
      }
      const failure = url => fetch(url).then(file => file.blob()).then(() => "", () => url);
      const failed = await Promise.all([...wanted].map(failure));
      return [wanted.size, failed.filter(Boolean)];
    }"""
    count, failed = page.evaluate(unreachable, [book, [*PAGES, "search", "slides/index"]])
    assert count > 100
    assert [url for url in failed if not url.endswith(".whl")] == []

    failures = []
    page.on("requestfailed", lambda request: failures.append(request.url))
    page.goto(f"{book}search.html?q=Laplace")
    page.locator(".nb-results a").first.click()
    page.wait_for_url("**/05-smoothing.html?highlight=*")
    settle(page)
    assert page.evaluate(POOR_IMAGES) == []
    assert sidebar.locator(".nb-meter").all_text_contents() == meters
    page.locator("#exercise-5-1 .nb-answer").first.fill("1/19")
    page.keyboard.press("Enter")
    expect(page.locator("#exercise-5-1 [data-correct=true]").first).to_be_visible()
    page.goto(f"{book}calculator")  # as some hosts write it
    expect(page.locator("[data-result]").first).to_be_attached()
    page.goto(book)
    expect(panel(page)).to_contain_text(words["saved"])
    assert failures == []

    page.locator("[data-switches=language]").click()
    expect(page.locator(".nb-offline-notice")).to_contain_text(words["other"])
    assert page.url == book

    session = page.context.new_cdp_session(page)
    manifest = session.send("Page.getAppManifest")
    assert manifest["errors"] == []
    assert manifest["manifest"]["startUrl"] == f"{book}index.html"
    assert manifest["manifest"]["scope"] == book
    assert all(page.evaluate("async url => (await fetch(url)).ok", book + icon["src"])
               for icon in json.loads(manifest["data"])["icons"])  # fmt: skip


def test_a_new_edition_replaces_the_old_whole(phone, small):
    page, host = phone, small
    save(page, host)
    other = page.context.new_page()
    other.set_viewport_size(page.viewport_size)
    other.goto(f"{host.address}calculator.html")
    publish_second_edition(host)

    # A page that only the new edition has takes none of the old edition's scripts.
    host.requests.clear()
    page.goto(f"{host.address}added.html")
    assert editions(page) == [2, 2]
    page.goto(host.address)
    page.evaluate(CHECK)
    expect(panel(page)).to_contain_text("A new edition is saved")
    assert "calculator.html" not in host.requests  # it did not change
    host.stop()
    page.reload()
    assert editions(page) == [1, 1]

    notice = other.locator(".nb-offline-notice")
    with page.expect_navigation(), other.expect_navigation():
        notice.get_by_role("button", name="Open the new edition").click()
    assert editions(page) == [2, 2]
    assert editions(other)[1] == 2
    cached = page.evaluate(CACHED)
    assert len(cached) == len(set(cached))
    assert f"{FOLDER}added.html" in cached
    assert f"{FOLDER}genindex.html" not in cached


@pytest.mark.parametrize(
    ("fault", "message"),
    [("lost", "was interrupted"), ("full", "no room"), ("half updated", "not all of one edition")],
)
def test_a_failed_update_leaves_the_old_edition_and_says_so(phone, small, fault, message):
    page, host = phone, small
    save(page, host)
    host.write("large.bin", large := os.urandom(3_000_000))
    publish_second_edition(host)
    session = page.context.new_cdp_session(page)
    if fault == "lost":
        host.drops = lambda path: path.endswith("large.bin")
    elif fault == "full":
        used = session.send("Storage.getUsageAndQuota", {"origin": host.origin})["usage"]
        limit = {"origin": host.origin, "quotaSize": used + 1_000_000}
        session.send("Storage.overrideQuotaForOrigin", limit)
    else:
        host.write("large.bin", b"of a third edition")
    page.evaluate(CHECK)
    expect(panel(page)).to_contain_text(message)

    host.stop()
    page.reload()
    assert editions(page) == [1, 1]
    expect(panel(page)).to_contain_text(re.compile(f"{message}.*saved before still works"))

    host.drops = lambda path: False
    host.write("large.bin", large)
    session.send("Storage.overrideQuotaForOrigin", {"origin": host.origin})
    host.start()
    press(page, "Try again")
    with page.expect_navigation():
        press(page, "Open the new edition")
    assert editions(page) == [2, 2]
    expect(panel(page).get_by_text("Saved for offline")).to_be_visible()
    expect(panel(page).get_by_role("status")).to_be_empty()


def test_an_interrupted_first_save_continues_where_it_stopped(phone, small):
    page, host = phone, small
    page.goto(host.address)
    host.drops = lambda path: path.endswith("search.html")  # the last in the list
    press(page, "Save for offline")
    expect(panel(page)).to_contain_text("was interrupted")
    page.reload()
    expect(panel(page)).to_contain_text("was interrupted")
    expect(panel(page)).not_to_contain_text("still works")
    expect(panel(page).get_by_text("Saved for offline")).to_be_hidden()

    host.drops = lambda path: False
    host.requests.clear()
    press(page, "Try again")
    expect(panel(page).get_by_text("Saved for offline")).to_be_visible()
    assert "search.html" in host.requests
    assert "_static/calculator.css" not in host.requests


@pytest.mark.parametrize("slow", ["search.html", "offline-worker.js"])
def test_stop_ends_a_save_that_hangs_and_leaves_nothing(phone, small, slow):
    page, host = phone, small
    page.goto(host.address)
    released = host.hold(slow)
    press(page, "Save for offline")
    done = r"(0\.[1-9]|[1-9]\.\d)" if slow == "search.html" else r"0\.0"
    expect(panel(page)).to_contain_text(re.compile(rf"{done} of \d+\.\d MB"))
    press(page, "Stop")
    expect(panel(page).get_by_role("button", name="Save for offline")).to_be_visible()
    released.set()
    page.wait_for_timeout(500)  # for a save that would go on
    eventually(lambda: page.evaluate(WORKERS) == page.evaluate("caches.keys()") == [])


def test_removal_takes_only_this_book_and_lost_files_are_replaced(phone, small):
    page, host = phone, small
    page.goto(f"{host.origin}/neighbour.html")
    page.evaluate("async () => (await caches.open('neighbour')).add('neighbour.html')")
    save(page, host)
    page.locator("#nb-contents [type=file]").set_input_files(PROGRESS)
    assert page.evaluate(WORKERS) == [host.address]
    host.write("not-of-the-book.txt", b"theirs")
    for address in (f"{host.origin}/neighbour.html", f"{host.address}not-of-the-book.txt"):
        assert not page.goto(address).from_service_worker

    assert page.evaluate("name => caches.delete(name)", f"nbcore-offline {FOLDER}")
    page.goto(host.address)
    expect(panel(page)).to_contain_text("has deleted files")
    press(page, "Save for offline")
    expect(panel(page).get_by_text("Saved for offline")).to_be_visible()

    stored = page.evaluate("({ ...localStorage })")
    press(page, "Remove the saved book")
    expect(panel(page)).to_contain_text("is removed")
    page.evaluate("fetch('calculator.html')")  # the worker serves this page until it is left
    assert page.evaluate(WORKERS) == []
    assert page.evaluate("caches.keys()") == ["neighbour"]
    assert page.evaluate("({ ...localStorage })") == stored != {}
    host.stop()
    with pytest.raises(Error, match="ERR_CONNECTION_REFUSED"):
        page.goto(f"{host.address}calculator.html")


@pytest.mark.parametrize("is_stopped", [False, True])
def test_a_chinese_save_is_followed_although_the_english_book_is_saved(phone, small, is_stopped):
    """The Chinese folder is inside the English one, whose worker serves it until the save ends."""
    page, host = phone, small
    save(page, host)
    page.goto(f"{host.address}zh/")
    released = host.hold("search.html")
    press(page, "离线保存")
    eventually(lambda: len(page.evaluate(WORKERS)) == 2 and "zh/search.html" in host.requests)
    page.reload()
    expect(panel(page).get_by_role("status")).to_have_text("正在保存本书…")
    if is_stopped:
        press(page, "停止")
        expect(panel(page).get_by_role("button", name="离线保存")).to_be_visible()
    released.set()
    if is_stopped:
        eventually(lambda: page.evaluate(WORKERS) == [host.address])
        assert page.evaluate("caches.keys()") == [f"nbcore-offline {FOLDER}"]
    else:
        expect(panel(page).get_by_text("已离线保存")).to_be_visible()


def test_the_chinese_copy_is_updated_and_removed_apart_from_the_english(phone, small):
    page, host = phone, small
    save(page, host)
    save(page, host, "zh/")
    host.append("zh/index.html", "<script>window.pageEdition = 2</script>")
    host.publish()
    host.drops = lambda path: path.endswith("index.html")
    page.evaluate(CHECK)
    expect(panel(page)).to_contain_text("保存中断。请检查网络后重试。之前保存的版本仍可使用。")
    host.drops = lambda path: False
    press(page, "重试")
    with page.expect_navigation():
        press(page, "打开新版本")
    assert editions(page)[0] == 2

    host.stop()
    press(page, "删除离线副本")
    expect(panel(page)).to_contain_text("离线副本已删除")
    assert page.evaluate(WORKERS) == [host.address]
    page.locator("[data-switches=language]").click()
    expect(panel(page).get_by_text("Saved for offline")).to_be_visible()
    expect(panel(page).get_by_role("status")).to_be_empty()


def test_safari_is_told_of_the_seven_days_and_offered_the_export(phone, small):
    page = phone
    page.add_init_script("""
      Object.defineProperty(navigator, "vendor", { value: "Apple Computer, Inc." });
      navigator.storage.persist = async () => !(window.askedToKeep = true);
    """)
    save(page, small)
    assert page.evaluate("window.askedToKeep")
    expect(panel(page).get_by_text("for seven days")).to_be_visible()
    with page.expect_download() as download:
        press(page, "Export your progress")
    assert download.value.suggested_filename == "naive-bayes-progress.json"


def test_a_book_on_a_disk_has_no_button(page):
    page.goto((HTML / "index.html").as_uri())
    settle(page)
    assert page.locator(".nb-offline, link[rel=manifest]").count() == 0


@pytest.mark.parametrize(("launch", "installed"), [(firefox, FIREFOX), (webkit, WEBKIT)],
                         ids=["firefox", "webkit"])  # fmt: skip
def test_other_browsers_save_the_book(launch, installed, small, tmp_path):
    if not installed:
        missing(f"This did not run, because {launch.__name__} is not installed.")
    with launch(tmp_path) as tab:

        def shows(text):
            shown = "document.querySelector('article .nb-offline')?.innerText ?? ''"
            eventually(lambda: text in tab.evaluate(shown))

        tab.goto(small.address)
        shows("MB")
        tab.click("article .nb-offline button")
        shows("Saved for offline")
        small.stop()
        tab.goto(f"{small.address}calculator.html")
        assert tab.evaluate("document.querySelectorAll('[data-result]').length") > 0
