"""The practice page, on a phone. Node tests its problems, its schedule and its marks."""

import json
import re
from datetime import UTC, datetime, timedelta

import pytest
from playwright.sync_api import expect

from tests.browser.conftest import HTML, ROOT
from tests.browser.test_calculator import part
from tests.browser.test_pages import assert_nothing_is_cut_off, audit
from tools.browser import settle

FILE = f"{HTML.as_uri()}/practice.html"
FORMS = json.loads((ROOT / "tests/cases/drawn-version-1.json").read_text("utf-8"))
NOW = datetime(2030, 3, 5, 12, tzinfo=UTC)


@pytest.fixture
def phone(page):
    page.emulate_media(reduced_motion="reduce")
    page.set_viewport_size({"width": 390, "height": 700})
    page.on("dialog", lambda dialog: dialog.accept())
    return page


def go_to(page, name):
    page.locator(f".nb-parts a[href='#{name}']").click()


def solve(page, text):
    """Enter the last numbers and the verdict that the calculator gives for this text."""
    other = page.context.new_page()
    other.goto(f"{HTML.as_uri()}/calculator.html")
    part(other, "text").fill(text)
    found = other.locator("[data-part=status] [data-result]").all()
    for box, result in zip(page.get_by_role("textbox").all()[-2:], found, strict=True):
        box.fill(result.get_attribute("data-value"))
    verdict = re.search(r"Verdict: (\w+)", part(other, "status").inner_text())[1]
    other.close()
    page.get_by_label("verdict").select_option(verdict)
    page.get_by_role("button", name="Check").click()


def test_every_form_has_its_first_box_within_two_screens_and_the_same_numbers_in_chinese(phone):
    page, numbers = phone, {}
    for folder in ("", "zh/"):
        page.goto(f"{HTML.as_uri()}/{folder}practice.html")
        for form in FORMS:
            part(page, "form").select_option(form)
            expect(page).to_have_url(re.compile(f"problem-{form}-1$"))
            page.locator("form .nb-buttons button").last.click()
            expect(part(page, "solution")).not_to_be_empty()
            assert (
                page.get_by_role("textbox").first.evaluate(
                    "b => b.getBoundingClientRect().top + scrollY"
                )
                < 1400
            )
            assert_nothing_is_cut_off(page, 390)
            found = re.findall(r"\d\.\d+", part(page, "solution").inner_text())
            assert numbers.setdefault(form, found) == found
            if folder:
                words = set(re.findall("[a-z]{3,}", page.locator(".nb-revision").inner_text()))
                assert words <= {"exp"}
    assert audit(page) == []


def test_a_slip_is_due_until_it_is_put_right_and_then_comes_back(phone):
    page = phone
    page.clock.set_fixed_time(NOW)
    page.goto(f"{FILE}#problem-probabilities-1")
    prior = float(re.search(r"= ([\d.]+)%?", FORMS["probabilities"][0][1])[1])
    prior /= 100 if prior >= 1 else 1
    for box, number in zip(page.get_by_role("textbox").all(), [1 - prior, prior], strict=False):
        box.fill(f"{number:.2f}")
    page.keyboard.press("Enter")
    expect(page.locator("form [role=status]")).to_contain_text("the other class's prior")
    part(page, "next").click()
    page.go_back()
    expect(page.get_by_role("textbox").first).to_have_value(f"{1 - prior:.2f}")

    go_to(page, "today")
    expect(part(page, "due")).to_contain_text("cards 10, slips 1")
    assert audit(page) == []
    page.get_by_role("button", name="Practise it").click()
    expect(page).to_have_url(f"{FILE}#problem-probabilities-2")
    page.go_back()
    expect(part(page, "due")).to_contain_text("cards 10, slips 1")
    expect(page.locator(".nb-card:visible")).to_contain_text("1. ")
    page.go_forward()
    solve(page, FORMS["probabilities"][1][1])
    go_to(page, "today")
    expect(part(page, "due")).to_contain_text("slips 0")
    page.clock.set_fixed_time(NOW + timedelta(days=5))
    page.reload()
    expect(part(page, "due")).to_contain_text("slips 1")


def test_todays_cards_follow_their_marks_and_the_examination(phone):
    page, card = phone, phone.locator(".nb-card:visible")
    page.clock.set_fixed_time(NOW)
    page.goto(f"{FILE}#today")
    for number, mark, left in [(1, "I know this", 9), (2, "Not yet", 9), (3, "I know this", 8)]:
        expect(card).to_contain_text(f"{number}. ")
        card.get_by_text("Answer", exact=True).click()
        card.get_by_role("button", name=mark).click()
        expect(part(page, "due")).to_contain_text(f"cards {left},")
    part(page, "exam").fill("2030-03-06")
    page.reload()
    expect(part(page, "due")).to_contain_text(f"cards {page.locator('.nb-card').count() - 2},")
    expect(part(page, "due")).to_contain_text("in 1 day")
    for day, told in [("2030-03-05", "is today"), ("2020-01-01", "has passed")]:
        part(page, "exam").fill(day)
        expect(part(page, "due")).to_contain_text(told)


def test_the_paper_and_the_interview_survive_a_reload_a_link_and_back(phone, book):
    page, card = phone, phone.locator(".nb-card:visible")
    page.goto(f"{book}/practice.html#interview")
    page.get_by_role("button", name="Start the interview").click()
    for _ in range(2):
        card.get_by_text("Answer", exact=True).click()
        card.get_by_role("button", name="Not yet").click()
    asked = card.get_attribute("id")
    card.get_by_text("Answer", exact=True).click()
    card.locator("a").first.click()
    page.wait_for_url("**/chapters/**")
    for leave in (page.go_back, page.reload):
        leave()
        expect(page.locator(".nb-interview")).to_contain_text("Question 3 of 5")
        assert card.get_attribute("id") == asked
        expect(card.get_by_role("button", name="Not yet")).to_be_visible()

    go_to(page, "paper")
    part(page, "begin").click()
    box = page.get_by_role("textbox").last
    box.fill("4711")
    page.goto(f"{book}/index.html")
    for leave in (page.go_back, page.reload):
        leave()
        expect(box).to_have_value("4711")
        expect(page.get_by_role("timer").first).to_contain_text(re.compile("2[89]:"))
    assert page.locator("[aria-invalid], .nb-revision .nb-equation").count() == 0
    part(page, "hand in").click()
    page.reload()
    expect(part(page, "total")).to_contain_text("0 of 30")
    expect(box).to_be_disabled()
    assert audit(page) == []
    page.get_by_role("link", name="Reread").first.click()
    settle(page)
    expect(page.locator(":target")).to_be_in_viewport()


def test_the_paper_is_handed_in_when_its_time_is_over(phone):
    phone.clock.set_fixed_time(NOW)
    phone.goto(f"{FILE}#paper")
    part(phone, "begin").click()
    expect(phone.get_by_role("timer")).to_have_text("30:00 left")
    phone.clock.set_fixed_time(NOW + timedelta(minutes=31))
    expect(part(phone, "total")).to_be_visible()


@pytest.mark.parametrize("folder", ["", "zh/"])
def test_the_summary_is_printed_on_one_sheet(page, folder):
    page.goto(f"{HTML.as_uri()}/{folder}practice.html#summary")
    expect(page.locator("[data-shown=summary] table")).to_be_visible()
    assert len(re.findall(rb"/Type\s*/Page\b", page.pdf(format="A4"))) == 1
