"""A lecturer's own problems, and the forms that the engine draws, on sheets and in marking."""

import json
import math
import random
import re
import shutil
from fractions import Fraction as F
from pathlib import Path
from statistics import mean

import pytest
from bs4 import BeautifulSoup

import nbcore as nb
from tests.project.homework import FROZEN, ROOT, SPAM, answer_file, entered, graded, put, written
from tests.project.students import FILLERS
from tools import sheets
from tools.homework.scheme import marked
from tools.homework.variants import FORMS

RECORDED = ROOT / "tests" / "cases" / "key-version-1"


@pytest.fixture(autouse=True)
def elsewhere(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    yield
    nb.set_language("en")


@pytest.fixture(scope="module")
def everything(tmp_path_factory):
    out = tmp_path_factory.mktemp("all")
    options = ["--seed=7", "--students=2", "--problems", FROZEN, "--kinds", "laplace", *FORMS]
    return written(out, *options)


@pytest.fixture(scope="module")
def parts(everything):
    return [part for task in everything[1][0] if task.drawn for part in task.parts]


def soup(path):
    return BeautifulSoup(Path(path).read_text(encoding="utf-8"), "html.parser")


def test_files_of_version_1_and_a_seed_give_the_same_problems(everything):
    """Never change the files, or what is recorded of them."""
    found = {
        f"{n} {task.kind}": [task.fingerprint, task.points]
        + [f"{part.key.values[-1][0]:.4g} {part.verdict}".strip() for part in task.parts]
        for n, task in enumerate(everything[1][1], 1)
    }
    assert found == json.loads(FROZEN.with_suffix(".json").read_bytes())


def test_a_key_and_a_text_of_version_1_keep_their_marks():
    """A browser copied the texts. Never change this folder."""
    graded(RECORDED / "answers.csv", "out", "--key", RECORDED)
    assert Path("out/gradebook.csv").read_bytes() == (RECORDED / "gradebook.csv").read_bytes()


def test_the_examples_are_marked_by_what_their_sheets_say():
    """Each answer here is worked from the text of the sheet, with none of the engine's code."""
    _, everyone = written("s", "--students=6", "--problems", ROOT / "examples" / "problems")
    for n, tasks in enumerate(everyone, 1):
        first, second, third = soup(f"s/variants/{n:03}.html")("section")
        ill, found, wrong = (F(int(x), 100) for x in re.findall(r"(\d+)%", first.text))
        scores = [ill * found, (1 - ill) * wrong]
        screening = [scores, [s / sum(scores) for s in scores]]

        *rows, query = ([c.text for c in row] for row in second.select(".data tbody tr"))
        own = [[row for row in rows if row[3] == c] for c in ("no", "yes")]
        loans = [[F(len(each) + 1, len(rows) + 2) for each in own]]
        for j in range(3):
            S = len({row[j] for row in rows})
            loans.append([F(sum(r[j] == query[j] for r in e) + 1, len(e) + S) for e in own])
        loans.append([math.prod(each) for each in zip(*loans)])
        loans.append([s / sum(loans[-1]) for s in loans[-1]])

        pattern = r"faulty\) = ([\d.]+).*faulty ~ N\((\d+).*?= (\d).*?= (\d).*x = ([\d.]+)"
        p, mu, miss, alarm, x = map(float, re.search(pattern, third.get_text(" ")).groups())
        bells = [
            math.exp(-((x - m) ** 2) / 2 / v) / (2 * math.pi * v) ** 0.5
            for m, v in [(mu, 9), (10, 4)]
        ]
        scores = [p * bells[0], (1 - p) * bells[1]]
        posterior = [s / sum(scores) for s in scores]
        risks = [alarm * posterior[1], miss * posterior[0]]
        inspection = [[p, 1 - p], bells, scores, posterior, risks]

        verdicts = ["", ("no", "yes")[loans[-1][1] > 0.5], ("faulty", "sound")[risks[1] < risks[0]]]
        problems = [
            {"kind": "own", "fingerprint": task.fingerprint, "verdict": verdict}
            | {"steps": [[*map(str, line)] for line in steps]}
            for task, steps, verdict in zip(tasks, [screening, loans, inspection], verdicts)
        ]
        put("in", {f"{n}.json": answer_file(tasks, n, "A", str(n), problems=problems)})
    rows = graded("in", "out", "--key=s").values()
    assert [[row[f"Problem {i}"] for i in (1, 2, 3)] for row in rows] == [
        ["5.0", "10.0", "15.0"]
    ] * 6


def test_a_slip_is_named_and_costs_only_the_steps_that_do_not_follow(parts):
    rng, followed = random.Random(0), 0
    for part in parts:
        assert all(
            m.result == "right" for m in marked(part, entered(part)["steps"], part.verdict).marks
        )
        for slipped in rng.sample(part.slipped(), min(3, len(part.slipped()))):
            values = [own or right for own, right in zip(slipped["values"], part.key.values)]
            found = marked(part, [[f"{v:.10g}" for v in line] for line in values], part.verdict)
            for marks, *lines in zip(
                found.steps, values, part.work(values).values, part.key.values
            ):
                for mark, value, *good in zip(marks, *lines):
                    gap = min(abs(value - each) / abs(each or 1) for each in good[::-1])
                    assert mark.is_earned if gap < 1e-9 else gap < 0.005 or not mark.is_earned
            named = {slip for mark in found.marks if mark.fault for slip in mark.fault.slips}
            assert slipped["slip"] in named or found.earned == len(found.marks), part.request
            followed += sum(mark.result == "follows" for mark in found.marks)
    assert followed > 100


def test_one_wrong_number_costs_only_its_own_box(parts):
    rng = random.Random(0)
    for part in parts:
        for i in rng.sample(range(len(part.lines)), min(3, len(part.lines))):
            values = [[None] * len(line.columns) for line in part.lines]
            values[i][0] = float(f"{part.key.values[i][0] * 0.83 + 1e-5:.4g}")
            following = part.work(values).values
            following[i][0] = values[i][0]
            typed = [[f"{value:#.4g}" for value in line] for line in following]
            found = marked(part, typed, part.verdict)
            assert [m.typed for m in found.marks if not m.is_earned] == [typed[i][0]], part.request


def test_filler_earns_little_and_no_entry_stops_the_marking(parts):
    rng, shares = random.Random(0), []
    for part in parts:
        for fill in rng.sample(list(FILLERS.values()), 3):
            lines = [[*fill(rng, i, 3)][: len(line.columns)] for i, line in enumerate(part.lines)]
            found = marked(
                part, [["" if v is None else str(v) for v in line] for line in lines], ""
            )
            shares.append(found.earned / len(found.marks))
        odd = ["0", "-1", "1e300", "1e-300", "1/0", ">1", "", "x", "1e8", "-1e8", "0.123"]
        typed = [[rng.choice(odd) for _ in line.columns] for line in part.lines]
        marked(part, typed, rng.choice(part.choices or [""]))
    assert mean(shares) < 0.05


@pytest.mark.parametrize(
    ("problem", "steps", "verdict", "results"),
    [
        # The first line that is asked may be wrong, and the next still follows.
        ("@steps: score, posterior\n", "0.31 0.07, 31/38 7/38", "", "ww ff"),
        ("", "0.04 0.96, 0.8 0.1, 0.032 0.096, 0.25 0.75", "ham", "ww rr ff ff f"),
        ("@steps: posterior, verdict\n", "0.312 0.688", "ham", "ww f"),
        ("@steps: score, posterior, verdict\n", "0.5 0.5, 0.5 0.5", "spam", "ww ww w"),
        ("@steps: score, posterior\n", "ln(0.32) -2.813, 0.8421 0.1579", "", "rr rr"),
    ],
)
def test_only_the_steps_that_are_asked_are_marked(problem, steps, verdict, results):
    put(".", {"a.txt": problem + "P(spam) = 0.4; P(w|spam) = 0.8; P(w|ham) = 0.1; P(spam|w) = ?"})
    (part,) = written("s", "--problems=a.txt")[1][0][0].parts
    found = marked(part, [line.split() for line in steps.split(",")], verdict)
    assert "".join(mark.result[0] for mark in found.marks) == results.replace(" ", "")


def test_a_negative_mean_is_followed():
    put(".", {"a.txt": "@steps: mean, variance\nx, c\n-1.5, a\n-4.5, a\n2.5, b\n6.5, b\n0.1, ?"})
    (part,) = written("s", "--problems=a.txt")[1][0][0].parts
    found = marked(part, [["-3.5", "4.5"], ["2.5", "4"]], "")
    assert [mark.result for mark in found.marks] == ["wrong", "right", "follows", "right"]


def test_a_mean_that_cancels_is_0():
    text = "@steps: mean\nx, c\n0.1, a\n0.2, a\n-0.3, a\n-2.7, b\n-6.5, b\n0.1, ?"
    put(".", {"a.txt": text})
    (part,) = written("s", "--problems=a.txt")[1][0][0].parts
    assert marked(part, [["0", "-4.6"]], "").earned == 2


def test_a_sheet_holds_no_answer_and_no_link(everything):
    key, (tasks, _) = everything
    for name in ("variants/001.html", "sheets.html"):
        page = soup(key.path.parent / name)
        assert not page.select("a, b:-soup-contains(winner)")
        text = str(page.article)
        assert not re.search("table-2|calculator|A note|nbcore-key", text)
        for task in tasks:
            assert str((task.drawn or {}).get("number")) not in text.replace("None", "")
            for answer in (f"{part.key.values[-1][0]:.4g}" for part in task.parts):
                assert len(answer) < 6 or answer not in text


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "gb18030"])
def test_a_file_gives_the_same_sheet_however_it_is_saved(encoding):
    source = ROOT / "examples" / "problems-zh" / "3-inspection.txt"
    put(".", {"a.txt": source.read_text("utf-8").replace("\n", "\r\n").encode(encoding)})
    for out, path in {"clean": source, "other": "a.txt"}.items():
        sheets.main(["--seed=7", f"--out={out}", f"--problems={path}", "--language=zh"])
    assert Path("clean/sheets.html").read_bytes() == Path("other/sheets.html").read_bytes()


def test_every_fault_names_its_file_and_line_and_nothing_is_written(capsys):
    files = {"1.txt": SPAM, "2.txt": "@points: 2\n\n" + SPAM.replace("0.1\n", "1.1\n"), "3.txt": ""}
    put("week", files | {"10.docx": b"PK\x03\x04\xff\xfe\x00\x81", ".DS_Store": "", "~$a.txt": ""})
    with pytest.raises(SystemExit):
        sheets.main(["--problems=week"])
    said = [line.split(": ")[0] for line in capsys.readouterr().err.splitlines()]
    assert said == [str(Path("week", name)) for name in ("2.txt:5", "3.txt", "10.docx")]
    assert not Path("dist").exists()


def test_marking_needs_neither_the_problem_files_nor_a_name_for_the_key():
    put("week", {"a.txt": SPAM})
    put("other", {"a.txt": "@points: 3\n" + SPAM})
    _, (_, tasks) = written(
        "dist/a", "--seed=7", "--students=2", "--problems=week", "--kinds", "em", "plain"
    )
    written("dist/b", "--seed=7", "--students=3", "--problems=other", "--kinds", "em", "plain")
    shutil.rmtree("week")
    written("late", "--key=dist/a", "--students=3")
    assert (
        Path("late/variants/002.html").read_bytes() == Path("dist/a/variants/002.html").read_bytes()
    )
    put("in", {"a.json": answer_file(tasks, 2, "A", "1")})
    row = graded("in", "out")["1"]
    assert (row["Total"], row["Out of"]) == ("30.0", "30")


def test_the_forms_are_the_same_in_chinese_and_need_only_the_seed():
    options = ["--seed=7", "--students=4", "--same-size", "--kinds", *FORMS]
    both = [written(code, f"--language={code}", *options)[1] for code in ("zh", "en")]
    zh, en = (
        [[(t.fingerprint, entered(*t.parts), t.parts[0].stored) for t in tasks] for tasks in each]
        for each in both
    )
    assert zh == en
    assert len({tuple(sum(map(len, own["steps"])) for _, own, _ in tasks) for tasks in en}) == 1
    words = {*re.findall("[A-Za-z]{2,}", soup("zh/sheets.html").main.get_text(" "))}
    assert words <= {"EM"}
    put("in", {"a.json": answer_file(both[0][3], 4, "A", "1", same_size=True)})
    assert graded("in", "out", "--seed=7")["1"]["Total"] == "90.0"
