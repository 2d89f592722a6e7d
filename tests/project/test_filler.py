"""Numbers that only fill the boxes earn about nothing, and a miscount keeps its follow-through."""

import random
from fractions import Fraction
from statistics import mean

import pytest

from nbcore import practice
from nbcore.practice.diagnosis import COUNTED
from nbcore.practice.generator import KINDS
from tests.project.students import FILLERS, filled, four_digits, miscounted, scored, worked

TASKS = [practice.problem(3, kind=kind) for kind in KINDS]


@pytest.mark.parametrize("filler", FILLERS)
def test_filler_earns_under_a_twentieth(filler):
    rng = random.Random(0)
    found = [
        scored(task, filled(task, filler, rng, where), task.verdict).points
        for task in TASKS
        for where in ("all", "counted", "last")
    ]
    # A lone 1 in a line is sometimes right, and the verdict always is here.
    assert mean(found) < (1 if filler == "1 and a gap" else 0.5)


@pytest.mark.parametrize("task", TASKS, ids=list(KINDS))
@pytest.mark.parametrize("count", [1, 2])
def test_a_miscount_costs_only_its_own_step(task, count):
    rng, rows = random.Random(count), task.work().rows.values()
    places = [(i, k) for i, row in enumerate(rows) if row.kind in COUNTED for k in (0, 1)]
    for chosen in (rng.sample(places, count) for _ in range(3)):

        def choose(i, kind, values, chosen=chosen):
            return [miscounted(v, rng) if (i, k) in chosen else v for k, v in enumerate(values)]

        found = scored(task, worked(task, choose, four_digits), task.verdict)
        lost = {
            (i, k)
            for i, line in enumerate(found.parts[0].steps)
            for k, m in enumerate(line)
            if m.result == "wrong"
        }
        assert lost <= set(chosen)


@pytest.mark.parametrize("seed", range(6))
def test_one_wrong_denominator_is_work_and_random_fractions_are_not(seed):
    task, rng = practice.problem(seed, kind="categorical"), random.Random(seed)
    sizes = [task.labels.count(c) for c in task.classes]
    counts = [
        [
            sum(pair == (value, c) for pair in zip(task.columns[name], task.labels))
            for c in task.classes
        ]
        for name, value in task.query.items()
    ]

    def result(conditional):
        def choose(i, kind, values):
            return (
                [conditional(i, k) for k in range(len(values))] if kind == "conditional" else values
            )

        return scored(task, worked(task, choose, str), task.verdict).parts[0]

    assert result(lambda i, k: Fraction(counts[i - 1][k] + 1, sizes[k] + 7)).if_real is None
    assert result(lambda i, k: Fraction(rng.randint(1, 36), 37)).if_real is not None
