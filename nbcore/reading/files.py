"""From a path or an upload to lines of text, within the size limits."""

import codecs
import io
import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any

import chardet

from nbcore.reading.notices import ReadingError, doubt
from nbcore.reading.values import tidied
from nbcore.support.language import say

MOST_BYTES, MOST_CELLS, MOST_COLUMNS = 50_000_000, 5_000_000, 2_000
#: What Excel saves, in the countries of most readers.
ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"]
ENCODINGS += ["gb18030", "big5", "cp932", "cp949", "cp1252"]
#: How the text of a file opens, in the formats that would pass for one column of text.
OTHER_FORMATS = {
    "ARFF": r"(%.*+\s*+)*+@relation\s",
    "HTML": r"<(!doctype html|html|table)",
    "JSON": r'\{\s*"|\[\s*[{\[]',
    "PDF": r"%PDF",
    "XML": r"<[!?]",
}


@contextmanager
def opened(source: Any) -> Iterator[IO[bytes]]:
    """A path, an open binary file, or one entry of ``FileUpload.value``, as a binary file."""
    if isinstance(source, str | Path):
        with Path(source).expanduser().open("rb") as file:
            yield file
    elif isinstance(source, Mapping) and "content" in source:
        yield io.BytesIO(source["content"])
    elif hasattr(source, "read") and not isinstance(source, io.TextIOBase):
        if source.seekable():
            source.seek(0)
        yield source
    else:
        raise TypeError(
            say(
                "read_table takes a path, a file opened with 'rb', or one entry of "
                "upload.value, but got {type}.",
                type=type(source).__name__,
            )
        )


def encoding_of(data: bytes) -> str | None:
    """The likeliest of the ENCODINGS, or None if the bytes are no text."""
    return chardet.detect(
        data,
        max_bytes=MOST_BYTES,
        include_encodings=ENCODINGS,
        no_match_encoding="utf-8",
        compat_names=False,
    )["encoding"]


def decoded(data: bytes, rest: IO[bytes], encoding: str | None) -> Iterator[str]:
    """The text of a file in pieces, with one kind of line ending. `data` is how the file opens."""
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise ReadingError("old_workbook")
    codec = encoding or encoding_of(data)
    if codec is None:
        raise ReadingError("unknown_encoding")
    decoder = io.IncrementalNewlineDecoder(codecs.getincrementaldecoder(codec)(), translate=True)
    line, is_guess = 1, encoding is None and not codec.startswith("utf")
    while True:
        try:
            text = tidied(decoder.decode(data, final=not data))
        except UnicodeDecodeError as error:
            line += error.object.count(b"\n", 0, error.start)
            raise ReadingError("wrong_encoding", line=line, encoding=codec) from None
        for name, opening in OTHER_FORMATS.items() if line == 1 else ():
            if re.match(rf"\s*+({opening})", text, re.IGNORECASE):
                raise ReadingError("other_format", format=name)
        if "\0" in text:
            raise ReadingError("zero_byte", line=line + text.count("\n", 0, text.index("\0")))
        # A few bytes may be valid in several of the encodings.
        if is_guess and (found := re.search(r".{0,8}[^\0-\x7f].{0,20}", text)):
            at, is_guess = line + text.count("\n", 0, found.start()), False
            doubt("guessed_encoding", encoding=codec, line=at, sample=found[0])
        yield text
        if not data:
            return
        line, data = line + text.count("\n"), rest.read(MOST_BYTES // 10)


def lines_in(pieces: Iterator[str], ending: str) -> Iterator[str]:
    unfinished = ""
    for piece in pieces:
        *lines, unfinished = (unfinished + piece).replace(ending, "\n").split("\n")
        check_size(len(unfinished), MOST_BYTES, "too_many_bytes")
        yield from lines
    yield unfinished


def check_size(size: int, most: int, kind: str) -> None:
    """Refuse a size beyond its limit, with an error of this kind."""
    if size > most:
        raise ReadingError(kind, most=most)
