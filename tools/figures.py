"""Tie each figure in a chapter's prose to its source. See docs/writing-a-chapter.md."""

import math
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from typing import Any

from nbformat import NotebookNode

#: "(5.1)", but not the argument in "log(5.1)". tests/project/test_numbering.py checks these two.
EQUATION = r"(?<![A-Za-z\d}])\(([1-9]\d?\.[1-9]\d?)\)"
BOX = r"(Theorem|Algorithm)[ ](\d+\.\d+)"
NOT_PROSE = re.compile(
    rf"{EQUATION} | {BOX}"
    r"""| \\tag\{.*?\}              # the number of an equation
    | ```.*?``` | `.*?`             # code
    | \[[^\[\]]*\]\(.*?\)           # a link
    | ^\#.*?$ | ^\*\*\d+\.\         # a heading, or the number of a question
    | \[\d+pt\]                     # space between the lines of a formula
    | \*\*Answer.*?\*\*             # an exercise's own checker tests this
    """,
    re.S | re.M | re.X,
)
NUMBER = re.compile(
    r"""\\[dt]?frac\{\d+\}\{\d+\}
    | (?<![\w.]) (?:(?<![^\s$(\[=\u3000-\uffef])[-−])?
      (?:\d{1,3}(?:(?:,|\{,\})\d{3})+(?!\d) | \d+) (?:\.\d+)?
      (?:e[+-]\d+ | \ \\times\ 10\^\{-\d+\} | /[1-9]\d*(?!\.?\d) | \\?%)?""",
    re.X | re.A,
)
ENTRY = re.compile(r"(\S+) (?:given|= (.+))")
#: `cell-45[2,1]`, or `06:cell-45[2,1]` in another chapter.
PLACE = re.compile(r"(?:(\d\d):)?(\w[\w-]*)\[([1-9]\d*), ?([1-9]\d*)\]")
ARITHMETIC = {name: getattr(math, name) for name in ("comb", "exp", "log", "sqrt")}

#: The numbers that each cell shows, line by line: `{chapter: {cell id: lines}}`.
Outputs = Mapping[str, Mapping[str, list[list[str]]]]


@dataclass(frozen=True)
class Quotation:
    """A number in a text: as an entry spells it, and where it stands."""

    figure: str
    start: int
    end: int

    @property
    def needs_a_source(self) -> bool:
        return not re.fullmatch(r"-?\d", self.figure)


@cache
def quotations(text: str) -> list[Quotation]:
    """The numbers in a Markdown text, in any language."""
    prose = NOT_PROSE.sub(lambda found: " " * len(found[0]), text)
    return [Quotation(plain(found[0]), *found.span()) for found in NUMBER.finditer(prose)]


def plain(number: str) -> str:
    """Without TeX or separators of thousands."""
    number = re.sub(r"\\[dt]?frac\{(\d+)\}\{(\d+)\}", r"\1/\2", number)
    return re.sub(r"[\\{},]", "", number.replace(r" \times 10^", "e").replace("−", "-"))


@cache
def value(figure: str) -> float:
    return float(Fraction(figure.rstrip("%"))) / (100 if figure.endswith("%") else 1)


@cache
def agrees(figure: str, exact: float) -> bool:
    """A fraction must be exact. Any other figure must be right to its last digit."""
    if "/" in figure:
        return math.isclose(value(figure), exact, rel_tol=1e-9)
    digits, suffix = re.split("(?=[e%]|$)", figure.lstrip("-"), maxsplit=1)
    last_place = value(re.sub(r"\d", "0", digits)[:-1] + "1" + suffix)
    return abs(value(figure) - exact) <= last_place * (0.5 + 1e-9)


def lines_shown(cell: NotebookNode) -> list[list[str]]:
    """The numbers that a cell shows, without a table's labels or a picture's alt text."""
    lines = []
    for output in cell.outputs:
        data = output.get("data", {})
        if "text/html" in data:
            rows = re.findall("<tr.*?</tr>", data["text/html"], re.S)
            lines += [" ".join(re.findall("<td[^>]*>(.*?)</td>", row, re.S)) for row in rows]
        elif "image/png" not in data:
            lines += (output.get("text") or data.get("text/plain", "")).splitlines()
    numbers = ([plain(number) for number in NUMBER.findall(line)] for line in lines)
    return [line for line in numbers if line]


def outputs(book: Mapping[str, NotebookNode]) -> Outputs:
    return {
        chapter: {cell.id: lines_shown(cell) for cell in notebook.cells if cell.cell_type == "code"}
        for chapter, notebook in book.items()
    }


def evaluate(source: str, chapter: str, shown: Outputs, calculations: Mapping[str, Any]) -> float:
    def number_at(place: re.Match[str]) -> str:
        try:
            line = shown[place[1] or chapter][place[2]][int(place[3]) - 1]
            return f"({value(line[int(place[4]) - 1])})"
        except LookupError:
            raise LookupError(f"there is no number at {place[0]}") from None

    return float(eval(PLACE.sub(number_at, source), {**ARITHMETIC, **calculations}))


def places(figure: str, chapter: str, shown: Outputs) -> list[str]:
    """Where the chapter shows this figure, for an author to choose from."""
    return [
        f"{cell}[{i},{j}]"
        for cell, lines in shown[chapter].items()
        for i, line in enumerate(lines, 1)
        for j, number in enumerate(line, 1)
        if agrees(figure, value(number))
    ]


def paired(cell: NotebookNode) -> Iterator[tuple[Quotation | None, str | None]]:
    """Each entry with its number in the prose, and whatever lacks a partner with None.

    Entries follow the order of the prose, so that two figures cannot change places unnoticed.
    """
    entries = list(cell.metadata.get("figures", []))
    for quotation in quotations(cell.source):
        if entries and entries[0].partition(" ")[0] == quotation.figure:
            yield quotation, entries.pop(0)
        elif quotation.needs_a_source:
            yield quotation, None
    for entry in entries:
        yield None, entry


def faults(
    cell: NotebookNode, chapter: str, shown: Outputs, calculations: Mapping[str, Any]
) -> Iterator[str]:
    """What is wrong with the figures of one Markdown cell."""

    def advice(figure: str) -> str:
        found = ", ".join(places(figure, chapter, shown)[:8])
        return f"The chapter shows it at {found}." if found else "No output shows it."

    for quotation, entry in paired(cell):
        if quotation is None:
            yield f"{cell.id}: the entry {entry!r} is not in the prose, or is out of order."
        elif entry is None:
            yield f"{cell.id}: {quotation.figure} has no entry. {advice(quotation.figure)}"
        elif not (parts := ENTRY.fullmatch(entry)) or parts[1] == parts[2]:
            yield f"{cell.id}: the entry {entry!r} names no source."
        elif parts[2]:
            try:
                exact = evaluate(parts[2], chapter, shown, calculations)
            except (LookupError, NameError, SyntaxError) as error:
                yield f"{cell.id}: in {entry!r}, {error}. {advice(parts[1])}"
                continue
            if not agrees(parts[1], exact):
                yield f"{cell.id}: in {entry!r}, the source is {exact:.6g}. {advice(parts[1])}"
