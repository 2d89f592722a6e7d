"""Tell whose an answer file is, when there is a class list."""

import re
from collections import defaultdict
from itertools import pairwise

from nbcore.support.language import say
from tools.homework.answers import Answers
from tools.homework.roster import Roster, Student, places, plain, plain_number

#: A shorter identifier in a path or in a row may be a row's number, a mark or a year.
SHORTEST_ID = 5


def _spellings(name: str) -> set[str]:
    """The words of a name may start at any of them, as "Doe, John" and "John Doe" do."""
    words = [*map(plain, re.split(r"[\s,，]+", name))]
    return {"".join(words[n:] + words[:n]) for n in range(len(words))} - {""}


class ClassList:
    def __init__(self, roster: Roster, earlier: list[Student]) -> None:
        """`earlier` has the student of each variant, when the sheets were written."""
        self.students = roster.students
        #: Whose each variant is.
        self.owners = dict(enumerate(earlier, 1))
        self._by_name, self._by_id = defaultdict(set), defaultdict(set)
        self._by_number: dict[str, set[Student]] = defaultdict(set)
        for student, n in zip(self.students, places(self.students, earlier)):
            if n is not None:
                self.owners[n + 1] = student
            for known in [student] if n is None else [student, earlier[n]]:
                for name in _spellings(known.name):
                    self._by_name[name].add(student)
                for _, id in known.ids:
                    self._by_id[plain_number(id)].add(student)
                if known.number:
                    self._by_number[plain_number(known.number)].add(student)

    def whose(self, answers: Answers) -> tuple[Student | None, list[str]]:
        """The student, and what the lecturer should know of how they were found."""
        owner, typed = self.owners.get(answers.variant), self._typed(answers)
        sender = self._sender(answers)
        student, notes = sender or typed, []
        who = f"{answers.name} {answers.student}".strip()
        if not student:
            return None, [say("“{who}” is not on the class list.", who=who)]
        if (
            student not in self._by_name[plain(answers.name)]
            or typed != student
            or (answers.student and student not in self._by_id[plain_number(answers.student)])
        ):
            notes.append(say("It says “{who}”, and is taken for {name}'s.", who=who, name=student))
        if owner and owner != student:
            message = say(
                "It answers variant {variant}, which is for {name}.",
                variant=answers.variant,
                name=owner,
            )
            notes.append(message)
        return student, notes

    def _typed(self, answers: Answers) -> Student | None:
        number, owner = plain_number(answers.student), self.owners.get(answers.variant)
        numbered = self._by_number[number] or self._by_id[number]
        named = self._by_name[plain(answers.name)]
        if both := numbered & named:
            return _only(both)
        either = numbered | named
        # A sheet comes with its owner's name and number, so another's was put there on purpose.
        if owner in named and not numbered:
            return owner
        return _only(either - {owner} if owner in either and len(either) > 1 else either)

    def _sender(self, answers: Answers) -> Student | None:
        """A platform names the sender in a file's path, or in the row of their text."""
        texts = [text for text in answers.origin if len(text) < 200]
        words = [word for text in texts for word in {text, *re.split(r"[\s+-]+", text)}]
        ids = [plain_number(word) for word in words if len(word) >= SHORTEST_ID]
        numbered = {student for id in ids for student in self._by_id[id]}
        # The first and the last name may have a cell each.
        names = [*texts, *(a + b for a, b in pairwise(texts))]
        named = {student for name in names for student in self._by_name[plain(name)]}
        return _only(numbered & named or numbered | named)


def _only(students: set[Student]) -> Student | None:
    return next(iter(students)) if len(students) == 1 else None
