"""A variant for paper, the same variant with boxes, and its key.

Only `key` is given the seed, and only it writes a value of the working.
"""

import json
from collections.abc import Callable, Sequence
from typing import Any

from nbcore.support.language import clauses, paragraph, say, web_catalogue
from tools.bundles import bundle
from tools.homework import scheme
from tools.homework.markup import Html, posed, requests, step_tables, tag
from tools.homework.roster import Student
from tools.homework.tasks import Part, Task
from tools.homework.variants import Design

SCRIPT = bundle("homework.js").read_text(encoding="utf-8")
#: The most characters in a name, a student number or a step.
LONGEST = 200


def title(variant: int) -> str:
    return say("Naive Bayes, variant {variant}", variant=variant)


def sections(variant: int, tasks: Sequence[Task], bodies: Sequence[Any]) -> list[Html]:
    """A printed page starts with a problem, so these headings put the variant on every page."""
    label = say("Variant {variant}", variant=variant)
    return [
        tag(
            "section",
            tag(
                "h2",
                say("Problem {number}", number=i),
                " ",
                tag("small", say("points: {points}", points=f"{task.points:g}"), " · ", label),
            ),
            body,
        )
        for i, (task, body) in enumerate(zip(tasks, bodies), 1)
    ]


def on_paper(variant: int, tasks: list[Task], student: Student | None) -> Html:
    bodies = [_body(task, _steps_named) for task in tasks]
    top = [tag("h1", title(variant)), _name_line(student), _scheme()]
    return tag("article", top, sections(variant, tasks, bodies))


def with_boxes(
    variant: int, tasks: list[Task], design: Design, student: Student | None
) -> list[Html]:
    """web/homework/ brings this page to life."""
    facts = {
        "variant": variant,
        "same_size": design.same_size,
        "problems": [
            {"kind": t.kind, "fingerprint": t.fingerprint} for t in tasks for _ in t.parts
        ],
        "catalogue": web_catalogue(),
    }
    who = [
        tag("label", say("Name"), _box(id="name", value=student.name if student else "")),
        tag(
            "label",
            say("Student number"),
            _box(id="student", value=student.number if student else ""),
        ),
    ]
    how = say(
        "Enter each step in its box. Arithmetic such as (2+1)/(5+3) is fine. This browser keeps what you enter. At the end, save your answers as a file, or copy them as a text, and hand that in."  # noqa: E501
    )
    whose = say(
        "This sheet is for {name}. If you are somebody else, ask for your own, or put your name and number here.",  # noqa: E501
        name=student,
    )
    bodies = [_body(task, lambda part: [_steps_named(part), _boxes(part)]) for task in tasks]
    ending = [
        tag("button", say("Save my answers as a file"), id="save", type="button"),
        tag("button", say("Copy my answers as a text"), id="copy", type="button"),
        tag("button", say("Empty every box"), id="empty", type="button"),
        tag("p", id="status", role="status"),
        tag(
            "textarea",
            id="text",
            rows=6,
            readonly="",
            hidden="",
            aria_label=say("The text to copy"),
        ),
    ]
    asking = [
        tag("p", say("This browser has kept somebody's answers to this variant. Are they yours?")),
        tag("button", say("They are mine"), id="mine", type="button"),
        tag("button", say("Erase them, and start mine"), id="not-mine", type="button"),
    ]
    no_script = say("This page needs JavaScript to keep and save answers. Open it in a browser.")
    article = tag(
        "article",
        tag("h1", title(variant)),
        _name_line(student),
        tag("p", no_script, id="trouble", class_="screen warning", role="alert"),
        tag("div", asking, class_="screen whose"),
        tag("p", whose, class_="screen") if student else "",
        tag("div", who, class_="entered who"),
        tag("p", how, class_="screen"),
        _scheme(),
        sections(variant, tasks, bodies),
        tag("div", ending, class_="screen ending"),
        data_sheet=json.dumps(facts, ensure_ascii=False),
    )
    return [article, tag("script", Html(SCRIPT))]


def key(variant: int, tasks: list[Task], seed: int, student: Student | None) -> Html:
    """`keys` reads the seed back from this heading."""

    def worked(part: Part) -> list[Any]:
        verdict = tag("p", tag("b", say("Verdict: {name}.", name=part.verdict)))
        return [step_tables(part, part.key.steps, "worked"), verdict if part.choices else ""]

    heading = say("Key to variant {variant}, seed {seed}", variant=variant, seed=seed)
    bodies = [_body(task, worked) for task in tasks]
    owner = tag("p", student) if student else ""
    return tag("article", tag("h1", heading), owner, sections(variant, tasks, bodies))


def _body(task: Task, under: Callable[[Part], Any]) -> list[Any]:
    return [posed(task), *zip(requests(task), map(under, task.parts))]


def _name_line(student: Student | None) -> Html:
    name, number = (student.name, student.number) if student else ("", "")
    blank = "_" * 20
    line = say(
        "Name: {name}   Student number: {number}", name=name or blank, number=number or blank
    )
    return tag("p", line, class_="paper")


def _scheme() -> Html:
    score = say("The score of a class c is P(c) P(x | c), before it is divided by P(x).")
    return tag(
        "p", tag("b", say("Marking.")), " ", paragraph([scheme.wording(), score]), class_="scheme"
    )


def _steps_named(part: Part) -> Html:
    labels = clauses(line.label for line in part.lines)
    is_by_class = all(line.columns == part.choices for line in part.lines)
    steps = (
        say("The steps, for each class: {steps}.", steps=labels)
        if is_by_class
        else say("The steps: {steps}.", steps=labels)
    )
    return tag("p", steps, class_="paper scheme")


def _box(**attributes: str) -> Html:
    plain = {"autocomplete": "off", "autocapitalize": "off", "spellcheck": "false"}
    return tag("input", type="text", maxlength=LONGEST, **plain, **attributes)


def _boxes(part: Part) -> Html:
    boxes = [
        [_box(aria_label=line.place(k)) for k in range(len(line.columns))] for line in part.lines
    ]
    names = zip(["", *part.choices], ["", *part.stored])
    options = [tag("option", name, value=stored) for name, stored in names]
    verdict = tag("label", say("verdict"), tag("select", options, autocomplete="off"))
    return tag(
        "div",
        step_tables(part, boxes, "boxes"),
        tag("p", class_="screen warning", role="status"),
        verdict if part.choices else "",
        class_="entered part",
    )
