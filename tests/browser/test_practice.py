"""Answer boxes and the endless practice, in the built book and against Python."""

import json
import random
import subprocess
from pathlib import Path

import pytest
from playwright.sync_api import expect

import nbcore as nb
from nbcore import practice
from nbcore.explorers import BaseRateExplorer, ClassifierExplorer
from nbcore.practice.marking import mark
from nbcore.practice.typed import read
from nbcore.practice.wording import OUTCOMES, SLIPS
from tests.browser.driving import MELON, X, alone, controls_of, type_in, y
from tools.browser import settle


def in_node(module, function, calls):
    """What a function under web/ returns for each list of arguments."""
    script = f"""
      import {{ readFileSync }} from "node:fs";
      import {{ {function} as f }} from "{(Path(__file__).parents[2] / "web" / module).as_uri()}";
      console.log(JSON.stringify(JSON.parse(readFileSync(0, "utf8")).map((call) => f(...call))));
    """
    command = ["node", "--input-type=module", "--eval", script]
    return json.loads(subprocess.check_output(command, input=json.dumps(calls).encode()))


def test_the_page_reads_random_text_as_python_does():
    pieces = [
        *"0112345789..,,  //*+-^()()[]%=≈>eπx√½²⁻·。２λ",
        "ln",
        "exp",
        " in ",
        "10",
        "000",
        "分之",
    ]
    rng = random.Random(0)
    texts = ["".join(rng.choices(pieces, k=rng.randint(1, 8))) for _ in range(40_000)]
    found = in_node("kit/typed.js", "readNumber", [[text] for text in texts])
    assert sum(isinstance(number, dict) for number in found) > 3000
    for text, number in zip(texts, found, strict=True):
        if isinstance(number, str):
            assert mark(text, 1, [])[0] == number, text
        else:
            own = read(text)
            assert number["value"] == pytest.approx(own.value, rel=1e-9), text
            shape = [number[name] for name in ("halfUnit", "approximate", "bound")]
            assert shape == [own.half_unit, own.approximate, own.bound], text


def test_workings_are_kept_and_a_slip_is_offered_until_it_is_put_right(page, tmp_path):
    sheet = alone(page, tmp_path, practice.ask_problems({"categorical": 3, "text": 3}))
    status, menu = sheet.get_by_role("status"), sheet.get_by_label("problem")

    def press(name):
        sheet.get_by_role("button", name=name).click()

    def enter(task, *way):
        values = [step.value for row in task.work(*way).rows.values() for step in row.steps]
        for box, value in zip(sheet.get_by_role("textbox").all(), values, strict=True):
            box.fill(str(value))
        sheet.get_by_label("verdict").select_option(task.verdict)
        press("Check")

    slip = "absent words left out"
    offer = sheet.get_by_role("button", name=f"{slip} (1 time)")
    press("Multinomial and Bernoulli text")
    first, second = (practice.problem(seed, kind="text") for seed in (1, 2))
    enter(first, slip)
    expect(status).to_contain_text(SLIPS[slip][1])
    press("Next problem")
    sheet.get_by_role("textbox").first.fill("2/")
    press("Previous problem")
    expect(status).to_contain_text(SLIPS[slip][1])
    enter(first)  # the same problem, after being told, does not count as putting it right
    press("Categories")
    page.reload()
    expect(sheet).to_contain_text(practice.problem(1).statement)

    offer.click()
    expect(sheet).to_contain_text(second.statement)
    page.reload()
    expect(sheet.get_by_role("textbox").first).to_have_value("2/")
    sheet.get_by_role("textbox").first.fill("")
    sheet.get_by_label("verdict").select_option(second.verdict)
    press("Check")  # nor does a verdict with no steps
    expect(status).to_contain_text("A verdict counts only with its numbers")
    expect(offer).to_be_visible()
    enter(second)
    expect(offer).to_have_count(0)
    names = ["Problem 1, solved", "Problem 2, solved", "Problem 3"]
    expect(menu.locator("option")).to_have_text(names)


def test_a_number_answered_wrongly_and_then_rightly(page, book):
    page.goto(f"{book}/chapters/05-smoothing.html")
    settle(page)
    exercise = page.locator("#exercise-5-1")
    for typed, told in [
        ("1/17", "There are three sounds"),
        ("a half", OUTCOMES["unreadable"]),
        ("0.05", OUTCOMES["rough"]),
        ("１／１９", OUTCOMES["right"]),
    ]:
        type_in(exercise.get_by_label("Your answer"), typed)
        expect(exercise.get_by_role("status")).to_contain_text(told)
    solution = exercise.get_by_text("Answer: 1/19")
    expect(solution).to_be_hidden()
    exercise.get_by_text("Solution", exact=True).click()
    expect(solution).to_be_visible()


def test_a_reading_from_an_explorer_is_accepted(page, tmp_path):
    box = alone(page, tmp_path, practice.ask("5.3"))
    for typed in ("0.23", "0.24"):
        type_in(box.get_by_label("Your answer"), typed)
        expect(box.get_by_role("status")).to_have_text(practice.check("5.3", typed).message)


def test_a_wrong_choice_is_told_why(page, tmp_path):
    boxes = alone(page, tmp_path, practice.ask("5.4"), practice.ask("5.4"))
    for box, letter in zip(boxes.all(), "AB"):
        box.get_by_label(f"{letter}. ").check()
    for box, letter in zip(boxes.all(), "AB"):
        box.get_by_role("button", name="Check").click()
        expect(box.get_by_role("status")).to_have_text(practice.check("5.4", letter).message)


def test_a_problem_answered_wrongly_and_then_rightly(page, book):
    page.goto(f"{book}/chapters/13-review.html")
    settle(page)
    sheet = page.locator("[data-view=problems]")
    assert sheet.get_by_label("problem").locator("option").count() >= 100
    seed = next(n for n in range(1, 101) if practice.problem(n).smoothing == 1)
    sheet.get_by_label("problem").select_option(label=f"Problem {seed}")
    task = practice.problem(seed)
    (name, value), c = next(iter(task.query.items())), task.classes[0]
    n, n_c = ((task.X[name] == value) & (task.y == c)).sum(), (task.y == c).sum()

    box = sheet.get_by_label(f"{name} = {value}, for {c}")
    type_in(box, f"({n}+1)/({n_c}+1)")
    expect(sheet.get_by_role("status")).to_contain_text(SLIPS["λ in place of Sλ"][1])
    page.set_viewport_size({"width": 390, "height": 800})
    expect(box).to_have_attribute("aria-invalid", "true")

    box.fill(f"({n}+1)/({n_c}+{task.X[name].nunique()})")
    sheet.get_by_label("verdict").select_option(task.verdict)
    sheet.get_by_role("button", name="Check").click()
    expect(sheet.get_by_role("status")).to_contain_text("A verdict counts only with its numbers")
    expect(sheet.get_by_label("problem").locator("option:checked")).to_have_text(f"Problem {seed}")
    for each, value in task.key.iloc[-1].items():
        sheet.get_by_label(f"{task.key.index[-1]}, for {each}").fill(str(value))
    sheet.get_by_role("button", name="Check").click()
    expect(sheet.get_by_role("status")).to_have_text(OUTCOMES["right"])
    sheet.get_by_role("button", name="Show the working").click()
    expect(sheet).to_contain_text(f"= {task.key.loc['posterior', c]}")
    assert sheet.evaluate("root => root.scrollWidth <= root.clientWidth")


def test_the_verdict_clears_when_an_answer_changes(page, tmp_path):
    views = [practice.ask("5.1"), practice.ask("5.4"), practice.ask_problems(1)]
    number, choice, steps = alone(page, tmp_path, *views).all()
    for form, answer, change in [
        (number, "1/19", lambda: number.get_by_role("textbox").press("1")),
        (choice, None, lambda: choice.get_by_role("radio").last.check()),
        (steps, "0.9", lambda: steps.get_by_role("textbox").first.press("1")),
        (steps, None, lambda: steps.locator("form select").select_option(index=1)),
    ]:
        if answer:
            form.get_by_role("textbox").first.fill(answer)
        form.locator("[type=submit]").click()
        expect(form.get_by_role("status")).not_to_be_empty()
        change()
        expect(form.get_by_role("status")).to_be_empty()
        if answer:
            expect(form.locator("[aria-invalid]")).to_have_count(0)


@pytest.mark.parametrize("width", [320, 390])
def test_a_phone_shows_a_whole_fraction_for_each_of_three_classes(page, book, width):
    page.set_viewport_size({"width": width, "height": 800})
    page.goto(f"{book}/chapters/13-review.html")
    settle(page)
    sheet = page.locator("[data-view=problems]")
    at = next(n for n in range(100) if len(practice.problem(n + 1).classes) == 3)
    sheet.get_by_role("combobox").first.select_option(index=at)
    box = sheet.get_by_role("textbox").last
    type_in(box, "27/2420")
    for each in (box, sheet.locator(".nb-steps")):
        assert each.evaluate("each => each.scrollWidth <= each.clientWidth")


def test_an_explorers_box_reads_the_number_meant_or_says_why_not(page, tmp_path):
    explorer = alone(page, tmp_path, BaseRateExplorer())
    box, refusal = explorer.get_by_role("textbox").first, explorer.locator(".nb-refusal").first
    for typed, meant in [("1/12", 1 / 12), ("8.3%", 0.083), ("0,5", 0.5)]:
        type_in(box, typed)
        assert controls_of(explorer)["prevalence"] == pytest.approx(meant)
        expect(refusal).to_be_empty()
    for typed in ("a half", "1/2π", "8.3", ""):
        type_in(box, typed)
        box.blur()
        expect(refusal).not_to_be_empty()
        expect(box).to_have_value(typed)
        assert controls_of(explorer)["prevalence"] == 0.5
    box.press("Escape")
    expect(box).to_have_value("0.5")
    for _ in range(2):  # the second reset moves no control
        type_in(box, "many")
        explorer.locator(".nb-reset").click()
        expect(refusal).to_be_empty()


def test_enter_in_an_unchanged_box_changes_nothing(page, tmp_path):
    model = nb.NaiveBayes().fit(X, y)
    explorer = alone(page, tmp_path, ClassifierExplorer(model, MELON))
    type_in(explorer.locator(".nb-field [data-number]").first, "1/2")
    before = controls_of(explorer)
    assert before["priors"] is None
    assert 0.5 in before["sample"]
    for box in explorer.locator("[data-number]").all():
        box.press("Enter")
    assert controls_of(explorer) == before
