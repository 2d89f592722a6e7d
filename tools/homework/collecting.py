"""Go through a folder of answer files: mark one for each student, and say why not the others."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field, replace

from nbcore.support.language import say
from tools.homework import variants
from tools.homework.answers import Answers, damaged
from tools.homework.classlist import ClassList
from tools.homework.files import Unusable, one_line
from tools.homework.keys import Key
from tools.homework.roster import Student
from tools.homework.scheme import Scored, marked
from tools.homework.students import by_student, is_certainly_one, plain
from tools.homework.tasks import Task
from tools.homework.variants import OWN


@dataclass(frozen=True)
class Script:
    """One student's marked work."""

    answers: Answers
    problems: list[Scored]
    #: What the lecturer should look at. The student is not shown these.
    notes: list[str] = field(default_factory=list)
    #: Who it is on the class list.
    student: Student | None = None

    @property
    def total(self) -> float:
        return round(sum(each.points for each in self.problems), 2)

    @property
    def out_of(self) -> float:
        return round(sum(each.task.points for each in self.problems), 2)

    @property
    def slips(self) -> tuple[set[str], set[str]]:
        """The slips that alone explain some step, and those that only share an explanation."""
        named = [m.fault.slips for each in self.problems for m in each.marks if m.fault]
        sure = {slips[0] for slips in named if len(slips) == 1}
        return sure, {slip for slips in named if not sure.intersection(slips) for slip in slips}


def collect(
    readable: list[Answers], key: Key, students: int, listed: ClassList | None = None
) -> tuple[list[Script], dict[str, str]]:
    """The marked scripts, and the reason for each file that is not marked."""
    unmarked = {}
    sheets = _sheets([each for each in readable if each.variant <= students], key)
    found: dict[Student | None, list[Answers]] = defaultdict(list)
    doubts = {}
    for answers in readable:
        try:
            _require_match(answers, sheets, students)
        except Unusable as reason:
            unmarked[answers.file] = str(reason)
        else:
            student, doubts[answers.file] = listed.whose(answers) if listed else (None, [])
            found[student].append(answers)
    if listed:
        unmarked |= _take_out_copies(found, listed)

    scripts = []
    groups = [(None, files) for files in by_student(found.pop(None, []))]
    for student, files in [*groups, *found.items()]:
        # A later file that is mostly empty was saved by mistake.
        fullest = max(each.filled for each in files)
        owners = listed.owners if listed and student else {}
        chosen = max(
            (each for each in files if 2 * each.filled >= fullest),
            key=lambda each: (owners.get(each.variant) == student, each.saved, -len(each.file)),
        )
        script = _script(chosen, sheets)
        script.notes.extend(doubts[chosen.file])
        for other in sorted(files, key=lambda each: each.saved, reverse=True):
            if other is not chosen:
                unmarked[other.file] = _pass_over(other, script, sheets, bool(owners))
        if student:
            named = replace(chosen, name=student.name, student=student.number)
            script = replace(script, answers=named, student=student)
        scripts.append(script)
    scripts.sort(key=lambda each: (each.answers.student, each.answers.name, each.answers.variant))
    _note_what_is_shared(scripts, bool(listed and listed.owners))
    return scripts, unmarked


def _take_out_copies(
    found: dict[Student | None, list[Answers]], listed: ClassList
) -> dict[str, str]:
    """A file that its variant's owner handed in earns nothing for another who hands it in too."""
    reasons = {}
    for student, files in list(found.items()):
        for each in list(files):
            owner = listed.owners.get(each.variant)
            for other in found.get(owner, []) if owner and owner != student else []:
                if (each.problems, each.browser) == (other.problems, other.browser) and (
                    each.name == other.name
                ):
                    reasons[each.file] = say(
                        "It repeats {file}, which is the work of {name}.",
                        file=other.file,
                        name=owner,
                    )
        found[student] = [each for each in files if each.file not in reasons]
        if not found[student]:
            del found[student]
    return reasons


def _script(answers: Answers, sheets: list[list[Task]]) -> Script:
    entered, problems = iter(answers.problems), []
    for task in sheets[answers.variant - 1]:
        parts = [
            marked(
                part,
                each.steps,
                dict(zip(map(one_line, part.stored), part.choices)).get(each.verdict, ""),
            )
            for part, each in zip(task.parts, entered)
        ]
        problems.append(Scored(task, parts))
    notes = [
        say(
            "Problem {number} seems to have filler. As real work it would earn {points}.",
            number=number,
            points=f"{each.if_real:g}",
        )
        for number, each in enumerate(problems, 1)
        if each.if_real > each.points
    ]
    return Script(answers, problems, notes)


def _pass_over(other: Answers, script: Script, sheets: list[list[Task]], is_named: bool) -> str:
    """Why another file of the same student is not marked. Any doubt about that becomes a note."""
    chosen = script.answers
    is_copy = other.problems == chosen.problems
    total = script.total if is_copy else _script(other, sheets).total
    is_sure = is_certainly_one(other, chosen) or (is_copy and other.saved == chosen.saved)
    if is_named and not is_copy:  # a sheet that comes with a name keeps it in anybody's browser
        is_sure = is_sure and other.browser == chosen.browser
    if not is_sure or total > script.total or (other.saved > chosen.saved and not is_copy):
        script.notes.append(
            say(
                "{file}, by {who}, is taken for this student's too, and would earn {points}.",
                file=other.file,
                who=f"{other.name} {other.student}".strip(),
                points=f"{total:g}",
            )
        )
    if is_copy:
        return say("It repeats {file}, which is marked.", file=chosen.file)
    if other.saved > chosen.saved and is_named and other.variant != chosen.variant:
        return say(
            "The same student answered another variant in {file}, which is marked.",
            file=chosen.file,
        )
    if other.saved > chosen.saved:
        return say("It is mostly empty, so the earlier {file} is marked.", file=chosen.file)
    return say("The same student saved {file} later, and that is marked.", file=chosen.file)


def _sheets(files: list[Answers], key: Key) -> list[list[Task]]:
    """The sheets under the commonest options with which the key gives some file's problems."""
    # Only the key has a lecturer's own problems. Other options are read from the files.
    has_own = key.design and key.design.own
    designs = {
        each.file: key.design if has_own and OWN in each.design.kinds else each.design
        for each in files
    }
    for design, _ in Counter(designs.values()).most_common():
        if design and (design.own or OWN not in design.kinds):
            own = [each for each in files if designs[each.file] == design]
            most, drawn = max(e.variant for e in own), key.drawn if design == key.design else ()
            sheets = list(variants.sheets(key.seed, most, design, drawn))
            if any(_has_problems(each, sheets) for each in own):
                return sheets
    return []


def _has_problems(answers: Answers, sheets: list[list[Task]]) -> bool:
    tasks = sheets[answers.variant - 1] if answers.variant <= len(sheets) else []
    given = [(each.kind, each.fingerprint) for each in answers.problems]
    return given == [(task.kind, task.fingerprint) for task in tasks for _ in task.parts]


def _require_match(answers: Answers, sheets: list[list[Task]], students: int) -> None:
    if answers.variant > students:
        raise Unusable(say("Its variant is above {students}. See --students.", students=students))
    if not _has_problems(answers, sheets):
        raise Unusable(
            say("It answers another sheet: its problems have another seed or other options.")
        )
    parts = (part for task in sheets[answers.variant - 1] for part in task.parts)
    for part, answer in zip(parts, answers.problems):
        is_choice = answer.verdict in ("", *map(one_line, part.stored))
        if [*map(len, answer.steps)] != [len(line.columns) for line in part.lines] or not is_choice:
            raise damaged()


def _note_what_is_shared(scripts: list[Script], has_owners: bool) -> None:
    """A class list tells namesakes apart, and the owners of variants have notes of their own."""

    def sharing(trait: Callable[[Answers], Hashable]) -> list[Script]:
        counts = Counter(trait(each.answers) for each in scripts)
        return [each for each in scripts if (own := trait(each.answers)) and counts[own] > 1]

    for each in sharing(lambda answers: plain(answers.student)):
        each.notes.append(say("Another marked file has this student number."))
    for each in sharing(lambda answers: plain(answers.name)):
        if not each.student:
            each.notes.append(say("Another marked file has this name."))
    # The lecturer meant variants to be shared only if each is, from the first, by several students.
    sizes = Counter(each.answers.variant for each in scripts)
    is_meant = list(sizes) == [1] or all(sizes[n] > 2 for n in range(1, max(sizes, default=0) + 1))
    for each in [] if is_meant or has_owners else sharing(lambda answers: answers.variant):
        each.notes.append(say("Another marked file has this variant."))
