"""Every sentence that the library shows goes through here, so that it can be translated.

A message is a literal string of whole sentences with named placeholders. It is never built from
pieces, because another language may need the pieces in another order.
"""

import gettext
import re
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

if TYPE_CHECKING:
    from babel.messages import Catalog

#: The template, and a translation of it for each language, such as zh.po.
LOCALES = Path(__file__).parents[1] / "locales"
TEMPLATE = LOCALES / "nbcore.pot"


class _Translation(NamedTuple):
    #: The forms of each translated message, under its English. A count chooses among them.
    messages: dict[str, list[str]]
    form_for: Callable[[int], int]
    for_web: dict[str, Any] | None


_current = _ENGLISH = _Translation({}, lambda n: n != 1, None)


def set_language(code: str) -> None:
    """Show messages, and the widgets made from now on, in this language.

    A message that has no translation stays in English.

    >>> nb.set_language("en")
    """
    global _current
    language = find_language(code)
    if language is None:
        raise ValueError(
            say(
                "There is no translation for the language {code}. Choose from {known}.",
                code=repr(code),
                known=series(map(repr, _languages())),
            )
        )
    _current = _ENGLISH if language == "en" else _load(language)


def use_messages(messages: dict[str, list[str]]) -> None:
    """Take a translation that is already read, where there is no Babel. A count takes form 0."""
    global _current
    _current = _Translation(messages, lambda n: 0, None)


def find_language(code: str) -> str | None:
    """The language that serves this code. As in gettext, "zh-CN" falls back to "zh".

    >>> find_language("en-GB"), find_language("xx")
    ('en', None)
    """
    parts = str(code).replace("-", "_").split("_")
    return next((name for name in ("_".join(parts), parts[0]) if name in _languages()), None)


def web_catalogue() -> dict[str, Any] | None:
    """The present language, as web/kit/language.js takes it. English needs no catalogue."""
    return _current.for_web


def say(message: str, /, **values: Any) -> str:
    """The message in the reader's language, with its placeholders filled.

    >>> say("There is no attribute {name}.", name="'size'")
    "There is no attribute 'size'."
    """
    return _current.messages.get(message, [message])[0].format(**values)


def say_count(one: str, many: str, n: int, /, **values: Any) -> str:
    """The same, for a message whose form depends on the number `n`.

    >>> [say_count("{n} row", "{n} rows", n) for n in (1, 2000)]
    ['1 row', '2,000 rows']
    """
    forms = _current.messages.get(one)
    message = forms[_current.form_for(n)] if forms else one if n == 1 else many
    return message.format(n=f"{n:,}", **values)


def phrase(message: str) -> str:
    """Mark a message that is kept in a table now, and passed to `say` when it is shown."""
    return message


def series(items: Iterable[str]) -> str:
    """The items of a list, with the language's own comma between them.

    >>> series("abc")
    'a, b, c'
    """
    return say("{item}, {next}", item="", next="").join(items)


def clauses(items: Iterable[str]) -> str:
    """The same with semicolons, for items that may have commas in them."""
    return say("{item}; {next}", item="", next="").join(items)


def labelled(name: object, text: str) -> str:
    """A name and what is said of it, with the language's own colon between them."""
    return say("{name}: {text}", name=name, text=text)


def paragraph(sentences: Iterable[str]) -> str:
    """The sentences in a row. A full-width stop has its own space, and gets no other.

    >>> paragraph(["One.", "", "二。", "三。"])
    'One. 二。三。'
    """
    spaced = (each if re.search("[。？！：]$", each) else f"{each} " for each in sentences if each)
    return "".join(spaced).removesuffix(" ")


def _languages() -> list[str]:
    return ["en", *sorted(path.stem for path in LOCALES.glob("*.po"))]


def _read(path: Path) -> "Catalog":
    from babel.messages.pofile import read_po  # here, so that English does not wait for Babel

    with path.open("rb") as file:
        return read_po(file, abort_invalid=True)


def _load(language: str) -> _Translation:
    def listed(text: Any) -> list[str]:
        return list(text) if isinstance(text, list | tuple) else [text]

    catalogue = _read(LOCALES / f"{language}.po")
    form_for = gettext.c2py(catalogue.plural_expr)
    finished = [
        each for each in catalogue if each.id and not each.fuzzy and all(listed(each.string))
    ]
    messages = {listed(each.id)[0]: listed(each.string) for each in finished}

    # Every widget carries its catalogue, so leave out the messages that only Python shows.
    in_web = {
        listed(each.id)[0]
        for each in _read(TEMPLATE)
        if any(path.startswith("web/") for path, _ in each.locations)
    }
    for_web = {
        "language": language,
        "messages": {english: forms for english, forms in messages.items() if english in in_web},
        "forms": [form_for(n) for n in range(200)],
    }
    return _Translation(messages, form_for, for_web)
