"""key.html holds all that marking needs: the seed, the lecturer's problems and the class list."""

import base64
import json
import re
from dataclasses import dataclass, field
from html import unescape
from pathlib import Path
from typing import Any

from nbcore.support.language import say
from tools.homework import engine
from tools.homework.answers import Answers
from tools.homework.files import Unusable
from tools.homework.markup import Html, tag
from tools.homework.own import Own
from tools.homework.roster import Roster, Student, plain
from tools.homework.variants import KINDS, Design, Drawn, draw

NAME = "key.html"
FORMAT, VERSION = "nbcore-key", 1
#: In every language, a variant's heading has its number and then the seed.
HEADING = re.compile(r"<h1>[^<\d]*\d+[^<\d]+?(-?\d+)[^<\d]*</h1>")


@dataclass(frozen=True)
class Key:
    path: Path
    seed: int
    variants: int = 0
    #: None if the key does not record it.
    design: Design | None = None
    drawn: Drawn = ()
    #: Whose each variant is. A student who has left the class keeps their place.
    students: list[Student] = field(default_factory=list)
    #: The name and the bytes of the class list.
    export: tuple[str, bytes] | None = None

    @property
    def roster(self) -> Roster | None:
        return Roster(*self.export) if self.export else None

    def record(self) -> Html:
        """The element from which `read_key` takes all but the seed."""
        assert self.design
        record = {
            "format": FORMAT,
            "version": VERSION,
            "own": self.design.own,
            "drawn": self.drawn,
            "students": [[each.name, each.number, each.ids] for each in self.students],
            "export": self.export and [self.export[0], base64.b64encode(self.export[1]).decode()],
        }
        design = json.dumps([self.design.kinds, self.design.same_size])
        return tag("div", data_design=design, data_record=json.dumps(record))


def read_key(path: Path) -> Key | None:
    """The key at this path or in this folder, or None if there is none."""
    path = path / NAME if path.is_dir() else path
    try:
        text = path.read_text(encoding="utf-8")
        seeds = HEADING.findall(text)
        options, record = _attribute(text, "design"), _attribute(text, "record")
        if record.get("version", VERSION) > VERSION:
            return None
        own = tuple(Own(*each) for each in record.get("own", ()))
        export = record.get("export")
        return Key(
            path,
            int(seeds[0]),
            len(seeds),
            Design(tuple(options[0]), options[1], own) if options else None,
            record.get("drawn", ()),
            [Student(a, b, tuple(map(tuple, ids))) for a, b, ids in record.get("students", ())],
            export and (export[0], base64.b64decode(export[1])),
        )
    except (OSError, ValueError, LookupError):
        return None


def _attribute(page: str, name: str) -> Any:
    found = re.search(f'<\\w+ [^<>]*data-{name}="([^"]*)"', page)
    return json.loads(unescape(found[1])) if found else {}


def require_key(path: Path) -> Key:
    if key := read_key(path):
        return key
    raise Unusable(
        say("{path} is not a key. Name the key.html that was written with the sheets", path=path)
    )


def find_key(folder: Path, files: list[Answers]) -> Key | None:
    """The key under this folder whose problems, and then whose students, the most files have."""

    def rank(key: Key) -> tuple[float, ...]:
        fitting = [each for each in files if _fits(key, each)]
        names = {n: plain(each.name) for n, each in enumerate(key.students, 1)}
        named = sum(names.get(each.variant) == plain(each.name) for each in fitting)
        # A seed has two keys after a student joins late. The one with more variants is kept.
        size = len(key.drawn[0]) if key.drawn else 0
        return len(fitting), named, size, key.variants, key.path.stat().st_mtime

    keys = filter(None, map(read_key, sorted(folder.rglob(NAME))))
    best = max(((rank(key), key) for key in keys), key=lambda each: each[0], default=None)
    return best[1] if best and best[0][0] else None


def _fits(key: Key, answers: Answers) -> bool:
    """Whether the file has what the engine drew, and the first problem that Python draws."""
    drawn = key.drawn[answers.variant - 1] if answers.variant <= len(key.drawn) else []
    prints = [*map(engine.fingerprint, drawn)]
    if kinds := tuple(kind for kind in answers.design.kinds if kind in KINDS):
        design = Design(kinds, answers.same_size)
        prints.append(draw(key.seed, answers.variant, [], design, ()).fingerprint)
    return bool(prints) and {*prints} <= {each.fingerprint for each in answers.problems}
