"""A CSV file or a workbook, read as text and written back with every other cell as it was.

`nb.read_table` does not serve here, because it tidies cells and leaves out rows.
"""

import csv
import io
import re
import zipfile
from collections.abc import Mapping
from typing import Any

from openpyxl import load_workbook

from nbcore.reading.workbook import is_workbook
from nbcore.support.language import say
from tools.homework.files import Unusable, decoded

MOST_BYTES, MOST_CELLS = 20_000_000, 2_000_000
#: The new contents of some cells, by row and column from 0.
Changes = Mapping[tuple[int, int], str | float]


class Csv:
    def __init__(self, content: bytes) -> None:
        text, self.encoding = decoded(content)
        self.opening = re.match(r"\ufeff?(sep=.\r?\n)?", text)[0]  # type: ignore[index]
        self.ending = (re.search(r"\r\n|\n|\r", text) or ["\r\n"])[0]
        text = text[len(self.opening) :]
        # The separator is in most lines. So may be the commas of names and decimals.
        lines = re.sub(r'"[^"]*"', "", text[:100_000]).splitlines()[:200]
        self.separator = max(
            "\t;,，", key=lambda s: sum(s in line for line in lines) or (s == ",") / 2
        )
        try:
            reader = csv.reader(io.StringIO(text, newline=""), delimiter=self.separator)
            rows = list(reader)
        except csv.Error:
            raise Unusable(say("It is not plain text. Save it as text in UTF-8.")) from None
        self.sheets = [rows]

    def changed(self, sheet: int, changes: Changes) -> bytes:
        rows = [[*row] for row in self.sheets[sheet]]
        has_commas = self.separator != "," and any(
            re.fullmatch(r"\d+,\d\d?", cell) for row in rows for cell in row
        )
        for (i, j), value in changes.items():
            rows[i] += [""] * (j + 1 - len(rows[i]))
            number = "" if isinstance(value, str) else f"{value:g}"
            rows[i][j] = (number.replace(".", ",") if has_commas else number) or str(value)
        text = io.StringIO(newline="")
        csv.writer(text, delimiter=self.separator, lineterminator=self.ending).writerows(rows)
        try:
            return (self.opening + text.getvalue()).encode(self.encoding)
        except UnicodeEncodeError:
            message = say("Its encoding cannot hold the column's name. Give another with COLUMN=.")
            raise Unusable(message) from None


class Workbook:
    def __init__(self, content: bytes) -> None:
        self.content = content
        try:
            unpacked = sum(part.file_size for part in zipfile.ZipFile(io.BytesIO(content)).filelist)
            if unpacked > 5 * MOST_BYTES:  # a small archive can unpack to gigabytes
                raise _too_large()
            book = load_workbook(io.BytesIO(content), read_only=True, data_only=True)
            self.sheets = [*map(_rows, book.worksheets)]
        except Unusable:
            raise
        except Exception:  # a damaged archive can fail in a dozen ways
            raise Unusable(say("It is no .xlsx workbook, or is damaged.")) from None

    def changed(self, sheet: int, changes: Changes) -> bytes:
        book, saved = load_workbook(io.BytesIO(self.content), rich_text=True), io.BytesIO()
        for (i, j), value in changes.items():
            if value != "":
                cell = book.worksheets[sheet].cell(i + 1, j + 1, value)
                cell.data_type = "s" if isinstance(value, str) else "n"
        book.save(saved)
        return saved.getvalue()


def spreadsheet(content: bytes) -> Csv | Workbook:
    if content.startswith(b"\xd0\xcf\x11\xe0"):
        raise Unusable(say("It is an old .xls workbook. Save it as .xlsx or as CSV."))
    return Workbook(content) if is_workbook(content) else Csv(content)


def _too_large() -> Unusable:
    return Unusable(say("It has more than {most} cells.", most=f"{MOST_CELLS:,}"))


def _rows(sheet: Any) -> list[list[str]]:
    sheet.reset_dimensions()  # the size that a file declares may be wrong
    rows, cells = [], 0
    for row in sheet.rows:
        if (cells := cells + len(row) + 1) > MOST_CELLS:
            raise _too_large()
        rows.append([*map(_text, row)])
    return rows


def _text(cell: Any) -> str:
    """A number is written as Excel shows it: with the zeros of a format such as 000000."""
    value = cell.value
    if type(value) not in (int, float) or value % 1:
        return "" if value is None else str(value)
    if value >= 1e15:  # Excel keeps fifteen digits
        return f"{value:.5E}"
    return str(int(value)).zfill(len(cell.number_format) * ({*cell.number_format} == {"0"}))
