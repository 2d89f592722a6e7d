"""Mark the answers that students saved or copied from their sheets.

python -m tools.grade FOLDER
"""

import argparse
import sys
from pathlib import Path

from nbcore.support.language import paragraph, say, say_count, series
from tools.folders import require_unused
from tools.homework import gradebook, keys, reports
from tools.homework.answers import read_folder
from tools.homework.classlist import ClassList
from tools.homework.collecting import Script, collect
from tools.homework.files import Unusable
from tools.homework.keys import Key
from tools.homework.markup import write
from tools.homework.options import run
from tools.homework.roster import Roster, read_roster

DIST = Path("dist")


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description="Mark the answers in a folder or a spreadsheet.")
    parser.add_argument("answers", type=Path, help="a folder, which may have folders, or one file")
    source = parser.add_mutually_exclusive_group()
    source.add_argument("--key", type=Path, help="the sheets' folder, if it is not under dist")
    source.add_argument("--seed", type=int, help="of the sheets, in place of their key")
    parser.add_argument("--roster", type=Path, help="a newer export of the gradebook")
    parser.add_argument("--column", help="of the gradebook, for the marks")
    parser.add_argument("--students", type=int, default=2000, help="the highest variant to accept")
    parser.add_argument("--out", type=Path, help="a new folder; the default is dist/marks-ANSWERS")
    run(parser, arguments, _mark)


def _mark(options: argparse.Namespace, parser: argparse.ArgumentParser) -> None:
    source = options.answers
    if not source.exists():
        raise Unusable(say("{path} does not exist.", path=source))
    if source.is_file() and source.suffix.lower() in (".zip", ".rar", ".7z"):
        raise Unusable(
            say("{path} is not a folder. If it is an archive, unpack it first", path=source)
        )
    name = source.resolve().name if source.is_dir() else source.stem
    out = options.out or DIST / f"marks-{name}"
    require_unused(out, parser)

    files, unmarked = read_folder(source)
    key: Key | None = Key(DIST, options.seed)
    if options.seed is None:
        key = keys.require_key(options.key) if options.key else keys.find_key(DIST, files)
        if key:
            print(say("The key is {path}.", path=key.path))
    roster = read_roster(options.roster) if options.roster else key.roster if key else None
    scripts = list[Script]()
    if key:
        listed = ClassList(roster, key.students) if roster else None
        scripts, others = collect(files, key, options.students, listed)
        unmarked = dict(sorted((unmarked | others).items()))
    for file, reason in unmarked.items():
        print(say("Not marked: {file}. {reason}", file=file, reason=reason))
    if not files:
        sys.exit(say("No file was marked, because {path} has no answer file.", path=source))
    if not scripts:
        sys.exit(
            say(
                "No file was marked. Name the key.html of these sheets with KEY= or --key, or their seed with SEED= or --seed."  # noqa: E501
            )
        )

    column = options.column or say("Naive Bayes {name}", name=name)
    handed_in = {each.student for each in scripts}
    missing = [each for each in roster.students if each not in handed_in] if roster else []
    returned = _return_marks(roster, column, scripts, out) if roster else None
    pages = reports.page_names(scripts)
    for script, page in zip(scripts, pages):
        title = say("Feedback for {name}", name=script.answers.name)
        write(out / page, title, reports.feedback(script))
    whole = reports.on_the_class(scripts, pages, unmarked, missing)
    write(out / "class.html", say("The class's marks"), whole)
    table = gradebook.rows(scripts, pages)
    gradebook.write_csv(out / "marks.csv", table)
    gradebook.write_workbook(out / "marks.xlsx", table)

    for script in (each for each in scripts if each.notes):
        print(
            say("Look at {file}. {notes}", file=script.answers.file, notes=paragraph(script.notes))
        )
    if missing:
        print(say("These have no mark: {names}.", names=series(map(str, missing))))
    print(reports.summary(scripts))
    for (slip, _), n, _ in reports.commonest_slips(scripts)[:5]:
        if n:
            print(say_count("{n} student: {slip}", "{n} students: {slip}", n, slip=say(slip)))
    print(
        say(
            "Open {page}. The marks are in {marks}.",
            page=out / "class.html",
            marks=out / "marks.csv",
        )
    )
    if returned:
        print(say("Import {path}. Its column “{name}” has the marks.", path=returned, name=column))


def _return_marks(roster: Roster, column: str, scripts: list[Script], out: Path) -> Path:
    marks = {each.student: each.total for each in scripts if each.student}
    try:
        content, kept = roster.with_marks(column, marks, scripts[0].out_of)
    except Unusable as reason:
        raise Unusable(f"{roster.name}: {reason}") from None
    for script in (each for each in scripts if each.student in kept):
        script.notes.append(say("The gradebook already has another mark, which is kept."))
    path = out / f"gradebook{Path(roster.name).suffix}"
    out.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content)
    return path


if __name__ == "__main__":
    main()
