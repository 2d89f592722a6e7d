"""Ways to fill a problem's boxes: with filler, and with honest mistakes."""

import math
from fractions import Fraction as F

from nbcore.practice.diagnosis import COUNTED
from tools.homework.scheme import Scored, marked
from tools.homework.tasks import generated


def worked(task, choose, write=str):
    """`choose(i, kind, values)` gives line i, where `values` follow from the lines above it."""
    entered = {}
    for i, name in enumerate(task.lines):
        row = task.work(entered=entered).rows[name]
        entered[name] = choose(i, row.kind, [step.value for step in row.steps])
    return [
        ["" if v is None or math.isnan(v) else write(v) for v in line] for line in entered.values()
    ]


def four_digits(value):
    return f"{float(value):.4g}"


def repeated(*row):
    return lambda rng, i, n: [F(each) if each else None for each in (*row, row[-1])[:n]]


#: Each gives line i, for n classes.
FILLERS = {
    "1 0": repeated("1", "0"),
    "0 1": repeated("0", "1"),
    "1 1": repeated("1", "1"),
    "0 0": repeated("0", "0"),
    "1 and a gap": repeated("1", ""),
    "halves": repeated("1/2", "1/2"),
    "thirds": repeated("1/3", "2/3"),
    "quarters": repeated("3/4", "1/4"),
    "0.6 0.4": repeated("0.6", "0.4"),
    "0.99 0.01": repeated("0.99", "0.01"),
    "1 0.5": repeated("1", "0.5"),
    "1 2": repeated("1", "2"),
    "tiny": repeated("1", "1e-9"),
    "alternating": lambda rng, i, n: [F((i + k) % 2) for k in range(n)],
    "counting": lambda rng, i, n: [F(i * n + k + 1) for k in range(n)],
    "tenths": lambda rng, i, n: [F(rng.randint(1, 9), 10) for _ in range(n)],
    "random": lambda rng, i, n: [F(rng.randint(1, 999), 1000) for _ in range(n)],
    "zeros and ones": lambda rng, i, n: [F(rng.randint(0, 1)) for _ in range(n)],
}


def filled(task, filler, rng, where):
    """Filler in every line; or in the counted ones, with the rest worked out; or in the last."""

    def choose(i, kind, values):
        line = FILLERS[filler](rng, i, len(values))
        if where == "counted":
            return line if kind in (*COUNTED, "variance") else values
        if where == "last":
            return {"score": line, "posterior": values, "risk": values}.get(
                kind, [None] * len(line)
            )
        return line

    return worked(task, choose, four_digits if filler in ("tenths", "random") else str)


def miscounted(value, rng):
    """A count that is out by one, in the fraction's lowest terms."""
    top, bottom = F(value).limit_denominator(1000).as_integer_ratio()
    others = [F(top + 1, bottom), F(top, bottom + 1), F(max(top - 1, 0), bottom)]
    return rng.choice([each for each in others if each != value])


def in_steps(kinds, change, times):
    def student(task, rng):
        rows = enumerate(task.work().rows.values())
        places = [(i, k) for i, row in rows if row.kind in kinds for k in range(len(row.steps))]
        chosen = rng.sample(places, min(times, len(places)))
        return lambda i, kind, values: [
            change(v, rng) if (i, k) in chosen else v for k, v in enumerate(values)
        ]

    return student


def in_lines(kinds, change):
    return lambda task, rng: lambda i, kind, values: change(values) if kind in kinds else values


def smoothed_again(values):
    """A formula that is no known slip."""
    return [F(3 * v.numerator + 1, 3 * v.denominator + 1) for v in values]


#: Each gives the `choose` of a student who makes a mistake, and then goes on correctly.
HONEST = {
    "a miscount": in_steps(COUNTED, miscounted, 1),
    "two miscounts": in_steps(COUNTED, miscounted, 2),
    "three miscounts": in_steps(COUNTED, miscounted, 3),
    "a wrong product": in_steps(("score",), lambda v, rng: v * F(rng.choice([7, 9, 13]), 11), 1),
    "a wrong variance": in_steps(("variance",), lambda v, rng: v + 1, 2),
    "a wrong density": in_steps(("density",), lambda v, rng: v * 1.3, 2),
    "a misplaced point": in_steps(("score",), lambda v, rng: v * 10, 1),
    "every product wrong": in_lines(("score",), lambda line: [v * F(7, 11) for v in line]),
    "equal priors": in_lines(("prior",), lambda line: [F(1, len(line))] * len(line)),
    "classes exchanged": in_lines(COUNTED, lambda line: line[::-1]),
    "another value counted": in_lines(("conditional",), lambda line: [1 - v for v in line]),
    "an unknown formula": in_lines(("prior", "conditional"), smoothed_again),
    "percentages": in_lines(("posterior",), lambda line: [100 * v for v in line]),
}


def scored(problem, typed, verdict):
    """The marks for a problem that Python draws."""
    task = generated("", problem)
    return Scored(task, [marked(task.parts[0], typed, verdict)])
