"""A page of feedback for each student, and a page on the whole class for the lecturer."""

from collections import Counter
from collections.abc import Sequence
from statistics import mean, median
from typing import Any
from urllib.parse import quote

from nbcore.support.language import clauses, paragraph, phrase, say, say_count
from tools.homework import scheme
from tools.homework.collecting import Script
from tools.homework.files import stem
from tools.homework.markup import Html, posed, requests, step_tables, table, tag
from tools.homework.pages import sections
from tools.homework.roster import Student
from tools.homework.scheme import Mark, Marked, Scored

RESULTS = {
    "right": phrase("✓ right"),
    "follows": phrase("✓ follows from your earlier steps"),
    "wrong": phrase("✗ no mark"),
    "blank": phrase("✗ left empty"),
}


def page_names(scripts: list[Script]) -> list[str]:
    """A different file for each student."""
    names, taken = [], Counter[str]()
    for answers in (each.answers for each in scripts):
        own = stem(answers.variant, answers.student, answers.name)
        taken[own.casefold()] += 1
        again = taken[own.casefold()]
        names.append(f"feedback/{own}.html" if again == 1 else f"feedback/{own}_{again}.html")
    return names


def feedback(script: Script) -> list[Html]:
    answers = script.answers
    total = say("{total} of {out_of} points", total=f"{script.total:g}", out_of=script.out_of)
    return [
        tag("h1", say("Feedback for {name}", name=answers.name)),
        tag("p", answers.student),
        tag("p", tag("b", total)),
        tag("p", scheme.wording(), class_="scheme"),
        *sections(
            answers.variant,
            [each.task for each in script.problems],
            [*map(_problem, script.problems)],
        ),
    ]


def _problem(scored: Scored) -> list[Any]:
    earned = say(
        "{earned} of {marks} marks, which is {points} points.",
        earned=scored.earned,
        marks=len(scored.marks),
        points=f"{scored.points:g}",
    )
    parts = zip(requests(scored.task), map(_part, scored.parts))
    return [posed(scored.task), tag("p", tag("b", earned)), *parts]


def _part(marked: Marked) -> list[Any]:
    part = marked.part
    places: dict[str, list[str]] = {}
    for line, marks in zip(part.lines, marked.steps):
        for k, each in enumerate(marks):
            if each.fault:
                places.setdefault(each.fault.why, []).append(line.place(k))
    advice = [tag("li", why, " ", tag("small", clauses(at))) for why, at in places.items()]
    cells = [[*map(_step, *pair)] for pair in zip(marked.steps, part.key.steps)]
    shown = [tag("ul", advice) if advice else "", step_tables(part, cells, "marked")]
    if marked.verdict:
        verdict = [tag("b", say("verdict")), _step(marked.verdict, part.verdict)]
        shown.append(tag("div", verdict, class_="verdict"))
    return shown


def _step(mark: Mark, right: object) -> Html:
    parts = [tag("span", mark.typed), tag("small", say(RESULTS[mark.result]), class_="result")]
    if mark.result == "wrong" and mark.following:
        parts.append(tag("small", say("From your steps: {step}", step=mark.following)))
    if mark.result != "right":
        parts.append(tag("small", say("Key: {step}", step=right)))
    return tag("div", parts, class_=mark.result)


def commonest_slips(scripts: list[Script]) -> list[tuple[Sequence[str], int, int]]:
    """Each slip's name and advice, how many students made it, and how many more may have."""
    slips = [each.slips for each in scripts]
    sure, perhaps = (Counter(slip for each in slips for slip in each[n]) for n in (0, 1))
    known = {s: words for p in scripts[0].problems for s, words in p.task.parts[0].slips.items()}
    found = [(words, sure[s], perhaps[s]) for s, words in known.items() if sure[s] or perhaps[s]]
    return sorted(found, key=lambda each: (-each[1], -each[2]))


def summary(scripts: list[Script]) -> str:
    return say_count(
        "{n} student was marked. The median is {median} of {out_of} points.",
        "{n} students were marked. The median is {median} of {out_of} points.",
        len(scripts),
        median=f"{median(each.total for each in scripts):.4g}",
        out_of=scripts[0].out_of,
    )


def on_the_class(
    scripts: list[Script], pages: list[str], unmarked: dict[str, str], missing: list[Student]
) -> list[Html]:
    slips = [
        [[say(name), tag("small", say(advice))], sure, perhaps]
        for (name, advice), sure, perhaps in commonest_slips(scripts)
    ]
    means = [
        [
            i,
            problem.task.file or problem.task.kind,
            f"{mean(each.problems[i - 1].points for each in scripts):.1f}",
        ]
        for i, problem in enumerate(scripts[0].problems, 1)
    ]
    students = [
        [
            [tag("a", each.answers.name, href=quote(page)), tag("small", paragraph(each.notes))],
            *(each.answers.student, each.answers.variant, f"{each.total:g}"),
        ]
        for each, page in zip(scripts, pages)
    ]
    unsure = say("A student is under “Perhaps” if another slip would give the same numbers.")
    parts = [tag("h1", say("The class's marks")), tag("p", summary(scripts))]
    if unmarked:
        parts.append(tag("h2", say("Files that were not marked")))
        parts.append(table([say("File"), say("Reason")], unmarked.items(), "report"))
    if missing:
        parts.append(tag("h2", say("Students with no mark")))
        rows = [[each.name, each.number] for each in missing]
        parts.append(table([say("Name"), say("Student number")], rows, "report"))
    if slips:
        parts += [tag("h2", say("The commonest slips")), tag("p", unsure)]
        parts.append(table([say("Slip"), say("Students"), say("Perhaps")], slips, "report"))
    return [
        *parts,
        tag("h2", say("Problems")),
        table([say("Problem"), say("Kind"), say("Mean points")], means),
        tag("h2", say("Students")),
        table(
            [say("Name"), say("Student number"), say("Variant"), say("Total")], students, "report"
        ),
    ]
