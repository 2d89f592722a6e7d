"""The bytes and the text of a file that a lecturer or a student saved."""

import re
from pathlib import Path

from nbcore.reading.files import encoding_of
from nbcore.support.language import say


class Unusable(ValueError):
    """A file that cannot be used. The message says why."""


def files_under(folder: Path) -> list[Path]:
    """In the order of their names, with 2 before 10. Hidden files and locks are left out."""

    def order(path: Path) -> list[str]:
        return [re.sub(r"\d+", lambda n: n[0].zfill(20), part) for part in path.parts]

    return [
        path
        for path in sorted(folder.rglob("*"), key=order)
        if not path.is_dir()
        and not any(part.startswith((".", "~$")) for part in path.relative_to(folder).parts)
    ]


def bytes_of(path: Path, most: int) -> bytes:
    try:
        if path.stat().st_size > most:
            raise Unusable(say("It is larger than {size} MB.", size=most // 10**6))
        content = path.read_bytes() if path.is_file() else b""
    except OSError as error:
        raise Unusable(say("It could not be read: {reason}.", reason=error.strerror)) from None
    if not content.strip():
        raise Unusable(say("It is empty."))
    return content


def decoded(content: bytes) -> tuple[str, str]:
    """The text, and its encoding."""
    encoding = encoding_of(content) or "utf-8"
    try:
        return content.decode(encoding), encoding
    except UnicodeDecodeError:
        raise Unusable(say("It is not plain text. Save it as text in UTF-8.")) from None


def one_line(text: str) -> str:
    """Without controls, halves of characters, or marks that turn the direction of later text."""
    unprintable = "[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]"
    return re.sub(unprintable, " ", text).strip()


def stem(variant: int, number: str, name: str) -> str:
    """For the name of a student's file. Only letters and digits of their own text get into it."""
    return "-".join([f"{variant:03}", *re.findall(r"[^\W_]+", f"{number[:20]} {name[:30]}")])
