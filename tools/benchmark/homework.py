"""The time to write sheets for a class of 300, and to mark an answer file from each student."""

import json
import math
import os
import random
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from tools.homework.answers import FORMAT, VERSION
from tools.homework.keys import require_key
from tools.homework.tasks import Part
from tools.homework.variants import FORMS, KINDS, USUAL, sheets

ROOT = Path(__file__).parents[2]
SEED, STUDENTS = 7, 300
SHEETS: dict[str, list[object]] = {
    "The usual four": ["--kinds", *USUAL],
    "The seven kinds of chapter 13": ["--kinds", *KINDS],
    "The nine forms of the practice page": ["--kinds", *FORMS],
    "The three example files": ["--problems", ROOT / "examples" / "problems"],
    "Nine files, one of each form": ["--problems", ROOT / "tests" / "cases" / "problems-version-1"],
}


def entered(part: Part, digits: int, rng: random.Random) -> dict[str, Any]:
    """Each question has a slip with probability one half."""
    values = part.key.values
    if rng.random() < 0.5 and (slipped := part.slipped()):
        values = [own or right for own, right in zip(rng.choice(slipped)["values"], values)]
    steps = [["" if math.isnan(v) else f"{v:.{digits}g}" for v in line] for line in values]
    return {"steps": steps, "verdict": dict(zip(part.choices, part.stored)).get(part.verdict, "")}


def hand_in(folder: Path, written: Path) -> None:
    """Half the students write three digits, and the others four."""
    key, rng = require_key(written), random.Random(0)
    assert key.design
    folder.mkdir()
    for n, tasks in enumerate(sheets(SEED, STUDENTS, key.design, key.drawn), 1):
        problems = [
            {"kind": task.kind, "fingerprint": task.fingerprint} | entered(part, 3 + n % 2, rng)
            for task in tasks
            for part in task.parts
        ]
        answers = {"format": FORMAT, "version": VERSION, "name": f"学生{n}", "student": f"{n:06}"}
        answers |= {"variant": n, "same_size": False, "saved": "2026-01-01T00:00:00Z"}
        (folder / f"{n}.json").write_text(json.dumps(answers | {"problems": problems}))


def seconds(*arguments: object) -> float:
    """The processor's time for a whole command, imports included. It runs on Linux and macOS."""
    start = sum(os.times()[2:4])
    subprocess.run(
        [sys.executable, "-m", *map(str, arguments)], check=True, stdout=subprocess.DEVNULL
    )
    return sum(os.times()[2:4]) - start


def report() -> Iterator[str]:
    yield "| Problems on a sheet | Writing the sheets, s | Marking, s |\n|---|---|---|"
    for name, options in SHEETS.items():
        with tempfile.TemporaryDirectory() as temporary:
            roster, out, answers, marks = (Path(temporary, n) for n in ("a.csv", "s", "in", "m"))
            rows = (f"{n:06},学生{n}\n" for n in range(1, STUDENTS + 1))
            roster.write_text("学号,姓名\n" + "".join(rows), encoding="utf-8")
            writing = seconds(
                "tools.sheets", f"--seed={SEED}", "--roster", roster, "--out", out, *options
            )
            hand_in(answers, out)
            marking = seconds("tools.grade", answers, "--key", out, "--out", marks)
        yield f"| {name} | {writing:.1f} | {marking:.1f} |"
