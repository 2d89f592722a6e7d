"""Write problem sheets, a different one for each student, and their key.

python -m tools.sheets --students 30
python -m tools.sheets --problems FOLDER --roster FILE
"""

import argparse
import secrets
from dataclasses import replace
from datetime import datetime
from pathlib import Path

from nbcore.support.language import say, say_count, series
from tools.folders import require_unused
from tools.homework import keys, pages
from tools.homework.files import Unusable, stem
from tools.homework.keys import Key
from tools.homework.markup import write
from tools.homework.options import run
from tools.homework.own import read_problems
from tools.homework.roster import Roster, Student, places, read_roster
from tools.homework.variants import FORMS, KINDS, OWN, USUAL, Design, sheets

#: Anyone who has a sheet can try seeds until one gives that sheet. Below this there are few enough.
GUESSABLE = 10**15


def seed(text: str) -> int:
    return 10**24 + secrets.randbelow(9 * 10**24) if text == "new" else int(text)


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description="Write problem sheets and their key.")
    source = parser.add_mutually_exclusive_group()
    source.add_argument("--seed", type=seed, default="new", help="the default is a secret one")
    source.add_argument(
        "--key", type=Path, help="an earlier key.html, to add students to its class"
    )
    who = parser.add_mutually_exclusive_group()
    who.add_argument("--students", type=int, help="how many; the default is 1")
    who.add_argument("--roster", type=Path, help="the exported gradebook, as CSV or .xlsx")
    parser.add_argument("--kinds", nargs="+", choices=[*KINDS, *FORMS], help="in this order")
    parser.add_argument(
        "--problems",
        help="your own, as a folder, a file or a link; or how many to generate for each sheet",
    )
    parser.add_argument("--same-size", action="store_true", help="equal numbers of rows and steps")
    parser.add_argument("--out", type=Path, help="a new folder; the default is under dist")
    run(parser, arguments, _write)


def _write(options: argparse.Namespace, parser: argparse.ArgumentParser) -> None:
    out = options.out or Path("dist", f"sheets-{datetime.now():%Y-%m-%d-%H%M%S}")
    require_unused(out, parser)
    key = _earlier(options) if options.key else Key(out, options.seed, design=_asked(options))
    if key.students and options.students is not None:
        raise Unusable(say("These sheets have a class list. Give the new list with ROSTER=."))
    roster = read_roster(options.roster) if options.roster else key.roster
    if roster:
        owners = _owners(roster, key.students)
        key = replace(key, students=owners, export=(roster.name, roster.content))
    count = len(key.students) or (1 if options.students is None else options.students)
    design = key.design
    if count < 1 or not design or not design.kinds:
        raise Unusable(say("--students and --problems must be at least 1"))

    everyone = list(sheets(key.seed, count, design, key.drawn))
    papers, workings = [], []
    for n, tasks in enumerate(everyone, 1):
        student = key.students[n - 1] if roster else None
        workings.append(pages.key(n, tasks, key.seed, student))
        if not roster or student in roster.students:
            papers.append(pages.on_paper(n, tasks, student))
            name = stem(n, student.number, student.name) if student else f"{n:03}"
            page = pages.with_boxes(n, tasks, design, student)
            write(out / "variants" / f"{name}.html", pages.title(n), page)
    key = replace(key, drawn=[[each.drawn for each in tasks if each.drawn] for tasks in everyone])
    write(out / "sheets.html", say("Naive Bayes: problem sheets"), papers)
    write(out / keys.NAME, say("Naive Bayes: the key"), workings, key.record())

    for number, tasks in enumerate(map(list, zip(*everyone)), 1):
        different = len({each.fingerprint for each in tasks})
        if 1 < different < count:
            message = say(
                "Problem {number} has {count} different variants, so some students share one.",
                number=number,
                count=different,
            )
            print(message)
    print(
        say(
            "Send each student one file from {variants}, or print {sheets}.\nKeep {key}, and show it to no student. Only it holds the seed, which marking needs.",  # noqa: E501
            variants=out / "variants",
            sheets=out / "sheets.html",
            key=out / keys.NAME,
        )
    )
    if abs(key.seed) < GUESSABLE:
        print(say("A student could find so short a seed by trial. For marked work, give no seed."))


def _owners(roster: Roster, earlier: list[Student]) -> list[Student]:
    """The student of each variant. A new student gets a new variant, wherever their row is."""
    owners, new = [*earlier], []
    for student, n in zip(roster.students, places(roster.students, earlier)):
        if n is None:
            new.append(student)
        else:
            owners[n] = student
    if earlier and len(new) == len(roster.students):
        raise Unusable(say("No student of {path} has a sheet under this key.", path=roster.name))
    first, last = roster.students[0], roster.students[-1]
    print(
        say_count(
            "The class list has {n} student, from {first} to {last}.",
            "The class list has {n} students, from {first} to {last}.",
            len(roster.students),
            first=first,
            last=last,
        )
    )
    if earlier and new:
        print(say("These are new: {names}.", names=series(map(str, new))))
    return owners + new


def _asked(options: argparse.Namespace) -> Design:
    given = options.problems
    if given and (not given.lstrip("-").isdecimal() or Path(given).exists()):
        own, remarks = read_problems(given, options.same_size)
        print(*remarks, sep="\n", end="\n" if remarks else "")
        return Design((OWN,) * len(own) + tuple(options.kinds or ()), options.same_size, own)
    kinds = options.kinds or USUAL
    problems = int(given) if given else len(kinds)
    return Design(tuple(kinds[i % len(kinds)] for i in range(problems)), options.same_size)


def _earlier(options: argparse.Namespace) -> Key:
    key = keys.require_key(options.key)
    if key.design is None:
        raise Unusable(
            say(
                "{path} does not record its options. Give the seed in its first heading, and the options that you gave before",  # noqa: E501
                path=key.path,
            )
        )
    if (options.kinds or options.problems or options.same_size) and _asked(options) != key.design:
        raise Unusable(
            say(
                "{path} has other options. With a key, give only the number of students, or the class list",  # noqa: E501
                path=key.path,
            )
        )
    return key


if __name__ == "__main__":
    main()
