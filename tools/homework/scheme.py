"""The marking scheme: a mark for each step that is right, or that follows from earlier steps."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction

from nbcore.practice import diagnosis
from nbcore.practice.diagnosis import Fault, Slipped
from nbcore.practice.marking import mark
from nbcore.practice.typed import SLACK, Refused, Typed, read
from nbcore.practice.working import Number
from nbcore.support.factors import exact_count
from nbcore.support.language import say
from tools.homework.filler import Place, find_filler
from tools.homework.tasks import Entered, Line, Part, Task, Worked

#: A decimal with this many significant digits is enough, even if a slip gives nearly the same.
DIGITS = 4

Texts = Sequence[Sequence[str]]
Numbers = list[list[Typed | None]]


def wording() -> str:
    return say(
        "Give every step as an exact fraction, or to four significant digits. Each box earns one mark, and so does a verdict. A step or a verdict that follows correctly from your own earlier steps earns its mark, even if those are wrong. Numbers that only fill the boxes earn nothing, and nothing follows from them. Each problem's marks are then scaled to its points."  # noqa: E501
    )


@dataclass(frozen=True)
class Mark:
    """A step or a verdict. Its `result` is "right", "follows", "wrong" or "blank"."""

    typed: str
    result: str
    #: Why a step is wrong.
    fault: Fault | None = None
    #: The step as it follows from the student's own earlier steps, if that is not the key's.
    following: str = ""

    @property
    def is_earned(self) -> bool:
        return self.result in ("right", "follows")


@dataclass(frozen=True)
class Marked:
    part: Part
    steps: list[list[Mark]]
    #: None if the part asks for no verdict.
    verdict: Mark | None
    #: What it would earn if its filler were real work, or None if it has no filler.
    if_real: int | None = None

    @property
    def marks(self) -> list[Mark]:
        return [*(each for line in self.steps for each in line), *filter(None, [self.verdict])]

    @property
    def earned(self) -> int:
        return sum(each.is_earned for each in self.marks)


@dataclass(frozen=True)
class Scored:
    """A problem, whose points are shared equally by the marks of all its parts."""

    task: Task
    parts: list[Marked]

    @property
    def marks(self) -> list[Mark]:
        return [each for part in self.parts for each in part.marks]

    @property
    def earned(self) -> int:
        return sum(part.earned for part in self.parts)

    @property
    def points(self) -> float:
        return self._scaled(self.earned)

    @property
    def if_real(self) -> float:
        return self._scaled(sum(part.if_real or part.earned for part in self.parts))

    def _scaled(self, earned: int) -> float:
        return round(self.task.points * earned / len(self.marks), 2)


def marked(part: Part, typed: Texts, verdict: str) -> Marked:
    """Mark the steps, which are lines × columns, and the verdict."""
    meant = part.as_meant(typed)
    numbers = [[*map(_read, line)] for line in meant]
    entered = [[_carried(n, line) for n in own] for line, own in zip(part.lines, numbers)]
    found = _marked(part, meant, verdict, numbers, entered)
    has_erred = any(each.result == "wrong" for line in found.steps for each in line)
    if has_erred and (filler := find_filler(part, numbers, entered)):
        real = [
            [None if (i, k) in filler else each for k, each in enumerate(line)]
            for i, line in enumerate(entered)
        ]
        without = _without(filler, _marked(part, meant, verdict, numbers, real))
        found = replace(without, if_real=found.earned)
    steps = [[replace(m, typed=t) for m, t in zip(*pair)] for pair in zip(found.steps, typed)]
    return replace(found, steps=steps)


def _without(filler: set[Place], found: Marked) -> Marked:
    """Filler earns no mark and shows no slip. A verdict that rests on it alone is a guess."""
    why = say(
        "These entries do not seem to come from the problem, so they earn no mark and nothing "
        "follows from them."
    )
    steps = [
        [
            Mark(each.typed, "wrong", Fault(i, k, "wrong", (), why)) if (i, k) in filler else each
            for k, each in enumerate(line)
        ]
        for i, line in enumerate(found.steps)
    ]
    verdict = found.verdict
    if verdict and verdict.is_earned and not any(m.is_earned for line in steps for m in line):
        verdict = Mark(verdict.typed, "wrong")
    return Marked(found.part, steps, verdict)


def _marked(part: Part, typed: Texts, verdict: str, numbers: Numbers, entered: Entered) -> Marked:
    """The marks, if later steps build on what is `entered`."""
    own = part.work(entered)

    # Working every slip is the slow part, and an answer that is precise and right needs none.
    found = _faults(part, own, [], typed)
    pairs = (pair for line in zip(numbers, own.values) for pair in zip(*line))
    if found or not all(_is_precise(n) or n.near(value) for n, value in pairs if n):
        found = _faults(part, own, part.slipped(entered), typed)
    at = {(fault.i, fault.k): fault for fault in found}
    is_puzzling = any(not fault.slips for fault in found)
    play = _play(part, numbers, entered, own) if is_puzzling else {}
    # A slip may fit only the exact steps above it, if the student entered those rounded.
    others = _faults(part, part.key, part.slipped(), typed) if is_puzzling else []
    explained = {(fault.i, fault.k): fault for fault in others if fault.slips}

    steps: list[list[Mark]] = []
    for i, values in enumerate(own.values):
        has_erred = any(each.result == "wrong" for line in steps for each in line)
        steps.append([])
        for k, (text, number, value) in enumerate(zip(typed[i], numbers[i], values)):
            right, fault = part.key.values[i][k], at.get((i, k))
            is_right = mark(text, right, [])[0] == "right"
            if fault and _is_excused(fault, number, is_right, value, play.get((i, k), 0)):
                fault = None
            if fault or not text.strip():
                result = "wrong" if fault else "blank"
            else:
                result = "follows" if has_erred and not is_right else "right"
            if fault and not fault.slips:
                fault = explained.get((i, k), fault)
            differs = has_erred and not math.isclose(value, right, rel_tol=SLACK)
            following = str(own.steps[i][k]) if differs and math.isfinite(value) else ""
            steps[-1].append(Mark(text, result, fault, following))
    judged = Mark(verdict, _verdict(part, own, verdict)) if part.choices else None
    return Marked(part, steps, judged)


def _faults(part: Part, working: Worked, slipped: list[Slipped], typed: Texts) -> list[Fault]:
    lines = [
        diagnosis.Line(kind=line.kind, label=line.label, values=values, workings=[])
        for line, values in zip(part.lines, working.values)
    ]
    key = diagnosis.Key(classes=part.choices, lines=lines, slipped=slipped, best=[])
    return diagnosis.faults(key, typed, part.slips)


def _is_precise(number: Typed) -> bool:
    return not number.approximate or number.digits >= DIGITS


def _read(text: str) -> Typed | None:
    try:
        number = read(text)
    except Refused:
        return None
    return None if number.bound else number


def _carried(number: Typed | None, line: Line) -> Number | None:
    """The number for later steps to build on. None stands for the value that it should have had."""
    if number is None:
        return None
    size = abs(number.value) if line.may_be_negative else number.value
    if not (size == 0 or 1e-100 < size < 1e9):
        return None
    if number.approximate or number.value < 0:
        return number.value
    exact: Fraction = exact_count(float(number.value))
    return number.value if exact.denominator > 10**6 else exact


def _play(part: Part, numbers: Numbers, entered: Entered, own: Worked) -> dict[Place, float]:
    """How far each step can move, if the student kept more digits than they entered above it."""
    moves = []
    for i, line in enumerate(numbers):
        for k, number in enumerate(line):
            if number and number.approximate and 3 <= number.digits < math.inf and entered[i][k]:
                moves.append([[*each] for each in entered])
                moves[-1][i][k] = number.value + number.half_unit
    moved = part.values(moves)
    return {
        (i, k): sum(abs(values[i][k] - value) for values in moved)
        for i, line in enumerate(own.values)
        for k, value in enumerate(line)
    }


def _is_excused(
    fault: Fault, number: Typed | None, is_right: bool, following: float, play: float
) -> bool:
    """Whether a step earns its mark although it is not plainly what follows from those above."""
    if number is None:
        return False
    if fault.outcome in ("undecided", "slip"):
        return _is_precise(number) and (is_right or fault.outcome == "undecided")
    rounding = number.half_unit if number.approximate and number.digits >= 2 else 0
    return is_right or (play > 0 and number.near(following, play + rounding))


def _verdict(part: Part, own: Worked, verdict: str) -> str:
    if verdict in ("", part.verdict):
        return "right" if verdict else "blank"
    merits = dict(zip(part.choices, own.merits))
    others = [merit for c, merit in merits.items() if c != verdict]
    return "follows" if others and all(merits[verdict] > merit for merit in others) else "wrong"
