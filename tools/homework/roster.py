"""The class list: the students of a gradebook that a platform exported, and its copy with marks."""

import re
import unicodedata
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

from nbcore.support.language import clauses, say
from tools.homework.files import Unusable, bytes_of, one_line
from tools.homework.spreadsheets import MOST_BYTES, spreadsheet

MOST_STUDENTS = 2000
#: Headings, as `plain` writes them. A student's number is the first of these that they have.
NUMBERS = (
    "sisuserid|idnumber|student(number|no|id)|(学生)?学号|学号工号|学工号|id号码?|学生编号|考号",
    "sisloginid|username|login|用户名|账号|帐号",
    "id|userid|number",
    "email(address)?|(电子)?邮箱(地址)?|电子邮件(地址)?|email地址",
)
#: A column "ID" may only number the rows, so it finds a student only together with their name.
MAY_NUMBER_ROWS = 2
WHOLE, FIRST, LAST = (
    "student|(student|full)?name|(学生)?姓名|学生|全名",
    "firstname|givenname|名字?",
    "lastname|surname|familyname|姓氏?",
)
POSSIBLE = "pointspossible|满分|总分值|可能的?(得分|分数)"
#: Rows that have something in the column of names, and are no students.
OTHERS = f"{POSSIBLE}|total|(overall|class)?average|mean|合计|总计|平均分?"
#: Canvas lists the account with which a lecturer sees the students' view.
NOBODY = ("studenttest", "teststudent")
#: What Moodle writes for a student who has no grade.
NO_GRADE = "-"


def plain(text: str) -> str:
    """Only the letters and digits, in one case and width."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKC", text).casefold()))


def plain_number(text: str) -> str:
    """Excel drops the leading zeros of a number, and a student may too."""
    return re.sub(r"^0+(?=\d)|\s", "", unicodedata.normalize("NFKC", text).casefold().strip())


@dataclass(frozen=True)
class Student:
    name: str
    number: str
    #: The number and all other identifiers, each with the position of its kind in NUMBERS.
    ids: tuple[tuple[int, str], ...]

    def __str__(self) -> str:
        return f"{self.name} {self.number}".strip()

    @property
    def keys(self) -> set[tuple[int, str]]:
        """Two lists have the same student if any of these is in both."""
        return {(kind, plain_number(id)) for kind, id in self.ids} or {(-1, plain(self.name))}


class Roster:
    def __init__(self, name: str, content: bytes) -> None:
        self.name, self.content, self.file = name, content, spreadsheet(content)
        heads = [
            (s, i)
            for s, rows in enumerate(self.file.sheets)
            for i, row in enumerate(rows[:30])
            if _name_columns(row)
        ]
        if not heads:
            raise Unusable(
                say(
                    "No row names a column of students. Head one with “Name” or “姓名”, and one with “Student number” or “学号”."  # noqa: E501
                )
            )
        if len({s for s, _ in heads}) > 1:
            raise Unusable(say("Several of its sheets list students. Keep only one of them."))
        # A title may have a cell such as "Name", but the head has the most.
        self.sheet, self.top = max(heads, key=lambda at: self._known(*at))
        self.rows = self.file.sheets[self.sheet]
        self.head = self.rows[self.top]
        self.names = _name_columns(self.head)
        self.numbers = [(n, j) for n, kind in enumerate(NUMBERS) for j in _columns(self.head, kind)]
        if len(_columns(self.head, WHOLE)) > 1 and len(self.numbers) > len(dict(self.numbers)):
            raise Unusable(say("It has two lists side by side. Put one under the other."))
        #: The student of each row that has one.
        self.at = {
            i: student for i in range(self.top + 1, len(self.rows)) if (student := self._student(i))
        }
        self._check()
        self.students = list(dict.fromkeys(self.at.values()))

    def _known(self, sheet: int, i: int) -> int:
        return len(_columns(self.file.sheets[sheet][i], "|".join([WHOLE, FIRST, LAST, *NUMBERS])))

    def _cell(self, i: int, j: int) -> str:
        text = one_line(self.rows[i][j].replace("\u200b", "")) if j < len(self.rows[i]) else ""
        # Exports write ="007" or '007, so that Excel keeps a cell as it is.
        return " ".join(re.sub(r"""^="(.*)"$|^'(?=\d)""", r"\1", text).split())

    def _student(self, i: int) -> Student | None:
        parts = [part for j in self.names if (part := self._cell(i, j))]
        is_chinese = all(re.fullmatch("[\u3400-\u9fff·]+", part) for part in parts)
        name = "".join(parts[::-1]) if is_chinese else " ".join(parts)
        ids = tuple((n, id) for n, j in self.numbers if plain(id := self._cell(i, j)))
        is_numbered = any(re.fullmatch(r"[^\s:：]*[\d@][^\s：]*", id) for _, id in ids)
        labels = [plain(text) for text in (name, self._cell(i, 0), *(id for _, id in ids))]
        is_note = not plain(name) or re.search("[:：]", name) or len(name.split()) > 6
        is_other = is_note or any(re.fullmatch(OTHERS, label) for label in labels)
        if (is_other and not is_numbered) or self.rows[i] == self.head or labels[0] in NOBODY:
            return None
        number = ids[0][1] if ids else ""
        return Student(name or number, number, ids)

    def _check(self) -> None:
        if not 0 < len(self.at) <= MOST_STUDENTS:
            raise Unusable(say("It must list 1 to {most} students.", most=MOST_STUDENTS))
        width = max(j for j, cell in enumerate(self.head, 1) if cell.strip())
        seen: dict[tuple[int, str], int] = {}
        for i, student in self.at.items():
            values = {"row": i + 1, "text": student.number or student.name}
            if re.fullmatch(r"\d([.,]\d+)?E\+\d+", student.number):
                raise Unusable(
                    say(
                        "Row {row} has the number {text}, which Excel has rounded. Export the list again, and do not save it in Excel.",  # noqa: E501
                        **values,
                    )
                )
            if any("\n" in self.rows[i][j].strip() for j in self.names if j < len(self.rows[i])):
                raise Unusable(say("Row {row} has a name of several lines.", row=i + 1))
            if "".join(self.rows[i][width:]).strip() and len(self.rows[i]) > len(self.head):
                raise Unusable(say("Row {row} has more cells than the head.", row=i + 1))
            key = (0, plain_number(student.number)) if student.ids else (-1, plain(student.name))
            other = seen.setdefault(key, i)
            if self.at[other] != student or (other != i and not student.ids):
                raise Unusable(
                    say(
                        "Rows {other} and {row} both have “{text}”. Each student needs a number of their own.",  # noqa: E501
                        other=other + 1,
                        **values,
                    )
                )

    def with_marks(
        self, column: str, marks: dict[Student, float], out_of: float
    ) -> tuple[bytes, list[Student]]:
        """The file with the marks in this column, and those who keep an earlier mark there."""
        width = max(j for row in self.rows[self.top :] for j, c in enumerate(["?", *row]) if c)
        found = _columns_named(self.head, column)
        if len(found) > 1:
            message = say(
                "“{name}” fits several columns. Give the whole heading of one: {headings}.",
                name=column,
                headings=clauses(self.head[j] for j in found),
            )
            raise Unusable(message)
        if {*found} & {*self.names, *(j for _, j in self.numbers)}:
            raise Unusable(say("“{name}” names no single column of marks.", name=column))
        at = found[0] if found else max(width, len(self.head))
        is_moodle = any(NO_GRADE in row for row in self.rows[self.top :])
        changes: dict[tuple[int, int], str | float] = {}
        kept = []
        for i in range(self.top + 1, len(self.rows)):
            student, earlier = self.at.get(i), self._cell(i, at)
            is_possible = re.fullmatch(POSSIBLE, plain(self._cell(i, 0)))
            if is_possible and earlier and not _is_number(earlier, out_of):
                message = say(
                    "“{name}” is out of {possible} points, and these sheets are out of {points}. Change it, or name another column.",  # noqa: E501
                    name=column,
                    possible=earlier,
                    points=f"{out_of:g}",
                )
                raise Unusable(message)
            if student in marks and earlier in ("", NO_GRADE):
                changes[i, at] = marks[student]
            elif student in marks and not _is_number(earlier, marks[student]):
                kept.append(student)
            elif not found and any(self.rows[i]):
                changes[i, at] = out_of if is_possible else NO_GRADE * bool(student and is_moodle)
        if not found:
            changes[self.top, at] = column
        return self.file.changed(self.sheet, changes), kept


def read_roster(path: Path) -> Roster:
    try:
        return Roster(path.name, bytes_of(path, MOST_BYTES))
    except Unusable as reason:
        raise Unusable(f"{path}: {reason}") from None


def places(students: list[Student], earlier: list[Student]) -> list[int | None]:
    """Where each student is in an earlier list. A shared address or login tells nobody apart."""
    uses = [Counter(key for each in own for key in each.keys) for own in (students, earlier)]
    known = {key: n for n, each in enumerate(earlier) for key in each.keys if uses[1][key] == 1}
    found: list[int | None] = []
    for student in students:
        keys = [key for key in sorted(student.keys) if key in known and uses[0][key] == 1]
        named = [
            known[key] for key in keys if plain(earlier[known[key]].name) == plain(student.name)
        ]
        sure = [known[key] for key in keys if key[0] != MAY_NUMBER_ROWS]
        found.append(next((n for n in named + sure if n not in found), None))
    return found


def _is_number(text: str, number: float) -> bool:
    return bool(re.fullmatch(r"\d+([.,]\d*)?", text)) and float(text.replace(",", ".")) == number


def _columns(head: list[str], pattern: str) -> list[int]:
    """A heading may be in two languages, as in "姓名 (Name)"."""
    return [
        j
        for j, cell in enumerate(head)
        if len(cell) < 60
        and any(re.fullmatch(pattern, plain(each)) for each in (cell, re.sub("[A-Za-z]", "", cell)))
    ]


def _columns_named(head: list[str], name: str) -> list[int]:
    """Canvas adds (123) to an assignment's name, and Moodle (Real), and often "Assignment:"."""

    def signs(text: str) -> list[str]:
        """Only letters and whole numbers count, so "HW 1.2" is not "HW 12"."""
        return re.findall(r"\d+|[^\W_]", unicodedata.normalize("NFKC", text).casefold())

    cells = [unicodedata.normalize("NFKC", cell).strip() for cell in head]
    for pattern in ("(.*)", r"(.*)\([^()]*\)", r"[^:]+:(.*)\([^()\d]*\)"):
        own = [re.fullmatch(pattern, cell, re.DOTALL) for cell in cells]
        if found := [j for j, each in enumerate(own) if each and signs(each[1]) == signs(name)]:
            return found
    return []


def _name_columns(head: list[str]) -> list[int]:
    first, last = _columns(head, FIRST), _columns(head, LAST)
    return _columns(head, WHOLE)[:1] or ([first[0], last[0]] if first and last else [])
