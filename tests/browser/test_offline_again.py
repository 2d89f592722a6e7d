"""A reader who stops a save, removes the copy or loses the network, and then saves again."""

import pytest
from playwright.sync_api import expect

from tests.browser.hosting import FOLDER
from tests.browser.test_coding import require_python
from tests.browser.test_offline import CACHED, CHECK, WORKERS, editions, panel, press, save
from tests.browser.test_offline import phone as phone
from tests.browser.test_offline import small as small
from tools.other_browsers import eventually

SERVED = "Boolean(navigator.serviceWorker.controller)"


def is_saved(page):
    expect(panel(page).get_by_text("Saved for offline")).to_be_visible()
    expect(panel(page).get_by_role("status")).to_be_empty()


def asked_for(page, host, name):
    eventually(lambda: page.evaluate("true") and name in host.requests)


def with_python(host):
    require_python()
    for name in ("first", "second"):
        host.write(f"optional/python/{name}.js", name.encode())
    host.publish()


def python_files(page):
    return sorted(path.rpartition("/")[2] for path in page.evaluate(CACHED) if "/python/" in path)


def test_the_last_press_counts_while_the_worker_is_on_its_way(phone, small):
    page, released = phone, small.hold("offline-worker.js")
    page.goto(small.address)
    for name in ("Save for offline", "Stop"):
        press(page, name)
    expect(panel(page).get_by_role("status")).to_be_empty()
    press(page, "Save for offline")
    released.set()
    is_saved(page)


def test_a_stop_holds_when_the_reader_leaves_before_the_worker_arrives(phone, small):
    page, released = phone, small.hold("offline-worker.js")
    page.goto(small.address)
    press(page, "Save for offline")
    asked_for(page, small, "offline-worker.js")
    press(page, "Stop")
    expect(panel(page).get_by_role("button", name="Save for offline")).to_be_visible()
    page.goto(f"{small.origin}/neighbour.html")
    released.set()
    eventually(lambda: page.evaluate(WORKERS) == [])
    assert page.evaluate("caches.keys()") == []
    assert "search.html" not in small.requests


@pytest.mark.parametrize("at_first", [True, False])
def test_a_retry_after_a_reload_still_saves_python(phone, small, at_first):
    page, host = phone, small
    with_python(host)
    host.drops = lambda path: path.endswith("second.js")
    if at_first:
        page.goto(host.address)
        panel(page).get_by_label("Python").check()
        press(page, "Save for offline")
    else:
        save(page, host)
        press(page, "Save Python too")
    expect(panel(page)).to_contain_text("was interrupted")
    host.drops = lambda path: False
    page.reload()
    press(page, "Try again")
    expect(panel(page)).to_contain_text("Python is saved")
    assert python_files(page) == ["first.js", "second.js"]


def test_stopping_python_leaves_the_book_as_it_was(phone, small):
    page, host = phone, small
    with_python(host)
    save(page, host)
    before, released = page.evaluate(CACHED), host.hold("second.js")
    press(page, "Save Python too")
    eventually(lambda: python_files(page) == ["first.js"])
    press(page, "Stop")
    expect(panel(page)).to_contain_text("You stopped the save")
    released.set()
    assert sorted(page.evaluate(CACHED)) == sorted(before)
    other = page.context.new_page()
    other.goto(host.address)
    is_saved(other)

    host.append("index.html", "<!-- a new edition -->")
    host.publish()
    page.evaluate(CHECK)
    expect(panel(page).get_by_role("status")).to_have_text("A new edition is saved.")


def test_a_removed_edition_does_not_come_back_without_its_files(phone, small):
    page, host = phone, small
    save(page, host)
    eventually(lambda: page.evaluate(SERVED))
    press(page, "Remove the saved book")
    expect(panel(page)).to_contain_text("is removed")
    host.append("calculator.html", "<script>window.pageEdition = 2</script>")
    host.publish()
    with page.expect_navigation():
        press(page, "Save for offline")
    is_saved(page)
    host.stop()
    page.goto(f"{host.address}calculator.html")
    assert editions(page)[0] == 2


def test_a_page_that_saves_again_is_served_although_another_tab_outlived_the_removal(phone, small):
    page, host = phone, small
    save(page, host)
    page.context.new_page().goto(f"{host.address}calculator.html")
    press(page, "Remove the saved book")
    expect(panel(page)).to_contain_text("is removed")
    save(page, host)
    host.stop()
    eventually(lambda: page.evaluate(SERVED))
    assert page.evaluate("async () => (await fetch('search.html')).ok")


def test_stopping_a_repair_keeps_the_rest_of_the_book(phone, small):
    page, host = phone, small
    save(page, host)
    page.evaluate(
        "async name => (await caches.open(name)).delete('search.html', { ignoreSearch: true })",
        f"nbcore-offline {FOLDER}",
    )
    page.reload()
    expect(panel(page)).to_contain_text("has deleted files")
    before, released = page.evaluate(CACHED), host.hold("search.html")
    host.requests.clear()
    press(page, "Save for offline")
    asked_for(page, host, "search.html")
    press(page, "Stop")
    expect(panel(page)).to_contain_text("You stopped the save")
    released.set()
    page.reload()
    expect(panel(page)).to_contain_text("has deleted files")
    assert sorted(page.evaluate(CACHED)) == sorted(before)


def test_python_stays_stopped_when_the_reader_leaves_before_its_worker_arrives(phone, small):
    page, host = phone, small
    with_python(host)
    save(page, host)
    released = host.hold("with=python")
    press(page, "Save Python too")
    press(page, "Stop")
    is_saved(page)
    page.goto(f"{host.address}calculator.html")
    released.set()
    # A check waits until that worker has ended, and may then be refused.
    page.evaluate(f"({CHECK})().catch(() => {{}})")
    assert python_files(page) == []

    page.goto(host.address)
    press(page, "Save Python too")
    expect(panel(page)).to_contain_text("Python is saved")


def test_a_removal_is_seen_in_a_tab_beside_it(phone, small):
    page, other = phone, phone.context.new_page()
    save(page, small)
    other.goto(small.address)
    is_saved(other)
    press(page, "Remove the saved book")
    expect(panel(other).get_by_role("button", name="Save for offline")).to_be_visible()
