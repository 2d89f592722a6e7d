"""Run a reader's code as a notebook's cell, and check it. This file runs in the page, in Pyodide.

`library.py` packs it with the few modules of nbcore that it imports, and with the cases.
"""

import ast
import builtins
import functools
import json
import linecache
import pickle
import sys
import traceback
import unicodedata
from collections.abc import Callable
from contextlib import redirect_stderr, redirect_stdout
from dataclasses import replace
from importlib.util import find_spec
from io import StringIO
from pathlib import Path
from types import ModuleType
from typing import Any, TypedDict

import nbcore
import nbcore.practice
from nbcore.practice.cases import Case, check_code, own_lines
from nbcore.practice.marking import Feedback
from nbcore.support.language import say, series, use_messages
from nbcore.support.tokens import tokenize

HERE = Path(__file__).parent
#: The name of the module in which all the reader's code runs, as in a notebook.
MAIN = "__main__"
#: What a Chinese keyboard or a phone types, where NFKC does not give the sign that Python wants.
LOOKALIKES = str.maketrans("“”‘’【】。、《》—−×÷", "\"\"''[].,<>--*/")


class Job(TypedDict):
    """See `Job` in web/coding/editor/python.js."""

    id: str
    code: str
    saved: dict[str, str]


class NeedsNumpy(BaseException):
    """The page answers by loading numpy, and running the code again."""


def start(language: str) -> None:
    """Make `nb` and `practice` what they are in the page."""

    def absent(name: str) -> None:
        if name.startswith("__"):
            raise AttributeError(name)
        raise ImportError(nbcore_note())

    if language != "en":
        use_messages(json.loads((HERE / f"messages.{language}.json").read_bytes()))
    vars(nbcore).update(tokenize=tokenize, __getattr__=absent)
    vars(nbcore.practice).update(check=lambda label, answer: check_code(answer, cases(label)))


def nbcore_note() -> str:
    return say("In the page, nbcore has only nb.tokenize. For the rest of it, use the notebook.")


@functools.cache
def names() -> dict[str, str]:
    """The function or class that each exercise asks for."""
    return json.loads((HERE / "names.json").read_bytes())


@functools.cache
def cases(label: str) -> list[Case]:
    return pickle.loads((HERE / "cases" / f"{label}.pickle").read_bytes())


class Run:
    """One press of Run. It starts with no names left from an earlier one."""

    def __init__(self, job: Job) -> None:
        self.id, self.code, self.saved = job["id"], job["code"], job["saved"]
        self.file = say("your code")
        #: The functions of other exercises that have been called, by their exercise.
        self.borrowed: dict[str, Any] = {}
        self.notes: list[str] = []
        self.error: BaseException | None = None
        self.needs_numpy = False
        self.others = {
            name: self.stand_in(label) for label, name in names().items() if label != self.id
        }
        for name in [name for name in sys.modules if name.startswith("melons_")]:
            del sys.modules[name]  # the last run may have changed its rows
        sys.modules["my_bayes"] = ModuleType("my_bayes")
        vars(sys.modules["my_bayes"]).update(self.others)

    def execute(self, code: str, file: str) -> dict[str, Any]:
        """Give the names that the code defines, and print the value of its last expression."""
        scope = self.others | {"__name__": MAIN, "nb": nbcore, "practice": nbcore.practice}
        scope["__builtins__"] = vars(builtins) | {"__import__": self.importing, "input": no_input}
        linecache.cache[file] = (len(code), None, code.splitlines(keepends=True), file)
        tree = ast.parse(code, file)
        last = tree.body.pop() if tree.body and isinstance(tree.body[-1], ast.Expr) else None
        exec(compile(tree, file, "exec"), scope)
        if isinstance(last, ast.Expr):
            value = eval(compile(ast.Expression(last.value), file, "eval"), scope)
            if value is not None and not isinstance(value, Feedback):  # which is shown anyway
                print(repr(value))
        return scope

    def importing(self, name: str, *arguments: Any, **options: Any) -> ModuleType:
        package = name.partition(".")[0]
        if package == "numpy" and not find_spec(package):
            self.needs_numpy = True
            raise NeedsNumpy
        if package == "nbcore" and nbcore_note() not in self.notes:
            self.notes.append(nbcore_note())
        try:
            return __import__(name, *arguments, **options)
        except ModuleNotFoundError:
            advice = say(
                "The page has no module {name}. It has only the standard library and numpy. For "
                "other packages, use the notebook.",
                name=repr(name),
            )
            raise ModuleNotFoundError(advice, name=name) from None

    def stand_in(self, label: str) -> Callable[..., Any]:
        """Another exercise's function. Its code runs only if it is called."""
        name = names()[label]

        def call(*arguments: Any, **options: Any) -> Any:
            if label not in self.borrowed:
                code, file = self.saved.get(label, ""), say("exercise {label}", label=label)
                with redirect_stdout(StringIO()), redirect_stderr(StringIO()):
                    found = self.execute(code, file).get(name)
                if found in (None, call):
                    raise NameError(
                        say(
                            "You have not written {name} yet. Do exercise {label}, or define it "
                            "here.",
                            name=name,
                            label=label,
                        )
                    )
                self.borrowed[label] = found
            return self.borrowed[label](*arguments, **options)

        return call

    def watched(self, case: Case) -> Case:
        """The checker reports an error in words. The editor needs its line too."""

        def call(*arguments: Any) -> Any:
            try:
                return case.call(*arguments)
            except Exception as error:
                self.error = error
                raise

        return replace(case, call=call)

    def check(self, scope: dict[str, Any]) -> Feedback:
        name = names()[self.id]
        if name not in scope:
            return Feedback(False, say("Define {name}, which is what is checked.", name=name))
        feedback = check_code(scope[name], [*map(self.watched, cases(self.id))])
        borrowed = dict(sorted(self.borrowed.items(), key=lambda each: float(each[0])))
        if borrowed:
            used = series(names()[label] for label in borrowed)
            self.notes.append(say("From your other exercises: {names}.", names=used))
        for label, function in borrowed.items() if not feedback else ():
            with redirect_stdout(StringIO()):
                if not check_code(function, cases(label)):
                    self.notes.append(
                        say(
                            "Your {name} does not pass exercise {label} yet. Correct it first.",
                            name=names()[label],
                            label=label,
                        )
                    )
        return feedback

    def other_exercise_at_fault(self) -> list[str]:
        """A note, if the innermost of the reader's lines is not in this box."""
        frames = traceback.walk_tb(self.error.__traceback__ if self.error else None)
        files = [f.f_code.co_filename for f, _ in frames if f.f_globals.get("__name__") == MAIN]
        return [
            say("This happened in your code for exercise {label}.", label=label)
            for label in names()
            if files[-1:] == [say("exercise {label}", label=label)]
        ]

    def outcome(self) -> dict[str, Any]:
        """See `Outcome` in web/coding/editor/python.js."""
        try:
            scope = self.execute(self.code, self.file)
            feedback = self.check(scope) if self.id in names() else None
        except BaseException as error:
            self.error, feedback = error, Feedback(False, "\n  ".join(described(error)))
        elsewhere = self.other_exercise_at_fault()
        return {
            "correct": None if feedback is None else feedback.correct,
            "message": "" if feedback is None else feedback.message,
            "notes": [*elsewhere, *(note for note in self.notes if note not in str(feedback))],
            "line": self.error and line_of(self.error, self.file),
            "interrupted": [*elsewhere, *own_lines(self.error, MAIN)] if self.error else [],
            "needs": "numpy" if self.needs_numpy else None,
        }


def no_input(*_: Any) -> str:
    raise EOFError(say("The page cannot answer input(). Write the value in your code."))


def described(error: BaseException) -> list[str]:
    """The error and the reader's own lines."""
    if not (isinstance(error, SyntaxError) and error.lineno):
        return [f"{type(error).__name__}: {error}", *own_lines(error, MAIN)]
    text = error.text or linecache.getline(error.filename or "", error.lineno)
    lines = [
        f"{type(error).__name__}: {error.msg}",
        say(
            "in {function}, line {line}: {code}",
            function=error.filename,
            line=error.lineno,
            code=text.strip(),
        ),
    ]
    typed = text[(error.offset or 1) - 1 :][:1]
    wanted = unicodedata.normalize("NFKC", typed).translate(LOOKALIKES)
    if typed != wanted == " ":
        lines.append(say("This line has a full-width space. Type an ordinary space in its place."))
    elif typed != wanted and wanted.isascii():
        lines.append(
            say(
                "Python needs the English sign {wanted} in place of {typed}",
                wanted=repr(wanted),
                typed=repr(typed),
            )
        )
    return lines


def line_of(error: BaseException, file: str) -> int | None:
    """The innermost line of this file that led to the error."""
    if isinstance(error, SyntaxError) and error.filename == file:
        return error.lineno
    frames = traceback.walk_tb(error.__traceback__)
    lines = [line for frame, line in frames if frame.f_code.co_filename == file]
    return lines[-1] if lines else None


def run(job: str) -> str:
    """From JSON to JSON. The streams are put back, in case that the code replaces them."""
    with redirect_stdout(sys.stdout), redirect_stderr(sys.stderr):
        return json.dumps(Run(json.loads(job)).outcome())
