"""A problem as a sheet sets it and as the scheme marks it, whoever works it out.

Python works the seven kinds of `nbcore.practice`. The page's engine works all others: see `engine`.
"""

import re
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

from nbcore.practice.diagnosis import Slipped
from nbcore.practice.exam import Problem
from nbcore.practice.wording import SLIPS
from nbcore.practice.working import Number
from nbcore.support.language import say

POINTS = 10
#: A student's numbers, as lines × columns. None stands for the value that a step should have had.
Entered = Sequence[Sequence[Number | None]]
#: A paragraph, {"lines": […]} or {"table": [head, row, …]}.
Shown = str | dict[str, list[Any]]


class Line(NamedTuple):
    kind: str
    label: str
    #: The classes or the actions. A line of one number has one column, with no name.
    columns: list[str]
    #: The count on top of each column's fraction, if it is one.
    counts: list[int | None]
    may_be_negative: bool = False

    def place(self, k: int) -> str:
        name = self.columns[k]
        return say("{line}, for {name}", line=self.label, name=name) if name else self.label


class Worked(NamedTuple):
    """A working, as lines × columns. A step that a mistake left undefined is NaN."""

    values: list[list[float]]
    #: As text, each is its arithmetic and its result.
    steps: Sequence[Sequence[object]]
    #: What the verdict makes largest.
    merits: Sequence[Number]


@dataclass
class Part(ABC):
    """One question: its lines of boxes, and its verdict if there are `choices`."""

    request: str
    lines: list[Line]
    choices: list[str]
    #: The choices as an answer file names them, which is the same in every language.
    stored: list[str]
    verdict: str
    smoothing: float
    #: Each slip's name and advice.
    slips: Mapping[str, Sequence[str]]

    @abstractmethod
    def work(self, entered: Entered = ()) -> Worked:
        """The working, in which each line builds on what is entered above it."""

    @abstractmethod
    def slipped(self, entered: Entered = ()) -> list[Slipped]:
        """The same under each slip that changes it."""

    def values(self, each: Sequence[Entered]) -> list[list[list[float]]]:
        """Only the numbers, of several workings."""
        return [self.work(entered).values for entered in each]

    def as_meant(self, typed: Sequence[Sequence[str]]) -> Sequence[Sequence[str]]:
        """The steps, with the value in place of any other accepted way to write it."""
        return typed

    @cached_property
    def key(self) -> Worked:
        return self.work()


@dataclass(frozen=True)
class Task:
    kind: str
    fingerprint: str
    points: float
    shown: list[Shown]
    parts: list[Part]
    #: What the engine needs to work it again. The key stores it.
    drawn: dict[str, Any] | None = None
    #: The name of a lecturer's file, which no student is shown.
    file: str = ""


class Generated(Part):
    def __init__(self, problem: Problem) -> None:
        self.problem, classes, rows = problem, problem.classes, problem.work().rows
        self.names, lines = list(rows), []
        for row in rows.values():
            tops = [re.match(r"\(?(\d+)[ /]", step.arithmetic) for step in row.steps]
            lines.append(Line(row.kind, row.label, classes, [t and int(t[1]) for t in tops]))
        stored, smoothing = problem.original.classes, float(problem.smoothing)
        super().__init__("", lines, classes, stored, problem.verdict, smoothing, SLIPS)

    def work(self, entered: Entered = ()) -> Worked:
        working = self.problem.work(entered=dict(zip(self.names, entered)))
        sign = -1 if self.problem.costs else 1
        return Worked(
            list(working.floats().values()),
            [row.steps for row in working.rows.values()],
            [sign * value for value in working.carried(self.names[-1])],
        )

    def slipped(self, entered: Entered = ()) -> list[Slipped]:
        if not entered:
            return self.problem.marking_key()["slipped"]
        return [each for _, each in self.problem.wrong_workings(dict(zip(self.names, entered)))]


def generated(kind: str, problem: Problem) -> Task:
    shown: list[Shown] = [problem.statement, *({"table": each} for each in problem.tables())]
    return Task(kind, problem.fingerprint, POINTS, shown, [Generated(problem)])
