"""Answers and slips for chapter 12: your own data."""

import textwrap
import warnings
from fractions import Fraction as F

from nbcore import datasets
from nbcore.classifier import NaiveBayes
from nbcore.families.multinomial import Multinomial
from nbcore.practice.cases import Case, call_classifier
from nbcore.practice.questions import MultipleChoice, Numeric
from nbcore.support.language import say


def _whole_classifier() -> list[Case]:
    cases = []
    for name, lam, text, row in [
        ("tennis", 1, [], {"outlook": "sunny", "wind": "strong"}),
        ("tennis", 1, [], {"outlook": "snow", "wind": "weak"}),
        ("watermelon-missing", 0.5, [], {"color": "light", "root": None, "sound": "crisp"}),
        ("penguins", 1, [], {"island": "Dream", "bill_length_mm": 44.0, "body_mass_g": None}),
        ("spam", 2, ["subject"], {"subject": "Free offer for zxqv, free"}),
        ("spam", 1, ["subject"], {"subject": "new " * 300}),
    ]:
        X, y = datasets.load(name)
        model = NaiveBayes(smoothing=lam, attributes=dict.fromkeys(text, Multinomial())).fit(X, y)
        rows = X.astype(object).where(X.notna(), None).to_dict("records")
        arguments = {"lam": lam, "text": text, "rows": rows, "labels": y.tolist(), "row": row}
        with warnings.catch_warnings(action="ignore"):  # one row has an unknown value on purpose
            expected = dict(zip(model.classes_, model.predict_proba(row)[0].tolist()))
        description = f"data={name!r}, lam={lam}, row={textwrap.shorten(str(row), 90)}"
        cases.append(Case(arguments, expected, description, call_classifier))
    return cases


QUESTIONS = {
    "12.1": lambda: MultipleChoice(
        (say("Leave it as a number."), say("A Gaussian would put bus 2 between bus 1 and bus 3.")),
        (say("Model it with nb.Categorical()."), None),
        (
            say("Cut it into quantile bins."),
            say("That would merge routes because their numbers are close."),
        ),
        (
            say("Drop it as an ID."),
            say("An ID has a new value in every row. Each route has many rows."),
        ),
    ),
    "12.2": lambda: Numeric(
        F(940, 1000),
        {
            F(1, 2): say("The baseline names the commonest class, and does not toss a coin."),
            F(60, 1000): say("That is its error rate."),
        },
    ),
    "12.3": lambda: Numeric(
        1 - F(1, 20),
        {F(1, 20): say("That is the chance of an error at which the two risks are equal.")},
        bounds=">≥",
    ),
    "12.4": lambda: MultipleChoice(
        (
            say("It changes a lot, since species differ in size."),
            say("Naive Bayes cannot use that."),
        ),
        (say("It hardly changes."), None),
        (
            say("It becomes exactly one half."),
            say("The four measurements still give their evidence."),
        ),
    ),
}

CASES = {
    "12.6": _whole_classifier,
}
