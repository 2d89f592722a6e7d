"""The class list: reading an export, whose an answer is, and the export's copy with the marks."""

import io
import re
from pathlib import Path

import pytest
from openpyxl import Workbook, load_workbook

from tests.project.homework import SPAM, answer_file, as_text, graded, put, rows_of, written
from tools import sheets
from tools.homework.answers import read_folder
from tools.homework.files import Unusable
from tools.homework.roster import Roster

CANVAS = """Student,ID,SIS User ID,SIS Login ID,Section,Quiz (7),Week 3 (8),Current Score
,,,,,Manual Posting,,
    Points Possible,,,,,10.00,10.00,(read only)
"Doe, John",51001,0024001,jdoe,A,8.00,,80.00
"Li, Na",51002,0024002,nli,A,EX,3.00,
"Li, Na",51003,0024003,nli2,"A, B",,,
"=""=1+1""\",51004,,eq@example.org,A,1.50,,15.00
"Student, Test",51005,,8f14e45f,A,,,
"""
MOODLE = """"First name";Surname;"ID number";"Email address";"Assignment: Week 3 (Real)";"Last downloaded from this course"
Zoë;Müller;007;z@example.org;-;1767225600
娜;李;;n@example.org;7,50;1767225600
"""  # noqa: E501
REGISTRY = """2026 年秋季学期 机器学习 成绩登记表,,,
任课教师：王明,,,
序号,学　号,姓 名,班级
1,0024001,欧阳娜,计科1班
2,0024002,张伟,计科1班
3,0024003,买买提·艾力,计科2班
,合计,3,
教师签名：,,日期：,
"""
LISTED = {
    CANVAS: ["Doe, John 0024001", "Li, Na 0024002", "Li, Na 0024003", "=1+1 eq@example.org"],
    MOODLE: ["Zoë Müller 007", "李娜 n@example.org"],
    REGISTRY: ["欧阳娜 0024001", "张伟 0024002", "买买提·艾力 0024003"],
    "Name\nAnn Lee\nBo Mean\n": ["Ann Lee", "Bo Mean"],
    "姓名 (Name)\t学号 (ID)\n学生A\t'01\nMean\t02\n": ["学生A 01", "Mean 02"],
}


@pytest.fixture(autouse=True)
def elsewhere(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def saved(book):
    book.save(content := io.BytesIO())
    return content.getvalue()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "gb18030"])
@pytest.mark.parametrize("text", LISTED, ids=range(len(LISTED)))
def test_an_export_is_read_and_comes_back_with_one_more_column(text, encoding):
    roster = Roster("a.csv", text.replace("\n", "\r\n").encode(encoding))
    assert [*map(str, roster.students)] == LISTED[text]
    content, _ = roster.with_marks("Week 4", {roster.students[0]: 7.25}, 10)
    put(".", {"old.csv": text, "new.csv": content})
    separator = next((s for s in ";\t" if s in text), ",")
    old, new = rows_of("old.csv", "utf-8", separator), rows_of("new.csv", encoding, separator)
    assert [row[: len(before)] for row, before in zip(new, old, strict=True)] == old
    added = [cell for row, before in zip(new, old) for cell in row[len(before) :] if cell]
    expected = {CANVAS: ["10", "7.25"], MOODLE: ["7,25", "-"]}.get(text, ["7.25"])
    assert added == ["Week 4", *expected]
    assert content.decode(encoding).count("\r\n") == len(old)


def test_a_column_that_exists_is_filled_and_keeps_its_marks():
    for text, expected in {CANVAS: ["9", "3.00", "9", "9", ""], MOODLE: ["9", "7,50"]}.items():
        roster = Roster("a.csv", text.encode())
        content, kept = roster.with_marks("week 3", dict.fromkeys(roster.students, 9), 10)
        rows, j = Roster("a.csv", content).rows, 6 if text == CANVAS else 4
        assert ([row[j] for row in rows[-len(expected) :]], kept) == (
            expected,
            roster.students[1:2],
        )
        assert [r[:j] + r[j + 1 :] for r in rows] == [r[:j] + r[j + 1 :] for r in roster.rows]
    with pytest.raises(Unusable, match="no single column"):
        roster.with_marks("ID number", {}, 10)
    with pytest.raises(Unusable, match=r"out of 10\.00 points"):
        Roster("a.csv", CANVAS.encode()).with_marks("Week 3", {}, 30)


@pytest.mark.parametrize(
    ("heading", "column", "is_filled"),
    [
        ("Week 3: Bayes (207)", "Week 3: Bayes", True),
        ("Week 3: Bayes (Real)", "Week 3: Bayes", True),
        ("Assignment: Week 3: Bayes (Real)", "week3: bayes", True),
        ("作业：第三周（实数）", "第三周", True),
        ("Quiz: Bayes (207)", "Bayes", False),
        ("HW 12 (207)", "HW 1.2", False),
    ],
)
def test_marks_go_into_the_column_of_that_name_and_no_other(heading, column, is_filled):
    roster = Roster("a.csv", f"Name,ID,{heading}\nAnn,007,\n".encode())
    content, _ = roster.with_marks(column, {roster.students[0]: 9}, 10)
    assert content.decode().splitlines()[1] == ("Ann,007,9" if is_filled else "Ann,007,,9")


def test_a_name_that_fits_two_columns_is_answered_with_their_headings():
    roster = Roster("a.csv", b"Name,ID,Quiz: A (Real),Quiz: A (Letter)\nAnn,007,-,-\n")
    with pytest.raises(Unusable, match=r"Quiz: A \(Real\); Quiz: A \(Letter\)"):
        roster.with_marks("A", {}, 10)
    assert b"Ann,007,9,-" in roster.with_marks("Quiz: A (Real)", {roster.students[0]: 9}, 10)[0]


def test_a_workbook_keeps_its_cells_their_types_and_its_other_sheets():
    book = Workbook()
    book.active.append(["说明"])
    sheet = book.create_sheet("名单")
    for row in [
        ["成绩表"],
        ["学号", "姓名", "总评"],
        ["007", "=1+1", "=D3*2"],
        [24002, "张伟", 1.5],
    ]:
        sheet.append(row)
    sheet.merge_cells("A1:C1")
    sheet["B3"].data_type, sheet["A4"].number_format = "s", "0000000"
    roster = Roster("a.xlsx", saved(book))
    assert [*map(str, roster.students)] == ["=1+1 007", "张伟 0024002"]
    content, _ = roster.with_marks("=作业", {roster.students[1]: 7.5}, 10)
    back = load_workbook(io.BytesIO(content))

    def cells(own, columns):
        return [(c.value, c.data_type, c.number_format) for each in own[columns] for c in each]

    assert cells(back["名单"], "A2:C4") == cells(sheet, "A2:C4")
    assert [c[:2] for c in cells(back["名单"], "D2:D4")] == [
        ("=作业", "s"),
        (None, "n"),
        (7.5, "n"),
    ]
    assert (back.sheetnames, str(back["名单"].merged_cells)) == (book.sheetnames, "A1:C1")


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (b"001,Ann\n002,Bo\n", "No row names"),
        (b"Name,ID\n", "1 to 2000"),
        (b"Name,ID\n" + b"".join(b"A,%d\n" % n for n in range(2001)), "1 to 2000"),
        (b"Name,ID\nAnn,2.02401E+11\n", "Row 2 .* Excel has rounded"),
        (b"Name,ID\nAnn,07\nBo,7\n", "Rows 2 and 3"),
        (b"Name\nAnn\nann\n", "Rows 2 and 3"),
        (b"Name,ID\nLee, Ann,1\n", "Row 2 has more cells"),
        (b'ID,Name\n1,"Ann\n2,Bo\n', "Row 2 has a name of several lines"),
        (b"ID,Name,ID,Name\n1,Ann,2,Bo\n", "side by side"),
        (b"\xd0\xcf\x11\xe0", "old .xls"),
        (b"PK\x03\x04", "damaged"),
    ],
    ids=range(11),
)
def test_a_list_that_could_be_misread_is_refused(content, words):
    with pytest.raises(Unusable, match=words):
        Roster("a", content)


@pytest.fixture
def sheets_for_canvas(capsys):
    put(".", {"a.txt": SPAM, "class.csv": CANVAS})
    _, everyone = written("dist/s", "--problems=a.txt", "--roster=class.csv")
    Path("class.csv").unlink()
    capsys.readouterr()
    return lambda n, *who, **more: answer_file(everyone[n - 1], n, *who, **more)


DOE, LI = ("Doe, John", "0024001"), ("Li, Na", "0024002")
SLIP, LATER = {"slip": "prior left out"}, {"saved": "2026-03-02T09:00:00.000Z"}


@pytest.mark.parametrize(
    ("files", "marks", "note"),
    [
        ({"a.json": (1, *DOE, {})}, "10,,", None),
        ({"a.json": (1, "john DOE", "24001", {})}, "10,,", None),
        ({"a.json": (3, "Li, Na", "", {})}, ",,10", None),
        ({"a.json": (1, "Johnny", "0024001", {})}, "10,,", "It says “Johnny"),
        ({"a.json": (2, *DOE, {})}, "10,,", "variant 2, which is for Li, Na 0024002"),
        ({"a.json": (2, "John Doe", "0024002", {})}, "10,,", "variant 2"),
        ({"a.json": (2, "Li, Na", "0024003", {})}, ",,10", "variant 2"),
        ({"a.json": (1, "Stranger", "9", {})}, ",,", "not on the class list"),
        # The platform knows who handed it in.
        ({"doejohn_51001_9_answers-002-0024002-Li-Na.json": (2, *LI, {})}, "10,,", "variant 2"),
        ({"John Doe_8_assignsubmission_file/a.json": (2, *LI, {})}, "10,,", "variant 2"),
        ({"answers-001-0024001-Doe-John.json": (2, *LI, {})}, ",10,", None),
        (
            {"doejohn_51001_9_a.json": (2, *LI, {}), "lina_51002_9_a.json": (2, *LI, {})},
            ",10,",
            None,
        ),
        # Twice: the later file counts, unless it is of another's variant.
        ({"a.json": (1, *DOE, {}), "b.json": (1, *DOE, SLIP | LATER)}, "7.78,,", "would earn 10"),
        ({"a.json": (1, *DOE, SLIP), "b.json": (1, *DOE, LATER)}, "10,,", None),
        ({"a.json": (1, *DOE, SLIP), "b.json": (2, *DOE, LATER)}, "7.78,,", "would earn 10"),
        (
            {"a.json": (1, *DOE, SLIP), "b.json": (1, *DOE, LATER | {"browser": "x"})},
            "10,,",
            "a.json",
        ),
    ],
    ids=range(16),
)
def test_each_mark_reaches_its_student(sheets_for_canvas, capsys, files, marks, note):
    put("in", {name: sheets_for_canvas(*own, **more) for name, (*own, more) in files.items()})
    (row,) = graded("in", "out").values()
    assert ",".join(cells[-1] for cells in rows_of("out/gradebook.csv")[3:6]) == marks
    assert note in row["Notes"] if note else not row["Notes"]
    (missing,) = re.findall("These have no mark: (.*)", capsys.readouterr().out)
    assert [f"002400{n}" in missing for n in (1, 2, 3)] == [not m for m in marks.split(",")]


def test_a_late_student_changes_no_other_sheet(sheets_for_canvas, capsys):
    """One student joins at the top, one leaves, and one is given a number."""
    new = CANVAS.replace('"Doe, John",51001,0024001,jdoe', '"Abe, Ken",51009,0024009,kabe')
    put(".", {"new.csv": new.replace("51004,,", "51004,0024004,")})
    _, everyone = written("dist/late", "--key=dist/s", "--roster=new.csv")
    assert "These are new: Abe, Ken 0024009." in capsys.readouterr().out
    before, after = (
        {path.name[:3]: path.read_bytes() for path in Path("dist", name, "variants").iterdir()}
        for name in ("s", "late")
    )
    assert (sorted(after), after["002"], after["003"]) == (
        ["002", "003", "004", "005"],
        before["002"],
        before["003"],
    )
    late = answer_file(everyone[4], 5, "Abe, Ken", "0024009")
    put("in", {"a.json": late, "b.json": sheets_for_canvas(4, "=1+1", "eq@example.org")})
    assert [row["Notes"] for row in graded("in", "out").values()] == ["", ""]
    assert [cells[-1] for cells in rows_of("out/gradebook.csv")[3:]] == ["10", "", "", "10", ""]

    put(".", {"other.csv": MOODLE})
    for option, words in {
        "--students=9": "have a class list",
        "--roster=other.csv": "No student",
    }.items():
        with pytest.raises(SystemExit):
            sheets.main(["--key=dist/s", option])
        assert words in capsys.readouterr().err


def test_a_list_can_be_given_only_when_marking():
    put(".", {"a.txt": SPAM, "class.csv": REGISTRY.encode("gb18030")})
    _, (tasks,) = written("s", "--problems=a.txt")
    put("in", {"a.json": answer_file(tasks, 1, "张伟", "２４００２")})
    assert (
        graded("in", "out", "--key=s", "--roster=class.csv", "--column=作业三")["0024002"]["Notes"]
        == ""
    )
    assert [row[-1] for row in rows_of("out/gradebook.csv", "gb18030")[2:6]] == [
        "作业三",
        "",
        "10",
        "",
    ]


def test_a_text_is_read_however_it_was_passed_on(sheets_for_canvas):
    text = as_text(sheets_for_canvas(1, *DOE))
    lines = re.findall(".{1,40}", text)
    files = {
        "plain.txt": text,
        "chat.txt": f"老师好，这是我的作业：\r\n{text.capitalize()}。谢谢 thanks\r\n".encode(
            "gb18030"
        ),
        "mail.eml": "On Monday, John wrote:\n> " + "\n> ".join(lines) + "\n\n-- \nJohn, room 1089",
        "onlinetext.html": '<p dir="ltr">' + "<wbr>&nbsp;</p><p>\u200b".join(lines) + "</p>",
        "notepad.txt": text.upper().encode("utf-16"),
        "wide.txt": "".join(chr(ord(c) + 0xFEE0) for c in text.replace(" ", "")),
        "a.json": sheets_for_canvas(1, *DOE).encode("utf-16"),
    }
    changed = text[:60] + ("a" if text[60] != "a" else "b") + text[61:]
    bad = {"cut.txt": text[:-12], "changed.txt": changed, "newer.txt": text.replace("1", "2", 1)}
    bad["bomb.txt"] = as_text(" " * 10**7)
    read, unusable = read_folder(Path(put("in", files | bad)))
    assert sorted(each.file for each in read) == sorted(files)
    assert all(each.problems == read[0].problems for each in read)
    assert [
        ("newer edition" if name == "newer.txt" else "cut short") in unusable[name] for name in bad
    ] == [True] * 4


@pytest.mark.parametrize("name", ["form.csv", "form.xlsx"])
def test_texts_are_read_from_a_column_whose_rows_name_their_senders(
    sheets_for_canvas, capsys, name
):
    rows = [
        ["ID", "Email", "Your text"],
        ["1", "eq@example.org", as_text(sheets_for_canvas(1, *DOE))],
        ["2", "", as_text(sheets_for_canvas(2, *LI, **SLIP))],
        ["3", "nli2", as_text(sheets_for_canvas(3, *LI))[:99]],
    ]
    book = Workbook()
    for row in rows:
        book.active.append(row)
    put(".", {"form.xlsx": saved(book), "form.csv": "\n".join(map(";".join, rows))})
    marks = graded(name, "out")
    assert {n: (row["Total"], row["File"]) for n, row in marks.items()} == {
        "0024002": ("7.78", f"{name}, row 3"),
        "eq@example.org": ("10.0", f"{name}, row 2"),
    }
    assert f"{name}, row 4. The text is cut short" in capsys.readouterr().out
