"""Tell entries that could be real work from filler, on which no later step may build.

An entry is a guess if neither the key, nor the student's earlier steps, nor a slip gives it.
Every miscount is a guess, so a guess is filler only if the entries around it show no work.
"""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from nbcore.practice.diagnosis import COUNTED
from nbcore.practice.marking import CLOSE
from nbcore.practice.typed import Typed
from tools.homework.tasks import Entered, Part

#: A line of the working, and a class.
Place = tuple[int, int]
#: Smoothing by a wrong formula usually leaves a probability within this of the key, relatively.
NEAR = 0.2
#: With so few counted boxes, one mistake can change half of them.
FEW = 4


@dataclass(frozen=True)
class _Line:
    kind: str
    #: The entries, by class. Those that are empty or unreadable are left out.
    entries: dict[int, Typed]
    key: list[float]
    guesses: list[int]
    #: The count on top of each class's fraction, if it is one.
    counts: list[int | None]

    @property
    def values(self) -> list[float]:
        return [_rounded(each) for each in self.entries.values()]

    @property
    def is_all_guessed(self) -> bool:
        return len(self.guesses) == len(self.entries)


def find_filler(
    part: Part, numbers: Sequence[Sequence[Typed | None]], entered: Entered
) -> set[Place]:
    """The places of the filler, among entries that are lines × classes."""
    lines = _lines(part, numbers, entered)
    counted = [line for line in lines.values() if line.kind in COUNTED]
    has_counts = any(_has_the_counts(counted, added) for added in {0, 1, part.smoothing})
    boxes = sum(len(line.columns) for line in part.lines if line.kind in COUNTED)
    is_counted = has_counts or _comes_from_the_table(counted, boxes <= FEW)
    found: set[Place] = set()
    above: list[_Line] = []
    for i, line in lines.items():
        if line.kind in COUNTED:
            is_blank = len(line.guesses) > 1 and {*line.values} <= {0, 1} and not has_counts
            classes = line.guesses if is_blank or not is_counted else []
        elif found:  # what is worked out from filler is filler
            classes = [k for k, each in line.entries.items() if not _fits(each, line.key[k])]
        elif line.is_all_guessed and ((i > 0 and not above) or _needs_no_arithmetic(line, above)):
            classes = line.guesses
        else:
            classes = [
                k
                for k in line.guesses
                if line.entries[k].value in (0, 1) and line.kind != "variance"
            ]
        found.update((i, k) for k in classes)
        above.append(line)

    # A number that fills many boxes is right in some of them by chance.
    values = {(i, k): v for i, line in lines.items() for k, v in zip(line.entries, line.values)}
    uses = Counter(values[place] for place in found)
    if 2 * sum(uses[value] > 0 for value in values.values()) > len(values):
        found.update(place for place, value in values.items() if uses[value] > 1)
    return found


def _lines(
    part: Part, numbers: Sequence[Sequence[Typed | None]], entered: Entered
) -> dict[int, _Line]:
    """The lines that have an entry. A slip explains a line only if it gives all of it."""
    lines = {}
    slipped: list[list[list[float] | None]] = []
    for i, (following, key) in enumerate(zip(part.work(entered).values, part.key.values)):
        entries = {k: each for k, each in enumerate(numbers[i]) if each}
        guesses = [
            k
            for k, each in entries.items()
            if not (_fits(each, key[k]) or _fits(each, following[k]))
        ]
        if guesses:
            slipped = slipped or [each["values"] for each in part.slipped(entered)]
            for values in filter(None, (each[i] for each in slipped)):
                if all(_fits(each, values[k], digits=2) for k, each in entries.items()):
                    guesses = []
        if entries:
            lines[i] = _Line(part.lines[i].kind, entries, key, guesses, part.lines[i].counts)
    return lines


def _fits(number: Typed, target: float, digits: int = 1) -> bool:
    """Whether the number is the target, rounded or cut short to at least so many digits."""
    if not number.approximate or number.digits < digits or number.value in (0, 1):
        return number.near(target)
    last_digit = number.half_unit * (2 if number.digits > 1 else 1)
    return number.near(target, max(last_digit, CLOSE * abs(target)))


def _rounded(number: Typed) -> float:
    return float(f"{number.value:.9g}")


def _is_round(value: float) -> bool:
    return value == float(f"{value:.1g}")


def _has_the_counts(lines: list[_Line], added: float) -> bool:
    """Whether every guess is its own count, plus `added`, over some whole number."""

    def fits(number: Typed, count: int | None) -> bool:
        if count is None or not number.value:
            return count is not None and count + added == 0
        bottom = round((count + added) / number.value)
        return (
            0 < bottom <= 40
            and (number.digits > 1 or number.value == 1)
            and number.could_be((count + added) / bottom)
        )

    guesses = [(line.entries[k], line.counts[k]) for line in lines for k in line.guesses]
    is_varied = len({each.value for each, _ in guesses}) >= max(2, len(guesses) / 2)
    return is_varied and all(fits(*each) for each in guesses)


def _comes_from_the_table(lines: list[_Line], are_few: bool) -> bool:
    """Whether the guesses are a few miscounts, or the results of one wrong method."""
    guesses = [_rounded(line.entries[k]) for line in lines for k in line.guesses]
    pairs = [(each, line.key[k]) for line in lines for k, each in line.entries.items()]
    if 2 * len(guesses) < len(pairs) + are_few:
        return True
    is_varied = 2 * len({value for value in guesses if not _is_round(value)}) >= len(guesses)
    is_near = 2 * sum(each.near(right, NEAR * abs(right)) for each, right in pairs) > len(pairs)
    return all(map(_is_whole, lines)) or (is_varied and is_near)


def _is_whole(line: _Line) -> bool:
    """Whether the line is explained for every class, or is the key's in another order."""
    entries = sorted(line.entries.values(), key=lambda each: each.value)
    is_reordered = all(map(_fits, entries, sorted(line.key)))
    return len(entries) == len(line.key) and (not line.guesses or is_reordered)


def _needs_no_arithmetic(line: _Line, above: list[_Line]) -> bool:
    """Whether a line that should be worked out is one that can be written without working."""
    values = line.values
    if line.kind == "variance":  # these are often small whole numbers, and may be pooled
        return {*values} <= {0, 1}
    return (
        all(map(_is_round, values))
        or len({*values}) == 1 < len(values)
        or any(values == each.values for each in above)
        or (line.kind == "score" and math.isclose(sum(values), 1, abs_tol=0.001))
    )
