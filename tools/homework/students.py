"""Tell which answer files are one student's. With no class list, there is only what they typed."""

import re
import unicodedata
from collections import defaultdict
from difflib import SequenceMatcher

from tools.homework.answers import Answers


def plain(text: str) -> str:
    """The same for "Li  Na" and "li na", and for full-width and ordinary digits."""
    return "".join(unicodedata.normalize("NFKC", text).casefold().split())


def is_certainly_one(a: Answers, b: Answers) -> bool:
    is_named_alike = (plain(a.name), plain(a.student)) == (plain(b.name), plain(b.student))
    is_known = a.student or (a.browser and a.browser == b.browser)
    return bool(is_named_alike and is_known and a.variant == b.variant)


def _are_alike(a: str, b: str) -> bool:
    """Whether one name may be a correction of the other."""
    a, b = plain(a), plain(b)
    is_close = sorted(a) == sorted(b) or SequenceMatcher(None, a, b).ratio() > 0.6
    return is_close and re.findall(r"\d", a) == re.findall(r"\d", b)


def _agree(a: Answers, b: Answers) -> bool:
    """Whether one file may be the other with a few steps changed."""
    steps = [[s for each in f.problems for line in each.steps for s in line] for f in (a, b)]
    pairs = [(x, y) for x, y in zip(*steps) if x and y]
    return sum(x != y for x, y in pairs) <= len(pairs) / 5


def _is_one(a: Answers, b: Answers, is_own_variant: bool) -> bool:
    """`is_own_variant` says that the class has several variants, and nobody else has this one."""
    same_name, numbers = plain(a.name) == plain(b.name), {plain(a.student), plain(b.student)}
    same_number = len(numbers) == 1 and bool(re.search(r"\d", a.student))
    same_browser = a.browser == b.browser != ""
    if a.variant != b.variant:
        return same_name and same_number
    if same_number:  # a name may be written in another script, or a number left in a shared box
        return same_name or _are_alike(a.name, b.name) or a.name.isascii() != b.name.isascii()
    if same_browser and same_name:
        return True
    if all(numbers) and not (same_name and len(numbers) == 1):
        return False
    if same_name:  # with no number at all, two browsers are two namesakes
        return (
            any(numbers)
            or not (a.browser and b.browser)
            or (a.problems == b.problems and is_own_variant)
        )
    return (same_browser or is_own_variant) and _are_alike(a.name, b.name) and _agree(a, b)


def by_student(files: list[Answers]) -> list[list[Answers]]:
    """Each student's files. A file that could be two students' stands alone."""
    names = defaultdict(set)
    for each in files:
        names[each.variant].add(plain(each.name))
    groups: list[list[Answers]] = []
    near: dict[int | str, list[list[Answers]]] = defaultdict(list)
    for answers in sorted(files, key=lambda each: not each.student):
        is_own = len(names) > 1 and len(names[answers.variant]) <= 2
        keys: list[int | str] = [answers.variant, plain(answers.student) or answers.variant]
        found = {
            id(group): group
            for key in keys
            for group in near[key]
            if any(_is_one(answers, other, is_own) for other in group)
        }
        if len(found) == 1:
            (group,) = found.values()
        else:
            groups.append(group := [])
        group.append(answers)
        for key in {*keys}:
            near[key].append(group)
    return groups
