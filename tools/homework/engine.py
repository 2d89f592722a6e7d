"""The page's engine, which draws and works the newer forms of problem and a lecturer's own.

web/marker.js has the functions that are called here.
"""

import atexit
import functools
import hashlib
import json
import math
from collections.abc import Sequence
from typing import Any

from nbcore.practice.diagnosis import Slipped
from nbcore.support.language import web_catalogue
from tools.bundles import bundle
from tools.homework.tasks import Entered, Line, Part, Task, Worked

#: The kinds of line whose right value may be below 0.
SIGNED = ("mean", "new mean", "risk", "threshold", "coefficient")


class _Engine:
    def __init__(self) -> None:
        from py_mini_racer import MiniRacer  # the seven kinds of nbcore.practice do without it

        self.racer = MiniRacer()
        atexit.register(self.racer.close)
        self.racer.eval(bundle("marker.js").read_text(encoding="utf-8"))
        self.catalogue: dict[str, Any] | None = None


_engine = functools.cache(_Engine)


def call(name: str, *arguments: Any) -> Any:
    engine, catalogue = _engine(), web_catalogue()
    if engine.catalogue is not catalogue:
        engine.catalogue = catalogue
        engine.racer.call("speak", catalogue)
    return engine.racer.call(name, *arguments)


@functools.lru_cache(16)
def _slipped(problem: str, n: int, entered: str) -> list[Slipped]:
    """The marks and the search for filler ask for the same workings, which are slow to make."""
    return call("slipped", problem, n, json.loads(entered))


@functools.cache
def slips() -> dict[str, list[str]]:
    """Each slip's name and advice, as messages that are not yet translated."""
    return call("slips")


def fingerprint(drawn: dict[str, Any]) -> str:
    """Made only of what the student sees, so it leaves out the number of a drawn problem."""
    seen = {name: value for name, value in drawn.items() if name != "number"}
    return hashlib.sha256(json.dumps(seen, sort_keys=True).encode()).hexdigest()[:12]


class Question(Part):
    def __init__(self, drawn: dict[str, Any], n: int, facts: Any, smoothing: float) -> None:
        self.address, choices = (json.dumps(drawn), n), facts["choices"]
        lines = [Line(**line, may_be_negative=line["kind"] in SIGNED) for line in facts["lines"]]
        verdict, stored = choices[facts["best"]] if choices else "", drawn.get("choices", choices)
        super().__init__(facts["request"], lines, choices, stored, verdict, smoothing, slips())
        self.key = self._worked(facts["key"])

    def work(self, entered: Entered = ()) -> Worked:
        return self._worked(*call("work", *self.address, [_floats(entered)], True))

    def values(self, each: Sequence[Entered]) -> list[list[list[float]]]:
        found = call("work", *self.address, [*map(_floats, each)], False)
        return [self._worked(one).values for one in found]

    def slipped(self, entered: Entered = ()) -> list[Slipped]:
        return _slipped(*self.address, json.dumps(_floats(entered)))

    def as_meant(self, typed: Sequence[Sequence[str]]) -> Sequence[Sequence[str]]:
        return call("asMeant", *self.address, typed)

    def _worked(self, found: dict[str, Any]) -> Worked:
        # Numbers that cancel may leave a rounding error, where a student rightly writes 0.
        values = [
            [0.0 if line.may_be_negative and abs(x) < 1e-12 else x for x in _nans(own)]
            for line, own in zip(self.lines, found["values"])
        ]
        return Worked(values, found["steps"], _nans(found["merits"]))


def task(kind: str, drawn: dict[str, Any]) -> Task:
    found = call("problem", json.dumps(drawn))
    parts: list[Part] = [
        Question(drawn, n, facts, found["smoothing"]) for n, facts in enumerate(found["parts"])
    ]
    return Task(kind, fingerprint(drawn), found["points"], found["shown"], parts, drawn)


def _floats(entered: Entered) -> list[list[float | None]]:
    return [[None if each is None else float(each) for each in line] for line in entered]


def _nans(line: list[float | None]) -> list[float]:
    return [math.nan if each is None else each for each in line]
