"""Find a student's first wrong step, and name the slip behind it.

web/engine/diagnosis.js does the same in the page. Both run tests/cases/diagnosis.json.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, TypedDict

from nbcore.practice.marking import Feedback, mark
from nbcore.practice.typed import SAME, Refused, read
from nbcore.practice.wording import OUTCOMES, SENTENCES, SLIPS
from nbcore.support.language import paragraph, say

#: The kinds of line that come from the table alone, and build on no other line.
COUNTED = ("prior", "conditional", "mean")


class Line(TypedDict):
    """A line of the right working, with a value and its arithmetic for each class."""

    kind: str
    label: str
    values: list[float]
    workings: list[str]


class Slipped(TypedDict):
    """The working under a slip, as lines × classes. A line that stays right may be None."""

    slip: str
    values: list[list[float] | None]


class Key(TypedDict):
    classes: list[str]
    lines: list[Line]
    slipped: list[Slipped]
    #: The positions of the classes that are a right verdict.
    best: list[int]


@dataclass(frozen=True)
class _Entry:
    """What the student typed for class `k` of line `i`."""

    i: int
    k: int
    typed: Any
    right: float

    def under(self, slipped: Slipped) -> float | None:
        """The step's value under the slip, if the slip changes it."""
        line = slipped["values"][self.i]
        if line is None or abs(line[self.k] - self.right) <= SAME * abs(self.right):
            return None
        return line[self.k]

    def marked(self, among: list[Slipped]) -> tuple[str, list[Slipped]]:
        values = [(each, value) for each in among if (value := self.under(each)) is not None]
        outcome, fitting = mark(self.typed, self.right, [value for _, value in values])
        return outcome, [values[n][0] for n in fitting]

    def contradicts(self, slipped: Slipped) -> bool:
        try:
            return (value := self.under(slipped)) is not None and not read(self.typed).could_be(
                value
            )
        except Refused:
            return False


@dataclass(frozen=True)
class Fault:
    """An entry that is not right, with the slips that would give it."""

    i: int
    k: int
    outcome: str
    slips: tuple[str, ...]
    #: What to tell the student.
    why: str


def faults(
    key: Key, typed: Sequence[Sequence[Any]], wording: Mapping[str, Sequence[str]] = SLIPS
) -> list[Fault]:
    """Every step that is not right. The steps are lines × classes, with None for a gap."""
    entries = [
        _Entry(i, k, text, key["lines"][i]["values"][k])
        for i, line in enumerate(typed)
        for k, text in enumerate(line)
        if text is not None and str(text).strip()
    ]
    possible = _uncontradicted(key, entries)
    marks = [(entry, *entry.marked(possible)) for entry in entries]
    wrong = [each for each in marks if each[1] != "right"]
    found = []
    for entry, outcome, suspects in wrong:
        slips: tuple[str, ...] = ()
        if outcome == "slip":
            # Two slips may agree on one step. Prefer the one that explains most of the others.
            votes = [sum(each in fitting for *_, fitting in wrong) for each in suspects]
            slips = (*dict.fromkeys(s["slip"] for s, n in zip(suspects, votes) if n == max(votes)),)
            why = advice_on(slips, wording)
        elif outcome == "wrong" and entry.marked(key["slipped"])[0] == "slip":
            why = say(SENTENCES["contradicted"])
        else:
            why = say(OUTCOMES[outcome])
        found.append(Fault(entry.i, entry.k, outcome, slips, why))
    return found


def advice_on(slips: Sequence[str], wording: Mapping[str, Sequence[str]] = SLIPS) -> str:
    return paragraph(
        say(SENTENCES["another slip" if n else "slip"], slip=say(name), advice=say(advice))
        for n, (name, advice) in enumerate(wording[slip] for slip in slips)
    )


def judge(key: Key, typed: Sequence[Sequence[Any]], verdict: int | None) -> Feedback:
    """Check the steps, and then the verdict."""
    if not (wrong := faults(key, typed)):
        return _judge_verdict(key, verdict)
    fault = min(wrong, key=lambda each: each.outcome == "undecided")
    line = key["lines"][fault.i]
    sentences = [
        say(SENTENCES["place"], line=line["label"], name=key["classes"][fault.k]),
        fault.why,
    ]
    if fault.outcome in ("slip", "wrong"):
        sentences.append(say(SENTENCES["working"], working=line["workings"][fault.k]))
    return Feedback(False, paragraph(sentences), fault.slips)


def _uncontradicted(key: Key, entries: list[_Entry]) -> list[Slipped]:
    """The slips that show in every entry that they would change.

    Below the first wrong line, a wrong step that builds on others counts against no slip, because
    a second mistake may have gone into it.
    """
    wrong = [entry for entry in entries if entry.marked([])[0] != "right"]
    built_on_others = [
        entry
        for entry in wrong
        if entry.i > wrong[0].i and key["lines"][entry.i]["kind"] not in COUNTED
    ]
    evidence = [entry for entry in entries if entry not in built_on_others]
    return [each for each in key["slipped"] if not any(e.contradicts(each) for e in evidence)]


def _judge_verdict(key: Key, verdict: int | None) -> Feedback:
    if verdict is None:
        return Feedback(False, say(SENTENCES["no verdict"]))
    if verdict in key["best"]:
        return Feedback(True, say(OUTCOMES["right"]))
    last = key["lines"][-1]
    if sum(line["kind"] == "posterior" for line in key["lines"]) > 1:
        return Feedback(False, say(SENTENCES["not last likeliest"], line=last["label"]))
    by_risk = last["kind"] == "risk"
    return Feedback(False, say(SENTENCES["not least risk" if by_risk else "not likeliest"]))
