"""What the commands for sheets and for marks share."""

import argparse
import io
import sys
from collections.abc import Callable

from nbcore.support.language import set_language
from tools.homework.files import Unusable


def run(
    parser: argparse.ArgumentParser,
    arguments: list[str] | None,
    command: Callable[[argparse.Namespace, argparse.ArgumentParser], None],
) -> None:
    """Add --language, read the arguments, and run the command in that language."""
    parser.add_argument("--language", default="en", help="of all that is written: en or zh")
    options = parser.parse_args(arguments)
    try:
        set_language(options.language)
    except ValueError as error:
        parser.error(str(error))
    if isinstance(sys.stdout, io.TextIOWrapper):  # Windows may write to a file in a small encoding
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        command(options, parser)
    except Unusable as reason:
        parser.exit(2, f"{reason}\n")
