"""The Python that the page gets, run here with the standard library alone, and how it is built."""

import base64
import gzip
import io
import json
import subprocess
import sys
import zipfile
from types import SimpleNamespace

import numpy as np
import pytest
from docutils import nodes

from nbcore import practice
from nbcore.practice.cases import Case
from nbcore.practice.exercises import CASES
from tests.project.test_exercises import MISTAKES, solution, source_of
from tools.book import coding
from tools.book.coding import cells, library, runtime
from tools.handouts import STUBS

SOLVED = {label: source_of(label) for label in CASES}
DRIVER = """
import contextlib, io, json, sys
sys.path.insert(0, sys.argv[1])
import runner
runner.start("en")
for job in sys.stdin:
    with contextlib.redirect_stdout(io.StringIO()) as printed:
        outcome = json.loads(runner.run(job))
    print(json.dumps(outcome | {"printed": printed.getvalue()}), flush=True)
"""


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    folder = tmp_path_factory.mktemp("page")
    zipfile.ZipFile(io.BytesIO(library.archive())).extractall(folder)
    command = [sys.executable, "-I", "-S", "-c", DRIVER, folder]  # so no package is in reach
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as python:

        def ask(code, label="", saved=None):
            job = {"id": label, "code": code, "saved": saved or {}}
            python.stdin.write(f"{json.dumps(job)}\n".encode())
            python.stdin.flush()
            return SimpleNamespace(**json.loads(python.stdout.readline()))

        yield ask


@pytest.mark.parametrize("label", CASES)
def test_the_feedback_is_the_notebooks(run, label):
    for change in [("", ""), MISTAKES[label]]:
        outcome = run(SOLVED[label].replace(*change), label, SOLVED)
        feedback = practice.check(label, solution(label, *change))
        assert outcome.correct == feedback.correct
        # A notebook shows the text of a line only if it has the source, which `exec` does not keep.
        assert outcome.message.splitlines()[:3] == feedback.message.splitlines()[:3]
    assert run(STUBS[label], label).message.startswith("No result yet.")


@pytest.mark.parametrize(
    ("code", "line", "said"),
    [
        ("\ndef my_normalize(s):\n    return s[0]", 3, "in my_normalize, line 3: return s[0]"),
        ("x = 1\nif x\n    pass", 2, "in your code, line 2: if x"),
        ("x = 1\nreturn x", 2, "line 2: return x"),
        ("print（1)", 1, "English sign '(' in place of '（'"),
        ("x = “a”", 1, "English sign '\"' in place of '“'"),
        ("if 1:\n\u3000\u3000pass", 2, "has a full-width space"),
        ("\noops", 2, "in your code, line 2: oops"),
        ("def my_normalize(s):\n    print(s)", None, "print only shows a value"),
        ("import pandas as pd", 1, "no module 'pandas'"),
        ("from nbcore import NaiveBayes", 1, "use the notebook"),
        ("import nbcore.datasets", 1, "use the notebook"),
        ("input('x?')", 1, "cannot answer input()"),
        ("raise SystemExit", 1, "SystemExit"),
        ("def normalize(s): ...", None, "Define my_normalize"),
        ("\nmy_smooth({}, 1)", 2, "not written my_smooth yet. Do exercise 5.5"),
    ],
)
def test_a_mistake_is_explained_at_the_readers_own_line(run, code, line, said):
    outcome = run(code, "1.5")
    assert (outcome.correct, outcome.line) == (False, line)
    assert said in outcome.message and "runner" not in outcome.message


def test_nbcore_gives_its_tokeniser_and_points_to_the_notebook(run):
    outcome = run("import nbcore\nnbcore.tokenize('Free 领取')")
    assert outcome.printed == "['free', '领', '取', '领取']\n"
    assert "use the notebook" in outcome.notes[0]


def test_numpy_is_asked_for_only_by_an_import_that_runs(run):
    assert run("# import numpy\nif False:\n    import numpy").needs is None
    assert run("try:\n    import numpy.linalg\nexcept:\n    pass").needs == "numpy"


def test_a_run_leaves_nothing_to_the_next(run):
    run("import sys\nfrom melons_en import rows\nrows.clear()\nleft = sys.stdout = None")
    assert run("from melons_en import rows\nlen(rows), 'left' in dir()").printed == "(17, False)\n"


def test_another_exercise_runs_only_if_it_is_called_and_prints_nothing(run):
    saved = {"1.5": f"{SOLVED['1.5']}\nprint('a trial')", "4.5": "import numpy"}
    for start in ("", "from my_bayes import *\n"):
        outcome = run(f"{start}my_normalize({{'a': 2}})", saved=saved)
        assert (outcome.printed, outcome.needs) == ("{'a': 1.0}\n", None)


@pytest.mark.parametrize("code", ["def my_table(*_):\n    oops", "def my_table(*_): ...\noops"])
def test_an_error_in_another_exercise_names_that_exercise(run, code):
    outcome = run(SOLVED["12.6"], "12.6", SOLVED | {"2.4": code})
    assert outcome.notes[0] == outcome.interrupted[0]
    assert outcome.notes[0] == "This happened in your code for exercise 2.4."
    assert "line 2: oops" in outcome.message


def test_the_classifier_names_the_earlier_function_that_is_wrong(run):
    saved = SOLVED | {"5.5": SOLVED["5.5"].replace(*MISTAKES["5.5"])}
    outcome = run(SOLVED["12.6"], "12.6", saved)
    assert not outcome.correct
    assert [note for note in outcome.notes if "does not pass" in note] == [
        "Your my_smooth does not pass exercise 5.5 yet. Correct it first."
    ]
    assert run(SOLVED["5.5"] + SOLVED["12.6"], "12.6", saved).correct  # its own comes first


@pytest.mark.parametrize(("language", "good"), [("en", "good"), ("zh", "好瓜")])
def test_the_listing_gives_the_posterior_of_chapter_6(run, language, good):
    assert f"P({good} | x) = 45927/54119" in run(cells.textbook_program(language)).printed


def test_what_the_page_lacks_stops_the_build(tmp_path):
    with pytest.raises(TypeError, match="page lacks"):
        library.pickled([Case({"x": np.float64(1)}, 1)])
    (tmp_path / "module.py").write_text("from nbcore.classifier import NaiveBayes")
    with pytest.raises(ImportError, match="runs in the page"):
        library.sources(tmp_path / "module.py")


def test_a_files_pieces_join_to_that_file(tmp_path):
    content = np.random.default_rng(0).bytes(2 * runtime.PIECE_BYTES)
    pieces = [tmp_path / name for name, _ in runtime.write_pieces(tmp_path, "a.wasm", content)]
    packed = b"".join(base64.b64decode(path.read_text().split('"')[1]) for path in pieces)
    assert len(pieces) == 3 and gzip.decompress(packed) == content


def test_a_wheel_with_another_hash_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(runtime, "CACHE", tmp_path)
    (tmp_path / f"numpy-{runtime.NUMPY}-cp-cp-{runtime.PLATFORM}.whl").write_text("other")
    with pytest.raises(RuntimeError, match="pinned hash"):
        runtime.numpy_wheel()


def test_without_pyodide_an_exercise_points_to_its_notebook(tmp_path, monkeypatch):
    said = []
    monkeypatch.setattr(runtime, "PYODIDE", tmp_path / "absent")
    monkeypatch.setattr(coding.logging, "getLogger", lambda _: SimpleNamespace(info=said.append))
    config, builder = SimpleNamespace(language="en"), SimpleNamespace(name="html")
    app = SimpleNamespace(outdir=tmp_path, config=config, builder=builder)
    source = nodes.container("", nodes.literal_block("", STUBS["1.5"]), classes=["cell_input"])
    page = nodes.section("", nodes.container("", source))
    coding.write_python(app)
    coding.mark(app, page, "chapters/01")
    assert len(said) == 1 and "npm" in said[0] and list(tmp_path.iterdir()) == []
    assert "use the notebook" in page.astext() and "data-coding" not in page.astext()
