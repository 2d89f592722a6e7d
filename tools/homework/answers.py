"""Read the files and the texts that students hand in. web/homework/answers.js writes both."""

import base64
import html
import json
import re
import unicodedata
import zlib
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import datetime
from pathlib import Path
from typing import Any

from nbcore.support.language import say
from tools.homework import spreadsheets
from tools.homework.files import Unusable, bytes_of, decoded, files_under, one_line
from tools.homework.variants import FORMS, KINDS, OWN, Design

FORMAT, VERSION = "nbcore-answers", 1
MOST_BYTES = 1_000_000
#: How a copied text starts. Then come its version, and the answer file in zlib and base32.
OPENING = "NBANSWERS"
SPREADSHEETS = (".csv", ".tsv", ".xlsx", ".xls")


@dataclass(frozen=True)
class Answer:
    """What was entered for one problem, or for one of its parts."""

    kind: str
    fingerprint: str
    steps: list[list[str]]
    verdict: str


@dataclass(frozen=True)
class Answers:
    file: str
    name: str
    student: str
    variant: int
    same_size: bool
    saved: datetime
    problems: list[Answer]
    #: A random word that tells one browser's files from another's. A file may lack it.
    browser: str = ""
    #: What may say who handed it in: the other cells of its row, or the parts of its path.
    origin: tuple[str, ...] = ()

    @property
    def filled(self) -> int:
        """How many of the steps have something in them."""
        return sum(bool(step) for each in self.problems for line in each.steps for step in line)

    @property
    def design(self) -> Design:
        return Design(tuple(each.kind for each in self.problems), self.same_size)


def read_folder(source: Path) -> tuple[list[Answers], dict[str, str]]:
    """The answers under a folder or in one file, and the reason why anything else there is none."""
    readable, unusable = [], {}
    folder = source if source.is_dir() else source.parent
    for path in files_under(source) if source.is_dir() else [source]:
        try:
            found = list(_pieces(path, one_line(path.relative_to(folder).as_posix())))
        except Unusable as reason:
            found, unusable[one_line(path.relative_to(folder).as_posix())] = [], str(reason)
        for place, piece, origin in found:
            try:
                readable.append(replace(_answers(_unpacked(piece), place), origin=origin))
            except Unusable as reason:
                unusable[place] = str(reason)
    return readable, unusable


def _pieces(path: Path, file: str) -> Iterator[tuple[str, str, tuple[str, ...]]]:
    """The JSON or the texts of a file, each with its place and its origin."""
    is_table = path.suffix.lower() in SPREADSHEETS
    content = bytes_of(path, spreadsheets.MOST_BYTES if is_table else MOST_BYTES)
    # The name that the sheet gives its file says whose sheet it is, and not who handed it in.
    origin = tuple(re.split("[/_]", re.sub(r"answers-\d{3,}[^/]*$|\.\w+$", "", file)))
    found: list[tuple[str, str, tuple[str, ...]]] = []
    if is_table:
        for rows in spreadsheets.spreadsheet(content).sheets:
            for n, row in enumerate(rows, 1):
                place = say("{file}, row {row}", file=file, row=n)
                found += [(place, text, tuple(row)) for cell in row for text in _texts(cell)]
    else:
        try:
            text, _ = decoded(content)
        except Unusable:
            raise _foreign() from None
        if text.lstrip().startswith("{") and FORMAT in text:
            found = [(file, text.strip(), origin)]
        elif "data-sheet=" in text:
            raise Unusable(say("It is the sheet itself. Ask for the file that the sheet saves."))
        else:
            texts = _texts(text)
            found = [(file, each, origin if len(texts) == 1 else ()) for each in texts]
    if not found:
        raise _foreign()
    totals, seen = Counter(place for place, *_ in found), Counter[str]()
    for place, piece, own in found:
        seen[place] += 1
        numbered = say("{file}, text {number}", file=place, number=seen[place])
        yield numbered if totals[place] > 1 else place, piece, own


def _texts(text: str) -> list[str]:
    """Only letters and digits count, so a mail or a web page may wrap and mark up a text."""
    bare = unicodedata.normalize("NFKC", html.unescape(re.sub(r"</?[a-zA-Z][^<>]*>", "", text)))
    letters = re.sub("[^A-Z0-9]", "", bare.upper())
    return [*dict.fromkeys(re.findall(rf"{OPENING}(\d(?:(?!{OPENING})[A-Z2-7])*)", letters))]


def _unpacked(piece: str) -> str:
    """Whatever follows a text is ignored, because zlib knows its own end."""
    if piece.startswith("{"):
        return piece
    if piece[0] != "1":
        raise _newer()
    inflater = zlib.decompressobj()
    try:
        packed = base64.b32decode(piece[1:] + "A" * (-len(piece[1:]) % 8))
        text = inflater.decompress(packed, MOST_BYTES).decode()
    except (zlib.error, UnicodeDecodeError):
        text = ""
    if not text or not inflater.eof:
        raise Unusable(say("The text is cut short or changed. Ask the student to copy it again."))
    return text


def _answers(text: str, file: str) -> Answers:
    try:
        stored = json.loads(text)
        if stored["format"] != FORMAT:
            raise _foreign()
        if _a(int, stored["version"]) > VERSION:
            raise _newer()
        answers = Answers(
            file,
            _text(stored["name"]),
            _text(stored["student"]),
            _a(int, stored["variant"]),
            _a(bool, stored["same_size"]),
            datetime.fromisoformat(stored["saved"]),
            [
                Answer(
                    _text(each["kind"]),
                    _text(each["fingerprint"]),
                    [[*map(_text, _a(list, line))] for line in _a(list, each["steps"])],
                    _text(each["verdict"]),
                )
                for each in _a(list, stored["problems"])
            ],
            _text(stored.get("browser", "")),
        )
    except Unusable:
        raise
    except (KeyError, TypeError, ValueError, RecursionError):
        raise damaged() from None
    kinds = set(answers.design.kinds)
    is_known = kinds and kinds <= {*KINDS, *FORMS, OWN}
    if not is_known or answers.variant < 1 or answers.saved.tzinfo is None:
        raise damaged()
    if not answers.name:
        raise Unusable(say("It has no name in it."))
    return answers


def damaged() -> Unusable:
    return Unusable(say("It is damaged: a part is missing, or is not what the sheet saves."))


def _foreign() -> Unusable:
    return Unusable(say("It is not an answer file."))


def _newer() -> Unusable:
    return Unusable(say("It was saved by a newer edition of the sheets."))


def _a(kind: type, value: Any) -> Any:
    if type(value) is not kind:
        raise TypeError(value)
    return value


def _text(value: Any) -> str:
    return one_line(_a(str, value))
