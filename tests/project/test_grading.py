"""Marking: the scheme, a class that makes known slips, and files that cannot be marked."""

import csv
import json
import math
import re
import shutil
from fractions import Fraction as F
from pathlib import Path

import pandas as pd
import pytest
from bs4 import BeautifulSoup
from openpyxl import load_workbook

import nbcore as nb
from nbcore import practice
from nbcore.practice.exam import Problem
from nbcore.practice.generator import KINDS
from tests.project.students import scored
from tools import grade
from tools.homework.answers import read_folder
from tools.homework.collecting import collect
from tools.homework.keys import Key
from tools.homework.variants import USUAL, variants

FROZEN = Path(__file__).parents[1] / "cases" / "answers-version-1.json"
SEED = 7
SHEETS = list(variants(SEED, 12, 4))


def li_hang():
    X, y = nb.datasets.load("li-hang")
    return Problem(X.astype(str), y.astype(str), {"X1": "2", "X2": "S"}, F(1), None, None)


# The key is 7/17 10/17, 3/9 4/12, 4/9 2/12, 28/459 5/153, 28/43 15/43, and the verdict is -1.
@pytest.mark.parametrize(
    ("steps", "verdict", "results"),
    [
        ("7/17 10/17, 3/9 4/12, 4/9 2/12, 28/459 5/153, 28/43 15/43", "-1", "rr rr rr rr rr r"),
        # The prior is not smoothed, and the rest follows.
        ("6/15 9/15, 3/9 4/12, 4/9 2/12, 8/135 1/30, 16/25 9/25", "-1", "ww rr rr ff ff r"),
        # The same, and then a score is miscalculated. The posterior follows from that too.
        ("6/15 9/15, 3/9 4/12, 4/9 2/12, 8/135 1/15, 8/17 9/17", "1", "ww rr rr fw ff f"),
        # A wrong verdict that does not follow, and a right step after a wrong one.
        ("6/15 9/15, 3/9 4/12, 4/9 2/12, 28/459 5/153, 28/43 15/43", "1", "ww rr rr rr rr w"),
        # An empty or unreadable step stands for what it should have been.
        ("6/15 9/15, _ _, 4/9 ?, _ _, 16/25 9/25", "", "ww bb rw bb ff b"),
        # Rounded as entered, with the exact numbers kept for the next step.
        ("0.4 0.6, 0.333 0.333, 0.444 0.167, 0.05926 0.03333, 0.64 0.36", "-1", "ww rr rr ff ff r"),
        # Rounded at every step, and otherwise right.
        (
            "0.41 0.59, 0.33 0.33, 0.44 0.17, 0.05953 0.0331, 0.6427 0.3573",
            "-1",
            "rr rr rr rr rr r",
        ),
        # 0.4 is not near enough, and 0.38 is a slip.
        ("0.4 0.6, 0.38 _, _ _, _ _, _ _", "-1", "ww wb bb bb bb r"),
        # One number in every box earns nothing.
        ("0 0, 0 0, 0 0, 0 0, 0 0", "1", "ww ww ww ww ww w"),
        ("1 1, 1 1, 1 1, 1 1, 1 1", "1", "ww ww ww ww ww w"),
        # Numbers that nothing can follow from.
        ("1e300 -1, 1e-300 1e300, >0.1 1/0, 0 0, 0.5 1/2", "1", "ww ww ww ww ww w"),
    ],
)
def test_the_scheme(steps, verdict, results):
    typed = [[text.strip("_") for text in line.split()] for line in steps.split(",")]
    found = scored(li_hang(), typed, verdict)
    assert "".join(mark.result[0] for mark in found.marks) == results.replace(" ", "")
    assert found.points == round(10 * len(re.findall("[rf]", results)) / 11, 2)


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("write", [str, lambda v: f"{float(v):.4g}"], ids=["exact", "rounded"])
def test_a_slip_costs_the_steps_in_which_it_is_made_and_no_others(kind, write):
    followed = 0
    for task in (practice.problem(seed, kind=kind) for seed in range(3)):
        for working in [task.work(), *(each for each, _ in task.wrong_workings())]:
            values = {name: [s.value for s in row.steps] for name, row in working.rows.items()}
            if any(math.isnan(v) for line in values.values() for v in line):
                continue
            found = scored(task, [[*map(write, line)] for line in values.values()], task.verdict)
            following = task.work(entered=values).floats().values()
            for marks, own, line, right in zip(
                found.parts[0].steps, values.values(), following, task.work().floats().values()
            ):
                for mark, value, *good in zip(marks, own, line, right):
                    gap = min(abs(value - each) / (each or 1) for each in good)
                    assert mark.is_earned if gap < 1e-9 else gap < 0.005 or not mark.is_earned, (
                        working.slip,
                        gap,
                        mark,
                    )
            named = {slip for mark in found.marks if mark.fault for slip in mark.fault.slips}
            assert working.slip in named or found.points == 10
            followed += sum(mark.result == "follows" for mark in found.marks)
    assert followed > 50


def by_hand(task, slip=None):
    """A student's working, which uses none of the code that makes the key."""
    table, lam, classes = task.X.join(task.y), task.smoothing, task.classes
    sizes = task.y.value_counts().to_dict()
    lines = [[(sizes[c] + lam) / (len(table) + len(classes) * lam) for c in classes]]
    lines = [[task.priors[c] for c in classes]] if task.priors else lines
    for name, value in task.query.items():
        S = 1 if slip == "λ in place of Sλ" else table[name].nunique()
        counts = task.y[table[name] == value].tolist()
        lines.append([(counts.count(c) + lam) / (sizes[c] + S * lam) for c in classes])
    lines.append([math.prod(each) for each in zip(*lines[slip == "prior left out" :])])
    lines.append([score / sum(lines[-1]) for score in lines[-1]])
    best = max
    if task.loss is not None:
        loss, best = task.loss.T if slip == "loss matrix transposed" else task.loss, min
        lines.append([sum(p * cost for p, cost in zip(lines[-1], loss[a])) for a in classes])
    steps = [[*map(str, line)] for line in lines]
    return {"steps": steps, "verdict": classes[lines[-1].index(best(lines[-1]))]}


def answers(variant, name, slip=None, sheets=SHEETS, **changes):
    problems = [
        {"kind": kind, "fingerprint": task.fingerprint} | by_hand(task, slip)
        for kind, task in zip(USUAL, sheets[variant - 1])
    ]
    facts = {"format": "nbcore-answers", "version": 1, "name": name, "student": f"00{variant}"}
    facts |= {"variant": variant, "same_size": False, "saved": "2026-03-01T09:00:00.000Z"}
    return json.dumps(facts | {"problems": problems} | changes)


def run(tmp_path, files):
    for name, content in files.items():
        (tmp_path / "in" / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "in" / name).write_bytes(
            content if type(content) is bytes else content.encode()
        )
    grade.main([str(tmp_path / "in"), f"--seed={SEED}", f"--out={tmp_path / 'out'}"])
    with (tmp_path / "out" / "marks.csv").open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def soup(path):
    return BeautifulSoup(path.read_text(encoding="utf-8"), "html.parser")


def test_a_class_with_known_slips(tmp_path, capsys):
    slips = ["λ in place of Sλ"] * 4 + ["prior left out"] * 3 + ["loss matrix transposed"] * 2
    slips += [None] * 3
    files = {f"{n}.json": answers(n, f"学生{n}", slip) for n, slip in enumerate(slips, 1)}
    rows = {int(row["Variant"]): row for row in run(tmp_path, files)}
    assert (
        "4 students: λ in place of Sλ\n3 students: prior left out\n"
        "2 students: loss matrix transposed"
    ) in capsys.readouterr().out

    for (n, slip), tasks in zip(enumerate(slips, 1), SHEETS):
        points = []
        for task in tasks:
            lines = {
                "λ in place of Sλ": len(task.query) if task.smoothing else 0,
                "prior left out": 1,
                "loss matrix transposed": task.loss is not None,
            }
            lost = lines.get(slip, 0) * len(task.classes)
            points.append(round(10 * (1 - lost / (task.key.size + 1)), 2))
        assert [float(rows[n][f"Problem {i}"]) for i in (1, 2, 3, 4)] == points
        assert (float(rows[n]["Total"]), rows[n]["Out of"]) == (round(sum(points), 2), "40")
        page = soup(tmp_path / "out" / rows[n]["Feedback"])
        assert set(re.findall(r"The slip: (.*?)\.", page.main.text)) == {slip} - {None}
        assert "seed" not in page.main.text
    assert (tmp_path / "out" / "marks.csv").read_bytes().startswith(b"\xef\xbb\xbf")
    assert rows[1]["Name"] == "学生1"


def test_files_that_cannot_be_marked_are_listed_and_the_rest_are_marked(tmp_path, capsys):
    good, later = answers(1, "Li Na"), "2026-03-02T09:00:00.000Z"
    problems = json.loads(answers(2, "B"))["problems"]
    bad = {
        "good (1).json": (good, "repeats good.json"),
        "early.json": (answers(3, "chen  WEI", "prior left out"), "saved a/b/late.txt later"),
        "cut.json": (good[:300], "damaged"),
        "deep.json": ("[" * 100_000, "not an answer file"),
        "list.json": ("[1]", "not an answer file"),
        "photo.jpg": (b"\xff\xd8\xff\xe0\x00", "not an answer file"),
        "large.json": (good + " " * 10**6, "larger than 1 MB"),
        "empty.json": ("", "empty"),
        "002.html": ('<!doctype html><article data-sheet="{}">', "the sheet itself"),
        "newer.json": (answers(2, "B", version=2), "newer edition"),
        "nameless.json": (answers(2, " "), "no name"),
        "far.json": (answers(2, "B").replace('"variant": 2', '"variant": 10000000'), "above 2000"),
        "moved.json": (answers(2, "B").replace('"variant": 2', '"variant": 4'), "another sheet"),
        "seed.json": (answers(1, "B", sheets=list(variants(8, 1, 4))), "another sheet"),
        "shorter.json": (answers(2, "B", problems=problems[:1]), "another sheet"),
    }
    for n, change in enumerate(
        [{"steps": [[]]}, {"steps": [[1]]}, {"verdict": "?"}, {"kind": "?"}]
    ):
        changed = [problems[0] | change, *problems[1:]]
        bad[f"problem {n}.json"] = (answers(2, "B", problems=changed), "damaged")
    for part in json.loads(good).keys() - {"format"}:
        bad[f"no {part}.json"] = (json.dumps(json.loads(good) | {part: None}), "damaged")
    files = {
        "good.json": good,
        "a/b/late.txt": answers(3, "Chen Wei", saved=later),
        ".DS_Store": "",
    }
    rows = run(tmp_path, files | {name: content for name, (content, _) in bad.items()})

    assert [(row["Name"], row["Total"]) for row in rows] == [
        ("Li Na", "40.0"),
        ("Chen Wei", "40.0"),
    ]
    listed = soup(tmp_path / "out" / "class.html").select("table")[0].select("tbody tr")
    reasons, printed = {row.th.text: row.td.text for row in listed}, capsys.readouterr().out
    assert reasons.keys() == bad.keys()
    for name, (_, reason) in bad.items():
        assert reason in reasons[name], name
        assert f"{name}. {reasons[name]}" in printed


def test_students_who_share_a_name_or_a_variant_are_both_marked(tmp_path):
    people = [(1, "张伟", "1"), (2, "张伟", "2"), (3, "C", "3"), (3, "D", "4"), (5, "E", "4")]
    files = {f"{i}.json": answers(n, name, student=s) for i, (n, name, s) in enumerate(people)}
    notes = [re.findall(r"this ([\w ]+)", row["Notes"]) for row in run(tmp_path, files)]
    assert notes == [
        ["name"],
        ["name"],
        ["variant"],
        ["student number", "variant"],
        ["student number"],
    ]


LATER = {"saved": "2026-03-02T09:00:00.000Z"}
SLIP = {"slip": "prior left out"}


def emptied(variant, name, **changes):
    stored = json.loads(answers(variant, name, **changes))
    for each in stored["problems"]:
        each |= {"steps": [["" for _ in line] for line in each["steps"]], "verdict": ""}
    return json.dumps(stored)


@pytest.mark.parametrize(
    ("first", "second", "expected"),
    [
        (answers(1, "Li Nz", **SLIP), answers(1, "Li Na", **LATER), ["Li Na"]),
        (answers(1, "Li Na", **SLIP), answers(1, "李娜", **LATER), ["李娜"]),
        (answers(1, "王小名", student=""), answers(1, "王小明", student="", **LATER), ["王小明"]),
        (answers(1, "Li Na", student=""), answers(1, "Li Na", **LATER), ["Li Na"]),
        (answers(3, "Li Na", student="001", **SLIP), answers(1, "Li Na", **LATER), ["Li Na"]),
        (
            answers(1, "Li Na", student="7", browser="x"),
            answers(1, "Li Na", browser="x", **LATER),
            ["Li Na"],
        ),
        (answers(1, "Li Na"), emptied(1, "Li Na", **LATER), ["Li Na"]),
        (answers(1, "张伟", student="", **SLIP), answers(1, "张伟", student="", **LATER), ["张伟"]),
        (answers(1, "张伟", student="7", **SLIP), answers(1, "张伟"), ["张伟", "张伟"]),
        (
            answers(1, "张伟", student="", browser="x", **SLIP),
            answers(1, "张伟", student="", browser="y"),
            ["张伟", "张伟"],
        ),
        (
            answers(1, "Omar", student=""),
            answers(1, "Li Na", student="", **LATER),
            ["Li Na", "Omar"],
        ),
        (
            answers(1, "Ann Lee", student="55"),
            answers(1, "Bob Kay", student="55", **SLIP),
            ["Ann Lee", "Bob Kay"],
        ),
        (answers(1, "Joe", student="n/a"), answers(1, "Sue", student="n/a"), ["Joe", "Sue"]),
    ],
    ids=range(13),
)
def test_each_student_has_one_row_and_each_doubt_a_note(tmp_path, first, second, expected):
    other, *rows = sorted(
        run(tmp_path, {"a.json": first, "b.json": second, "c.json": answers(2, "Other")}),
        key=lambda row: (row["Name"] != "Other", row["Name"]),
    )
    assert ([row["Name"] for row in rows], other["Notes"]) == (expected, "")
    assert all(row["Notes"] for row in rows)
    assert "40.0" in [row["Total"] for row in rows]


@pytest.mark.parametrize(
    ("handed_in", "noted"),
    [("111123", 4), ("1122345", 4), ("33", 2), ("1111", 0), ("111222", 0)],
)
def test_a_shared_variant_is_noted_unless_all_share_by_design(tmp_path, handed_in, noted):
    files = {f"{i}.json": answers(int(n), f"S{i}", student=str(i)) for i, n in enumerate(handed_in)}
    assert sum("this variant" in row["Notes"] for row in run(tmp_path, files)) == noted


def test_a_students_text_stays_text(tmp_path):
    markup = '"><img src=x onerror=alert(1)>'
    names = [
        "=1+1",
        " @SUM(A1)",
        "-2",
        "＝1",
        'a;"=1',
        markup,
        "../../up",
        "..\\UP",
        "a,b\n\ud800c",
    ]
    problems = json.loads(answers(1, "A"))["problems"]
    problems[0]["steps"][0][0] = markup
    files = {
        f"={i}.json": answers(1, name, student="", problems=problems)
        for i, name in enumerate(names)
    }
    rows = run(
        tmp_path, files | {"9.json": answers(2, "欧阳·买买提", student="0020240012345678901")}
    )
    assert [row["Name"] for row in sorted(rows, key=lambda row: row["File"])] == [
        *("'=1+1", "'@SUM(A1)", "'-2", "'＝1", "a;'\"=1", markup, "../../up", "..\\UP", "a,b  c"),
        "欧阳·买买提",
    ]
    assert rows[0]["File"].startswith("'=")
    pages = list(tmp_path.rglob("*.html"))
    assert len({path.name.lower() for path in pages}) == len(rows) + 1
    assert {path.parent.name for path in pages} == {"out", "feedback"}
    assert all(markup in soup(path).main.text for path in pages if "002" not in path.name)
    assert not any(soup(path).select("img, script") for path in pages)

    workbook = tmp_path / "out" / "marks.xlsx"
    assert {
        cell.data_type
        for row in load_workbook(workbook).active["A:B"]
        for cell in row
        if cell.value
    } == {"s"}
    cells = pd.read_excel(workbook, dtype=object).set_index("Name")["Student number"]
    assert cells["欧阳·买买提"] == "0020240012345678901"
    assert "=1+1" in cells


def test_with_the_wrong_seed_nothing_is_written(tmp_path):
    (tmp_path / "a.json").write_text(answers(1, "A"))
    with pytest.raises(SystemExit, match="No file was marked"):
        grade.main([str(tmp_path), "--seed=8", f"--out={tmp_path / 'out'}"])
    assert not (tmp_path / "out").exists()


def test_a_file_of_version_1_keeps_its_marks(tmp_path):
    """A browser saved this file. It has one problem of every kind. Never change it."""
    shutil.copy(FROZEN, tmp_path)
    (script,), unmarked = collect(read_folder(tmp_path)[0], Key(tmp_path, 20261227), 5)
    assert (script.answers.name, script.answers.student, unmarked) == ("王小明", "007", {})
    assert [each.points for each in script.problems] == [8.46, 5.38, 8.18, 8.42, 7.83, 8.67, 9.13]
    assert script.slips[0] == {
        *("λ in place of Sλ", "given prior ignored", "loss matrix transposed"),
        *("only the zero smoothed", "σ in place of σ²", "absent words left out"),
    }
