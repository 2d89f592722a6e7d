"""A whole week: own problems of every form, a class list, the sheets, and the gradebook."""

import csv
import re

import pytest
from playwright.sync_api import expect

from tests.project.homework import FROZEN, ROOT, entered, graded, put, rows_of, written
from tools.homework.files import stem

OUT_OF = 83.5
SLIPS = ("prior left out", "posteriors exchanged")
#: Playwright would take a minute to type a class's steps one by one.
FILL = """(parts, entries) => parts.forEach((part, n) => {
  const texts = [...entries[n].steps.flat(), entries[n].verdict];
  part.querySelectorAll("input, select").forEach((box, i) => {
    box.value = texts[i];
    box.dispatchEvent(new Event("input", { bubbles: true }));
  });
})"""


def points_with(tasks, slip):
    """By the scheme's own words: a box loses its mark if the slip is made in it and changes it."""
    total = 0
    for task in tasks:
        marks = lost = 0
        for part in task.parts:
            typed, kinds = entered(part, slip)["steps"], [line.kind for line in part.lines]
            changed = [
                [abs(float(text) / right - 1) > 0.002 for text, right in zip(*pair)]
                for pair in zip(typed, part.key.values)
            ]
            first = next((kind for kind, own in zip(kinds, changed) if any(own)), None)
            lost += sum(sum(own) for kind, own in zip(kinds, changed) if kind == first)
            marks += sum(map(len, typed)) + bool(part.choices)
        total += round(task.points * (marks - lost) / marks, 2)
    return round(total, 2)


def test_a_class_of_30_gets_its_marks_in_the_gradebook(page, tmp_path, capsys):
    head = ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", "Quiz (7)"]
    export = [head, ["    Points Possible", "", "", "", "", "10.00"]] + [
        [f"学生{n}" if n % 2 else f"Lee, Kim {n}", f"5{n:04}", f"00{n:05}", f"u{n}", "A", "8.50"]
        for n in range(1, 31)
    ]
    with (tmp_path / "class.csv").open("w", encoding="utf-8-sig", newline="") as file:
        csv.writer(file).writerows(export)
    key, everyone = written(tmp_path / "s", "--seed=7", "--problems", FROZEN, "--roster", file.name)
    assert len({tuple(task.fingerprint for task in tasks) for tasks in everyone}) == 30

    def fill(tasks, slip=None):
        entries = [entered(part, slip) for task in tasks for part in task.parts]
        page.locator(".part").evaluate_all(FILL, entries)

    def save(name):
        with page.expect_download() as saved:
            page.locator("#save").dispatch_event("click")
        saved.value.save_as(tmp_path / "in" / name)

    expected, texts = [], [["Email", "Text"]]
    for n, (student, tasks) in enumerate(zip(key.students, everyone), 1):
        habit = ["nothing", "right", "slip", "twice", "text"][n % 5]
        if habit == "nothing":
            expected.append("")
            continue
        slip = SLIPS[n % 2]
        page.goto(
            (tmp_path / "s" / "variants" / f"{stem(n, student.number, student.name)}.html").as_uri()
        )
        fill(tasks, None if habit in ("right", "text") else slip)
        if habit == "twice":
            save(f"{n} first.json")
            fill(tasks)
        if habit == "text":
            page.locator("#copy").dispatch_event("click")
            texts.append(["", page.locator("#text").input_value()])
        else:
            save(f"{n}.json")
        expected.append(f"{points_with(tasks, slip) if habit == 'slip' else OUT_OF:g}")
    put(tmp_path / "in", {"form.csv": "\n".join(map(",".join, texts))})

    marks = graded(tmp_path / "in", tmp_path / "out", "--key", tmp_path / "s", "--column=Week 3")
    added = ["Week 3", f"{OUT_OF}", *expected]
    assert rows_of(tmp_path / "out" / "gradebook.csv") == [[*a, b] for a, b in zip(export, added)]
    assert sum(0 < float(mark or 0) < OUT_OF for mark in expected) == 6
    assert not any(row["Notes"] for row in marks.values())
    printed = capsys.readouterr().out
    assert all(f"3 students: {slip}" in printed for slip in SLIPS)
    assert "no mark: 学生5 0000005, Lee, Kim 10 0000010, " in printed


@pytest.mark.parametrize("clipboard", ["navigator.clipboard", "undefined"])
def test_a_named_sheet_is_kept_apart_and_copied_as_a_text(page, tmp_path, clipboard):
    put(tmp_path, {"a.txt": (FROZEN / "5-words.txt").read_bytes()})
    written(
        tmp_path / "s",
        "--problems",
        tmp_path / "a.txt",
        "--roster",
        ROOT / "examples" / "class.csv",
    )
    first, second, *_ = sorted((tmp_path / "s" / "variants").iterdir())
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    page.add_init_script(f"Object.defineProperty(navigator, 'clipboard', {{value: {clipboard}}})")
    page.set_viewport_size({"width": 390, "height": 700})
    page.goto(first.as_uri())
    page.get_by_label("prior, for pos").fill("2/5")
    page.goto(second.as_uri())
    expect(page.get_by_label("prior, for pos")).to_have_value("")
    expect(page.get_by_label("Student number")).to_have_value("0024002")
    page.go_back()
    expect(page.get_by_label("prior, for pos")).to_have_value("2/5")

    page.get_by_role("button", name="Copy my answers").click()
    expect(page.locator("#status")).to_contain_text("Paste all of it")
    copied = (
        "document.activeElement.value" if clipboard == "undefined" else f"{clipboard}.readText()"
    )
    put(tmp_path / "in", {"a.txt": page.evaluate(copied)})
    assert page.evaluate("document.documentElement.scrollWidth") <= 390
    page.get_by_label("prior, for neg").fill("3/5")
    expect(page.locator("#text")).to_be_hidden()
    row = graded(tmp_path / "in", tmp_path / "out", "--key", tmp_path / "s")["0024001"]
    assert (row["Name"], row["Total"]) == ("Adams, Ruth", "0.77")


def test_the_calculator_saves_a_problem_file_and_opens_one(page, served, tmp_path):
    page.goto(f"{served}/zh/calculator.html")
    box = page.locator("[data-part=text]")
    box.fill(text := "P(a) = 0.4\nP(w | a) = 0.8\nP(w | b) = 0.1\nP(a | w) = ?\n")
    with page.expect_download() as saved:
        page.get_by_role("button", name="保存为题目文件").click()
    saved.value.save_as(tmp_path / "a.txt")
    assert "@步骤: 先验, 条件概率, 得分, 后验, 判定" in (tmp_path / "a.txt").read_text("utf-8")
    ((task,),) = written(tmp_path / "s", "--problems", tmp_path / "a.txt")[1]
    assert task.parts[0].key.values[-1] == pytest.approx([16 / 19, 3 / 19])

    page.locator("[data-part=file]").set_input_files(
        ROOT / "examples" / "problems" / "1-screening.txt"
    )
    expect(box).to_have_value(re.compile(r"^P\(ill\) = \d%\n"))
    page.locator("[data-part=file]").set_input_files(tmp_path / "a.txt")
    expect(box).to_have_value(text)
