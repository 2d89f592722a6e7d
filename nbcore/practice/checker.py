"""Check a student's answer to an exercise, and say what went wrong."""

from collections.abc import Mapping
from typing import Any

from nbcore.practice.cases import check_code
from nbcore.practice.exercises import CASES, QUESTIONS
from nbcore.practice.marking import Feedback
from nbcore.support.language import say
from nbcore.support.messages import listing


def check(exercise: str, answer: Any) -> Feedback:
    """Check a function, a number or a letter. A mistake in your code is reported, not raised.

    Parameters
    ----------
    exercise
        Its number, such as ``"5.5"``.

    Examples
    --------
    >>> practice.check("1.5", lambda scores: scores)
    Not yet. For scores={'bad': 0.02, 'good': 0.06}
      expected {'bad': 0.25, 'good': 0.75}
      but got  {'bad': 0.02, 'good': 0.06}
    >>> practice.check("1.1", "20%")
    Right.
    """
    label = known(exercise, QUESTIONS | CASES)
    if label in QUESTIONS:
        return QUESTIONS[label]().check(answer)
    return check_code(answer, CASES[label]())


def known(exercise: Any, labels: Mapping[str, Any]) -> str:
    """The exercise's number as text, once it is known to be among the labels."""
    label = str(exercise)
    if label not in labels:
        near = [other for other in labels if other.split(".")[0] == label.split(".")[0]]
        raise ValueError(
            say(
                "Exercise {label} has no such check. Choose from {labels}.",
                label=label,
                labels=listing(near or labels),
            )
        )
    return label
