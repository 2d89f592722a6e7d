"""How a coding exercise is tried on its cases. The library, not a solution, says what is right.

The built book runs this file in the page, so it imports nothing that needs numpy or pandas.
"""

import copy
import math
import numbers
import traceback
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from nbcore.practice.marking import Feedback
from nbcore.support.language import say


def call_function(answer: Callable[..., Any], *arguments: Any) -> Any:
    return answer(*arguments)


def call_classifier(kind: Any, lam: float, text: Any, rows: Any, labels: Any, row: Any) -> Any:
    model = kind(lam, text)
    model.fit(rows, labels)
    return model.posterior(row)


@dataclass(frozen=True)
class Case:
    """The page gets a pickle of it, so it holds only built-in types and this file's functions."""

    arguments: dict[str, Any]
    expected: Any
    #: Stands for arguments that are too long to print.
    description: str = ""
    call: Callable[..., Any] = call_function


def cases_of(right: Callable[..., Any], *inputs: tuple[Any, ...]) -> Callable[[], list[Case]]:
    """One case for each tuple of arguments, which expects what `right` returns."""
    names = right.__code__.co_varnames
    return lambda: [Case(dict(zip(names, each)), right(*each)) for each in inputs]


def check_code(answer: Any, cases: list[Case]) -> Feedback:
    """Try a function or a class on each case, and report the first that it fails."""
    if not callable(answer):
        return Feedback(False, say("Pass the function itself, with no brackets after its name."))
    for case in cases:
        if complaint := _complaint(answer, case, first=case is cases[0]):
            return Feedback(False, complaint)
    return Feedback(True, say("Right, on all {n} cases.", n=len(cases)))


def _complaint(answer: Callable[..., Any], case: Case, first: bool) -> str | None:
    arguments = copy.deepcopy(case.arguments)
    given = case.description or ", ".join(f"{k}={_shown(v)}" for k, v in arguments.items())
    facts = {"given": given, "expected": _shown(case.expected)}
    try:
        result = case.call(answer, *arguments.values())
    except Exception as error:
        complaint = say(
            "Not yet. For {given}\n  expected {expected}\n  but it raised {error}",
            error=f"{type(error).__name__}: {error}",
            **facts,
        )
        return "\n  ".join([complaint, *own_lines(error, getattr(answer, "__module__", None))])
    if first and (result is None or result is ...):
        if _is_begun(answer):
            return say("Your code gives no result. End it with a return: print only shows a value.")
        return say("No result yet. Write your code in place of the dots, and end it with a return.")
    if not _close(result, case.expected):
        return say(
            "Not yet. For {given}\n  expected {expected}\n  but got  {result}",
            result=_shown(result),
            **facts,
        )
    if arguments != case.arguments:
        return say(
            "Nearly. For {given} the result is right, but your code changed its arguments.",
            given=given,
        )
    return None


def _is_begun(answer: Any) -> bool:
    """Whether the function, or a classifier's `posterior`, uses any name. The dots use none."""
    code = getattr(getattr(answer, "posterior", answer), "__code__", None)
    return bool(code and code.co_names)


def own_lines(error: BaseException, module: str | None) -> list[str]:
    """The last lines of the student's own code that led to the error, the innermost first."""
    own = [
        (frame, line)
        for frame, line in traceback.walk_tb(error.__traceback__)
        if frame.f_globals.get("__name__") == module
    ]
    return [
        say(
            "in {function}, line {line}: {code}",
            function=at.filename if at.name == "<module>" else at.name,
            line=at.lineno,
            code=at.line,
        )
        for at in traceback.StackSummary.extract(reversed(own), limit=3)
    ]


def _close(result: Any, expected: Any) -> bool:
    if isinstance(expected, Mapping):
        return (
            (isinstance(result, Mapping) or type(result).__name__ == "Series")  # of pandas
            and set(result.keys()) == set(expected)
            and all(_close(result[key], value) for key, value in expected.items())
        )
    if isinstance(expected, str):
        return isinstance(result, str) and result == expected
    return isinstance(result, numbers.Real) and math.isclose(
        result, expected, rel_tol=1e-7, abs_tol=1e-12
    )


def _shown(value: Any) -> str:
    if isinstance(value, Mapping):
        return "{" + ", ".join(f"{key!r}: {_shown(item)}" for key, item in value.items()) + "}"
    return f"{value:.8g}" if isinstance(value, float) else repr(value)
