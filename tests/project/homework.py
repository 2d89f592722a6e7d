"""What the tests of own problems and class lists share: a student's answers, and the commands."""

import base64
import csv
import json
import zlib
from pathlib import Path

from tools import grade, sheets
from tools.homework import variants
from tools.homework.keys import require_key

ROOT = Path(__file__).parents[2]
FROZEN = ROOT / "tests" / "cases" / "problems-version-1"
SPAM = "P(spam) = {0.11 to 0.39}\nP(w | spam) = {0.6 to 0.9}\nP(w | ham) = 0.1\nP(spam | w) = ?\n"


def written(out, *options):
    """The key of new sheets, and each student's problems."""
    sheets.main([f"--out={out}", *map(str, options)])
    key = require_key(Path(out))
    return key, list(variants.sheets(key.seed, key.variants, key.design, key.drawn))


def entered(part, slip=None):
    """The steps to four digits, under the slip if it changes any, and the key's verdict."""
    values = next((each["values"] for each in part.slipped() if each["slip"] == slip), None)
    lines = [own or right for own, right in zip(values or part.key.values, part.key.values)]
    verdict = dict(zip(part.choices, part.stored)).get(part.verdict, "")
    return {"steps": [[f"{value:#.4g}" for value in line] for line in lines], "verdict": verdict}


def answer_file(tasks, variant, name, student, slip=None, **changes):
    problems = [
        {"kind": task.kind, "fingerprint": task.fingerprint} | entered(part, slip)
        for task in tasks
        for part in task.parts
    ]
    facts = {"format": "nbcore-answers", "version": 1, "name": name, "student": student}
    facts |= {"variant": variant, "same_size": False, "saved": "2026-03-01T09:00:00.000Z"}
    return json.dumps(facts | {"problems": problems} | changes)


def as_text(file):
    return (
        "nbanswers1 " + base64.b32encode(zlib.compress(file.encode())).decode().strip("=").lower()
    )


def put(folder, files):
    for name, content in files.items():
        path = Path(folder, name)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return folder


def rows_of(path, encoding="utf-8-sig", delimiter=","):
    with Path(path).open(encoding=encoding, newline="") as file:
        return list(csv.reader(file, delimiter=delimiter))


def graded(answers, out, *options):
    """The rows of marks.csv, by the student's number."""
    grade.main([str(answers), f"--out={out}", *map(str, options)])
    head, *rows = rows_of(Path(out, "marks.csv"))
    return {row[0]: dict(zip(head, row)) for row in rows}
