"""Read the uploaded bytes, as the reader's choices say."""

import io
import re
import warnings
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

import pandas as pd

from nbcore.explorers.upload.remarks import Remark, about_file, brief, remark
from nbcore.reading import workbook
from nbcore.reading.notices import Notice, ReadingError, ReadingWarning
from nbcore.reading.table import read_table
from nbcore.support.language import say

#: Jupyter closes its connection on a message of more than 10 MiB.
MOST_MEGABYTES = 10

#: The choices that decide how a file is read, as they start. None means "recognise it".
READING: dict[str, Any] = {
    "sheet": None,
    "encoding": None,
    "header": None,
    "missing": "",
    "decimal": None,
    "skipTop": None,
    "skipEnd": None,
    "asText": [],
}

#: The menu has a browser's names for encodings. In Python these two name smaller sets.
_CODECS = {"shift_jis": "cp932", "euc-kr": "cp949"}

#: The form shows the first rows only: this many, or fewer if the table is wide.
_SHOWN_ROWS, _SHOWN_CELLS = 1_000, 40_000


@dataclass
class Source:
    """A file as it was read. It has a table or a fault, and a workbook has sheets."""

    table: pd.DataFrame | None = None
    fault: Remark | None = None
    remarks: list[Remark] = field(default_factory=list)
    sheets: list[str] = field(default_factory=list)


def read(data: bytes, size: int, choices: Mapping[str, Any]) -> Source:
    """`size` is the file's own. The browser sends no data if that is too large."""
    source = Source()
    if size > MOST_MEGABYTES * 1_000_000:
        message = say(
            "The file has more than {n} MB, the limit of an upload. Save a part of the table, or "
            "read the file in a cell of the notebook, as chapter 12 does.",
            n=MOST_MEGABYTES,
        )
        return Source(fault=remark("too large", message))
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always", ReadingWarning)
        try:
            source.sheets = workbook.sheet_names(data) if workbook.is_workbook(data) else []
            source.table = _table(data, _options(choices, source.sheets), source.remarks)
        except ReadingError as error:
            source.fault = about_file(error)
    source.remarks += [about_file(w.message) for w in caught if isinstance(w.message, Notice)]
    return source


def preview(table: pd.DataFrame) -> dict[str, Any]:
    """The `Table` that web/table-form/understood.js draws."""
    top = table.head(min(_SHOWN_ROWS, _SHOWN_CELLS // max(table.shape[1], 1)))
    columns = [
        {"name": str(name), "cells": [None if pd.isna(c) else brief(c, 200) for c in column]}
        for name, column in top.items()
    ]
    return {"columns": columns, "size": len(top)}


def _options(choices: Mapping[str, Any], sheets: list[str]) -> dict[str, Any]:
    options = {
        "sheet_name": choices["sheet"] if choices["sheet"] in sheets else None,
        "encoding": _CODECS.get(choices["encoding"], choices["encoding"]),
        "header": choices["header"],
        "na_values": [word.strip() for word in re.split("[,，、]", choices["missing"])],
        "decimal": choices["decimal"],
        "skiprows": choices["skipTop"],
        "skipfooter": choices["skipEnd"],
        "dtype": dict.fromkeys(choices["asText"], str),
    }
    return {name: value for name, value in options.items() if value is not None}


def _table(data: bytes, options: dict[str, Any], remarks: list[Remark]) -> pd.DataFrame:
    """Of several sheets with tables, this is the first until the reader chooses."""
    try:
        return read_table(io.BytesIO(data), **options)
    except ReadingError as error:
        if error.kind != "several_sheets":
            raise
        first, *others = error.facts["sheets"]
    remarks.append(about_file(ReadingWarning("other_sheets", sheet=first, others=others)))
    return read_table(io.BytesIO(data), sheet_name=first, **options)
