"""Record what a release promises, in a folder named after its commit.

Run it in a checkout of that commit, after `make book`:

    .venv/bin/python PATH/record.py FOLDER

The tests call the same functions on today's code, so this file uses only released names.
They compare what a release recorded, so models and options may be added.
"""

import gzip
import hashlib
import inspect
import json
import pickle
import re
import sys
import warnings
from contextlib import suppress
from pathlib import Path

import pandas as pd
from bs4 import BeautifulSoup
from sklearn.calibration import CalibratedClassifierCV

import nbcore as nb
from nbcore import explorers, practice
from tools.homework.variants import variants


def rows(name):
    """A small table that has gaps, as X and y."""
    if name == "votes":
        X, y = nb.datasets.load("votes")
        return X.iloc[::8, :5], y[::8]
    X, y = nb.datasets.load("penguins")
    if name == "unusual":  # a class that is constant, one that is narrow, and emoji
        X, y = rows("penguins")
        mass, faces = X["body_mass_g"], y.map({"Adelie": "😀", "Chinstrap": "😡", "Gentoo": "ok"})
        X = X[["bill_depth_mm"]].assign(
            constant=mass.where(y != "Adelie", 3700.5),
            narrow=X["bill_length_mm"].where(y != "Gentoo", mass * 1e4),
            count=mass // 1000,
            note=X["island"] + faces,
        )
        return X, y
    return X.assign(note=X["island"] + " 岛 " + X["sex"])[3::8], y[3::8]


def models():
    """Each model, and the name of its table. Between them they have every family and setting."""
    measured = {
        "bill_length_mm": nb.Kernel(),
        "bill_depth_mm": nb.Binned(bins=3),
        "flipper_length_mm": nb.Binned(thresholds=[190, 210]),
        "body_mass_g": nb.Binned(thresholds="best"),
        "note": nb.Multinomial(),
    }
    priors = {"Adelie": 0.5, "Chinstrap": 0.3, "Gentoo": 0.2}
    worded = {"note": nb.Bernoulli(), "island": nb.Multinomial(tokenizer=str.split)}
    unusual = {"count": nb.Poisson(), "note": nb.Multinomial()}
    chosen = {
        "bill_depth_mm": nb.Binned(bins=20),
        "constant": nb.Gaussian(floor=0.01),
        "narrow": nb.Kernel(),
        "count": nb.Kernel(bandwidth="shared"),
        "note": nb.Complement(),
    }
    return {
        "unusual": (nb.NaiveBayes(attributes=unusual), "unusual"),
        "chosen": (nb.NaiveBayes(attributes=chosen), "unusual"),
        "plain": (nb.NaiveBayes(), "penguins"),
        "measured": (nb.NaiveBayes(smoothing=0.5, ddof=1, attributes=measured), "penguins"),
        "worded": (nb.NaiveBayes(priors=priors, attributes=worded), "penguins"),
        "unsmoothed": (nb.NaiveBayes(smoothing=0), "votes"),
        "calibrated": (CalibratedClassifierCV(nb.NaiveBayes(prior_smoothing=0), cv=2), "votes"),
        "tan": (nb.TAN(), "votes"),
        "aode": (nb.AODE(min_count=5), "votes"),
    }


def behaviour(model, table):
    """What a model predicts. A NaiveBayes also explains, samples, and then learns more rows."""
    X, y = rows(table)
    found = {"posterior": model.predict_proba(X).tolist()}
    if table == "unusual":  # between the classes, where the variances and the tokens decide
        between = X.assign(constant=3710, narrow=50, note=X["note"].to_numpy()[::-1])
        found["between"] = model.predict_joint_log_proba(between).tolist()
        X = X.assign(note=X["note"].str.replace("[😀😡]", "", regex=True))  # or it may learn them
    if isinstance(model, nb.NaiveBayes):
        found["working"] = str(model.explain(X.iloc[1]))
        with suppress(NotImplementedError):
            drawn, _ = model.sample(3, random_state=0)
            found["sample"] = drawn.round(6).to_csv(lineterminator="\n")
        with warnings.catch_warnings(action="ignore"):
            found["later"] = model.partial_fit(X[:9], y[:9]).predict_proba(X).tolist()
    return found


def digest(task):
    """A problem's table, row, settings and key. Its wording may change."""
    loss = None if task.loss is None else task.loss.to_dict()
    table = pd.concat([task.X, task.y], axis=1).to_dict("list")
    facts = [table, task.query, task.smoothing, task.priors, loss, task.key.to_dict(), task.verdict]
    return hashlib.sha256(json.dumps(facts, default=str).encode()).hexdigest()[:8]


def seeds():
    options = [{}, {"smoothing": 0.5}, {"given_prior": True}, {"smoothing": 0, "with_loss": True}]
    for kind in ("categorical", "zero", "gaussian", "text"):
        options += [{"kind": kind}, {"kind": kind, "same_size": True}]
    found = {
        f"problems {each}": [digest(practice.problem(s, **each)) for s in [*range(1, 26), "期末"]]
        for each in options
    }
    return found | {
        f"sheets {seed}": [digest(task) for sheet in variants(seed, 4, 5) for task in sheet]
        for seed in (1, 7)
    }


def addresses(html):
    """Each page's section anchors, and the anchors of the library reference."""
    found = {}
    for path in sorted(html.rglob("*.html")):
        if not (page := path.relative_to(html).as_posix()).startswith("_"):
            # Typeset formulas are most of a page, and hold none of these anchors.
            text = re.sub("(?s)<mjx-container.*?</mjx-container>", "", path.read_text("utf-8"))
            soup = BeautifulSoup(text, "html.parser")
            anchored = soup.select("article section[id], article section > span[id], dt[id]")
            found[page] = [element["id"] for element in anchored]
    return found


def exercises(chapters):
    """The text of each exercise, up to its first fold."""
    found = {}
    for path in sorted(chapters.glob("*.ipynb")):
        for cell in json.loads(path.read_text(encoding="utf-8"))["cells"]:
            if match := re.match(
                r"### Exercise (\S+)(.*?)(<details>|\Z)", "".join(cell["source"]), re.S
            ):
                found[match[1]] = match[2].strip()
    return found


def parameters(function):
    """Each parameter's name, kind and default."""
    return [
        [each.name, each.kind.name, re.sub(" at 0x.*", "", repr(each.default))]
        for each in inspect.signature(function).parameters.values()
    ]


def signatures(reference):
    """The parameters of every function, class and method in the library reference."""
    found = {}
    for name in (anchor for anchor in reference if anchor.startswith("nbcore.")):
        thing = nb
        for part in name.split(".")[1:]:
            thing = {"explorers": explorers, "practice": practice}.get(part) or getattr(thing, part)
        found[name] = parameters(thing) if callable(thing) else []
    return found


def main(folder):
    pages, fitted = addresses(Path("_build/html")), {}
    for name, (model, table) in models().items():
        X, y = rows(table)
        model.fit(X, y).predict(X)  # as a model is after use
        fitted[name] = pickle.dumps(model)
    (folder / "models.pickle.gz").write_bytes(gzip.compress(pickle.dumps(fitted), mtime=0))
    records = {
        "models": {
            name: behaviour(pickle.loads(fitted[name]), table)
            for name, (_, table) in models().items()
        },
        "seeds": seeds(),
        "addresses": pages,
        "exercises": exercises(Path("chapters")),
        "signatures": signatures(pages["chapters/appendix/library.html"]),
    }
    for name, record in records.items():
        lines = [f"{json.dumps(k)}: {json.dumps(v, ensure_ascii=False)}" for k, v in record.items()]
        (folder / f"{name}.json").write_text("{\n" + ",\n".join(lines) + "\n}\n", encoding="utf-8")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
