"""The commands for lecturers."""

import re
from fractions import Fraction

import nbformat
import pytest
from bs4 import BeautifulSoup
from nbformat.v4 import new_code_cell, new_output

from nbcore.practice.exercises import CASES
from nbcore.practice.working import Step, Working
from tests.project.test_links import broken, prose
from tools import coding, grade, handouts, sheets
from tools.book.outputs import WIDGET_VIEW
from tools.homework import scheme
from tools.homework.variants import KINDS, variants
from tools.refresh import chapters, notebooks


def read(path):
    return BeautifulSoup(path.read_text(encoding="utf-8"), "html.parser")


def test_each_student_gets_a_different_sheet_and_the_key_is_apart(tmp_path, capsys):
    for name, students in {"class": "12", "one": "1"}.items():
        sheets.main(["--seed", "7", "--students", students, "--out", str(tmp_path / name)])
    assert "so short a seed" in capsys.readouterr().out
    sheet, key = (read(tmp_path / "class" / f"{name}.html") for name in ("sheets", "key"))
    assert not re.search("Verdict|seed", sheet.main.text)
    assert sheet.main.text.count(scheme.wording()) == 12

    tasks = [task for variant in variants(7, 12, 4) for task in variant]
    assert len(set(map(repr, tasks))) == 12 * 4
    for task, posed, worked in zip(tasks, sheet("section"), key("section"), strict=True):
        assert posed.p.text == task.statement
        cells = [[cell.text for cell in table.select("tbody td")] for table in posed("table")]
        tables = [task.X.join(task.y), *([] if task.loss is None else [task.loss])]
        assert cells == [[*map(str, table.to_numpy().flat)] for table in tables]
        assert f"Verdict: {task.verdict}." in worked.text
        results = [
            cell.text.split(" ≈")[0].split("= ")[-1] for cell in worked.select(".worked tbody td")
        ]
        assert results == [*map(str, task.key.to_numpy().flat)]

    first, alone = ((tmp_path / n / "variants" / "001.html").read_bytes() for n in ("class", "one"))
    assert first == alone
    assert len(list((tmp_path / "class" / "variants").iterdir())) == 12


def test_a_students_page_depends_on_neither_the_seed_nor_the_key(tmp_path, monkeypatch):
    """The same problems give the same bytes under another seed, and with a false working."""
    sheets.main(["--seed=new", f"--out={tmp_path / 'a'}", "--kinds", *KINDS])
    (seed,) = re.findall(r"seed (\d{25})$", read(tmp_path / "a" / "key.html").h1.text)
    (tasks,) = variants(int(seed), 1, len(KINDS), list(KINDS))

    def falsely(self, kind, name, steps, *more, **named):
        return add(self, kind, name, [Step(Fraction(1), "1") for _ in steps], *more, **named)

    add = Working.add
    monkeypatch.setattr(Working, "add", falsely)
    monkeypatch.setattr("tools.homework.variants.variants", lambda *_: [tasks])
    sheets.main(["--seed=1", f"--out={tmp_path / 'b'}", "--kinds", *KINDS])
    for name in ("variants/001.html", "sheets.html"):
        assert (tmp_path / "a" / name).read_bytes() == (tmp_path / "b" / name).read_bytes()
    keys = [read(tmp_path / name / "key.html").select(".worked") for name in "ab"]
    assert keys[0] != keys[1]


def test_variants_of_the_same_size(tmp_path):
    sheets.main(["--seed=7", "--students=6", "--same-size", f"--out={tmp_path}", "--kinds", *KINDS])
    pages = [*map(read, (tmp_path / "variants").iterdir())]
    sizes = {tuple((len(s("td")), len(s("input"))) for s in page("section")) for page in pages}
    assert (len(pages), len(sizes), len(sizes.pop())) == (6, 1, len(KINDS))


def test_every_coding_exercise_becomes_an_answer_and_a_check_for_nbgrader():
    notebook = coding.assignment(list(CASES))
    nbformat.validate(notebook)
    cells = {
        c.metadata.nbgrader.grade_id: c.source for c in notebook.cells if c.cell_type == "code"
    }
    for label in CASES:
        assert "### BEGIN SOLUTION" in cells[f"answer-{label.replace('.', '-')}"]
        assert f'practice.check("{label}"' in cells[f"check-{label.replace('.', '-')}"]
    assert re.findall(r"### Exercise ([\d.]+)", str(notebook)) == list(CASES)
    assert "<summary>Solution" not in str(notebook)


def test_handouts_keep_the_exercises_and_lose_the_solutions(tmp_path):
    handouts.main([str(tmp_path)])
    for path in notebooks():
        before, after = (p.read_text(encoding="utf-8") for p in (path, tmp_path / path.name))
        nbformat.validate(nbformat.reads(after, as_version=4))
        secrets = r"<summary>(?:Solution|Answer)|\*\*Answer|data-explorer=..(?:question|problems)"
        assert re.search(secrets, before)
        assert not re.search(secrets, after)
        for kept in ("### Exercise", "<summary>Hint", "practice.check(", "image/png"):
            assert after.count(kept) == before.count(kept)

    pages = [*tmp_path.glob("*.ipynb"), *tmp_path.rglob("*.md")]
    assert [fault for page in pages for fault in broken(page, prose(page))] == []
    assert [page.name for page in pages if "```{" in prose(page)] == []
    assert "`penguins`" in prose(tmp_path / "appendix" / "data.md")
    assert (tmp_path / "appendix" / "licenses" / "GPL-2.txt").exists()
    assert len(list(tmp_path.glob("nbcore-*.whl"))) == 1


def test_the_stubs_are_those_of_the_chapters_and_replace_no_other_code():
    def sources(cells):
        return [cell.source for cell in cells]

    assert list(handouts.STUBS) == list(CASES)
    seen = []
    for path in notebooks():
        cells = nbformat.read(path, as_version=4).cells
        assert sources(handouts.with_stubs(cells)) == sources(cells), "See tools/stubs.toml."
        seen += sources(cells)
    assert set(handouts.STUBS.values()) <= set(seen)


def test_an_exercise_that_was_solved_and_saved_is_handed_out_as_its_stub():
    notebook, stub = nbformat.read(notebooks()[0], as_version=4), handouts.STUBS["1.5"]
    (place,) = (i for i, cell in enumerate(notebook.cells) if cell.source == stub)
    printed = [new_output("stream", text="SECRET")]
    notebook.cells[place : place + 1] = [
        new_code_cell("def my_normalize(scores):\n    return SECRET", outputs=printed),
        new_code_cell('practice.check("1.5", my_normalize)', outputs=printed),
    ]
    notebook.cells.insert(place + 3, new_code_cell("SECRET  # a trial below the folds"))
    view = new_output("display_data", {WIDGET_VIEW: {"model_id": "SECRET"}, "text/plain": "x"})
    notebook.cells.insert(1, new_code_cell("the_lecturers_own_example", outputs=[view]))
    notebook.metadata["widgets"] = {"typed": "SECRET"}

    given = handouts.handout(notebook)
    assert "SECRET" not in nbformat.writes(given)
    sources = [cell.source for cell in given.cells]
    assert sources.count(stub) == sources.count("the_lecturers_own_example") == 1


@pytest.mark.parametrize(
    "command",
    [
        lambda: handouts.main([str(chapters())]),
        lambda: sheets.main(["--seed=1", f"--out={chapters()}"]),
        lambda: grade.main([str(chapters()), "--seed=1", f"--out={chapters()}"]),
        lambda: coding.main([str(chapters()), "1.5"]),
    ],
)
def test_nothing_is_overwritten(command, capsys):
    with pytest.raises(SystemExit):
        command()
    assert "is in use" in capsys.readouterr().err
