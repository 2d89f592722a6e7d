"""The explorers of chapters 5 and 6 in the built book, held to models that are fitted afresh."""

import itertools

import pytest
from playwright.sync_api import expect

import nbcore as nb
from nbcore.explorers import ClassifierExplorer, SmoothingExplorer
from tests.browser.conftest import HTML
from tests.browser.driving import (
    MELON,
    X,
    alone,
    assert_shows,
    assert_shows_the_working,
    chapter_5,
    chapter_6,
    move,
    type_in,
)
from tools.browser import settle

STATES = list(itertools.product([0, 0.1, 1, 1000], [None, 0, 0.13, 0.14, 1]))


def opened(page, url):
    page.goto(url)
    settle(page)
    return page.locator("[data-view=smoothing], [data-view=classifier]")


def test_smoothing_explorer(page):
    explorer = opened(page, f"{HTML.as_uri()}/chapters/05-smoothing.html")
    expect(page.get_by_alt_text("Two bars").first).to_be_visible()  # the still of the stock sliders
    assert_shows(explorer, chapter_5(0, None))
    for lam, prior in STATES:
        move(explorer, lam, prior)
        assert_shows(explorer, chapter_5(lam, prior))

    move(explorer, 1, None)
    expect(explorer).to_contain_text("0/7 → 1/10")
    expect(explorer.locator("[data-sum]")).to_have_text(["1", "1"])
    explorer.get_by_label("classic slip").check()
    expect(explorer.locator("[data-sum]")).to_have_text(["1.2", "1.25"])
    explorer.get_by_label("counts of").select_option(label="surface")
    expect(explorer).to_contain_text("5/7 → 6/8")


def test_classifier_explorer(page, served):
    explorer = opened(page, f"{served}/chapters/06-watermelon.html")
    for check in (typed_values_are_taken_or_refused, presets_do_what_the_chapter_says):
        check(explorer)
        explorer.locator(".nb-reset").click()

    for lam, prior in STATES:
        move(explorer, lam, prior)
        assert_shows_the_working(explorer, chapter_6(lam, prior))

    explorer.get_by_label("sound").select_option(label="crisp")
    explorer.get_by_label("color").select_option(label="(omitted)")
    explorer.get_by_label("sugar").fill("0.3")
    explorer.get_by_label("sugar").press("Enter")
    sample = MELON | {"sound": "crisp", "color": None, "sugar": 0.3}
    for lam, prior in STATES[:10]:
        move(explorer, lam, prior)
        assert_shows_the_working(explorer, chapter_6(lam, prior, sample))


def presets_do_what_the_chapter_says(explorer):
    verdict = explorer.locator(".nb-verdict")
    for preset, lam in [("A crisp melon", 0.1), ("A close call", 2)]:
        explorer.get_by_role("button", name=preset).click()
        expect(verdict).to_contain_text("Verdict: bad")
        move(explorer, lam, None)
        expect(verdict).to_contain_text("Verdict: good")
    explorer.get_by_role("button", name="Low prior").click()
    assert_shows_the_working(explorer, chapter_6(0, 0.1))
    explorer.get_by_role("button", name="test melon").click()
    assert_shows_the_working(explorer, chapter_6(0, None, X.loc[1]))


def typed_values_are_taken_or_refused(explorer):
    box = explorer.get_by_label("smoothing λ, exact value")
    for typed, lam in [("-4", 0), ("", 0), ("0.37", 0.37)]:
        type_in(box, typed)
        expect(box).to_have_value(typed)
        assert_shows_the_working(explorer, chapter_6(lam, None))


@pytest.mark.parametrize("kind", [ClassifierExplorer, SmoothingExplorer])
def test_three_classes(page, tmp_path, kind):
    data, row = nb.datasets.load("penguins"), {"island": "Dream", "bill_length_mm": 44}
    model = nb.NaiveBayes(prior_smoothing=0).fit(*data)
    explorer = alone(page, tmp_path, kind(model, row))
    assert_shows(explorer, model.explain(row))
    explorer.get_by_role("slider", name="prior of Gentoo").fill("0.9")
    priors = {"Adelie": 0.1 * 152 / 220, "Chinstrap": 0.1 * 68 / 220, "Gentoo": 0.9}
    assert_shows(explorer, nb.NaiveBayes(priors=priors).fit(*data).explain(row))
