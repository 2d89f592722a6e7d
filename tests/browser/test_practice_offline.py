"""An evening's revision on a phone, in each language, after the server has stopped."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.hosting import Host
from tests.browser.test_calculator import part
from tests.browser.test_offline import BULK, PROGRESS, save
from tests.browser.test_practice_page import FORMS, go_to
from tools.browser import settle


@pytest.mark.parametrize("edition", ["", "zh/"])
def test_the_practice_page_works_with_the_server_stopped(watched, tmp_path, edition):
    page, faults = watched
    page.set_viewport_size({"width": 390, "height": 700})
    page.on("dialog", lambda dialog: dialog.accept())
    host = Host(tmp_path / "site", without=tuple(set(BULK) - {"chapters"}))
    try:
        save(page, host, edition)
    finally:
        host.stop()

    page.goto(f"{host.address}{edition}practice.html")
    for form in FORMS:
        part(page, "form").select_option(form)
        page.locator("form .nb-buttons button").last.click()
        expect(part(page, "solution")).to_contain_text(re.compile(r"\d"))

    page.locator("#nb-contents [type=file]").set_input_files(PROGRESS)
    go_to(page, "today")
    card = page.locator(".nb-card:visible")
    due = part(page, "due").inner_text()
    card.locator("summary").click()
    card.get_by_role("button").first.click()
    expect(part(page, "due")).not_to_have_text(due)

    go_to(page, "interview")
    page.locator(".nb-interview").get_by_role("button").first.click()
    asked = card.get_attribute("id")
    card.locator("summary").click()
    card.locator("a").first.click()
    page.wait_for_url("**/chapters/**")
    page.go_back()
    expect(card).to_have_attribute("id", asked)

    go_to(page, "paper")
    part(page, "begin").click()
    page.get_by_role("textbox").last.fill("4711")
    page.reload()
    expect(page.get_by_role("textbox").last).to_have_value("4711")
    part(page, "hand in").click()
    expect(part(page, "total")).to_contain_text("30")
    page.locator(".nb-revision a[href*='chapters/']:visible").first.click()
    settle(page)
    expect(page.locator(":target")).to_be_in_viewport()
    assert faults == []
