"""How a lecturer's seed becomes a different set of problems for each student."""

import hashlib
from collections import Counter
from collections.abc import Container, Iterator, Sequence
from dataclasses import replace
from itertools import count
from typing import Any, NamedTuple

from nbcore.practice.exam import Problem
from nbcore.practice.generator import invent, translated
from tools.homework import engine
from tools.homework.files import Unusable
from tools.homework.own import Own, opened
from tools.homework.tasks import Task, generated

#: The kinds of problem that Python draws. Answer files store the names of all kinds.
KINDS: dict[str, dict[str, Any]] = {
    "plain": {"smoothing": 0, "given_prior": False, "with_loss": False},
    "laplace": {"smoothing": 1, "given_prior": False, "with_loss": False},
    "prior": {"smoothing": 2, "given_prior": True, "with_loss": False},
    "loss": {"smoothing": 1, "given_prior": False, "with_loss": True},
    "zero": {"kind": "zero"},
    "gaussian": {"kind": "gaussian"},
    "text": {"kind": "text"},
}
USUAL = ("plain", "laplace", "prior", "loss")
#: The kinds that the engine draws, as it does for the practice page.
FORMS = (
    "probabilities", "rows", "counts", "documents", "words", "gaussians", "losses", "network", "em",
)  # fmt: skip
OWN = "own"
#: After this many draws that others have, a student gets one of those. It is one fewer each time.
TRIES = 20

#: For each student, what the engine drew for each of their problems.
Drawn = Sequence[Sequence[dict[str, Any]]]


class Design(NamedTuple):
    """The options with which sheets are made. There is a kind for each problem."""

    kinds: tuple[str, ...]
    same_size: bool
    #: A file for each kind that is OWN.
    own: tuple[Own, ...] = ()


def sheets(seed: int, students: int, design: Design, drawn: Drawn = ()) -> Iterator[list[Task]]:
    """Each student's problems. What was `drawn` for the first students is not drawn again."""
    kinds, same_size = [kind for kind in design.kinds if kind in KINDS], design.same_size
    used: dict[str, Task] = {}
    repeats = Counter[int]()
    for student, problems in enumerate(variants(seed, students, len(kinds), kinds, same_size), 1):
        earlier, own = iter(drawn[student - 1] if student <= len(drawn) else ()), iter(design.own)
        tasks = []
        for i, kind in enumerate(design.kinds):
            if kind in KINDS:
                tasks.append(generated(kind, problems.pop(0)))
                continue
            source = next(own) if kind == OWN else kind
            seeds = (f"{seed}/{student}/{i}/{n}" for n in range(max(1, TRIES - repeats[i])))
            draws = (_by_the_engine(source, each, same_size) for each in seeds)
            for found in [stored] if (stored := next(earlier, None)) else draws:
                if (fingerprint := engine.fingerprint(found)) not in used:
                    file = source.name if isinstance(source, Own) else ""
                    used[fingerprint] = replace(engine.task(kind, found), file=file)
                    break
            else:
                repeats[i] += 1
            tasks.append(used[fingerprint])
        yield tasks


def _by_the_engine(source: Own | str, seed: str, same_size: bool) -> dict[str, Any]:
    # The engine's generator can be run backwards, so it is given only a hash of the seed.
    digest = hashlib.sha256(seed.encode()).hexdigest()
    if isinstance(source, str):
        return engine.call("drawnVariant", source, 2**48 + int(digest[:12], 16), same_size)
    file = opened(source.text, same_size)
    if "fault" in file:
        raise Unusable(f"{source.name}: {file['fault']}")
    return engine.call("ownVariant", file["file"], digest)


def variants(
    seed: int, students: int, problems: int, kinds: Sequence[str] = USUAL, same_size: bool = False
) -> Iterator[list[Problem]]:
    """No problem occurs twice, and a student's sheet does not depend on the size of the class."""
    used: set[str] = set()
    for student in range(1, students + 1):
        sheet: list[Problem] = []
        for _ in range(problems):
            sheet.append(draw(seed, student, sheet, Design(tuple(kinds), same_size), used))
            used.add(sheet[-1].fingerprint)
        yield [*map(translated, sheet)]


def draw(
    seed: int, student: int, sheet: list[Problem], design: Design, used: Container[str]
) -> Problem:
    """The next problem of a student's sheet, in English."""
    i, recent = len(sheet), [task.label for task in sheet[-3:]]  # vary the subject
    kind = design.kinds[i % len(design.kinds)]
    settings: dict[str, Any] = KINDS[kind] | {"same_size": design.same_size}
    draws = (invent(f"{seed}/{student}/{i}/{n}", recent, **settings) for n in count())
    return next(task for task in draws if task and task.fingerprint not in used)
