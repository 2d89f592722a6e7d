"""nbcore beside scikit-learn: speed, peak memory, and how time grows with the rows."""

import importlib.util
import timeit
import tracemalloc
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np
import pandas as pd
from numpy.testing import assert_allclose
from scipy import sparse
from sklearn.base import clone
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.model_selection import GridSearchCV
from sklearn.naive_bayes import CategoricalNB, GaussianNB, MultinomialNB
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OrdinalEncoder

import nbcore as nb

COLUMNS, CLASSES, REPEATS = 20, 3, 5
COLOURS = ["black", "blue", "brown", "green", "orange", "purple", "white", "yellow"]
#: On ASCII text this finds the same words as nb.tokenize.
WORD = r"[a-z0-9]+(?:'[a-z0-9]+)*"

Data = tuple[Any, np.ndarray]


@dataclass(frozen=True)
class Case:
    """One kind of table, and the two models that should give the same probabilities for it."""

    name: str
    rows: int
    make: Callable[[int], Data]
    ours: nb.NaiveBayes
    theirs: Any
    target: float


def labelled_noise(rows: int, columns: int = COLUMNS, classes: int = CLASSES) -> Data:
    """Normal columns whose means depend a little on the class."""
    rng = np.random.default_rng(0)
    y = rng.integers(classes, size=rows)
    return pd.DataFrame({f"x{j}": rng.normal(0.6 * y / classes) for j in range(columns)}), y


def noise_array(rows: int, columns: int, classes: int) -> Data:
    """The same as a numpy array, one row after another."""
    X, y = labelled_noise(rows, columns, classes)
    return np.ascontiguousarray(X), y


def sparse_counts(rows: int, words: int = 50_000, length: int = 50) -> Data:
    """Documents in which a word's frequency falls with its rank."""
    rng = np.random.default_rng(0)
    where = np.arange(rows).repeat(length), (words ** rng.random(rows * length)).astype(int)
    X = sparse.csr_matrix((np.ones(rows * length, int), where), (rows, words))
    return X, rng.integers(CLASSES, size=rows)


def colours(rows: int, dtype: Any) -> Data:
    """The same columns, cut into eight named values."""
    X, y = labelled_noise(rows)
    names, cuts = np.array(COLOURS, dtype=object), np.linspace(-1.5, 1.5, len(COLOURS) - 1)
    return pd.DataFrame({j: names[np.digitize(X[j], cuts)] for j in X}, dtype=dtype), y


def texts(rows: int) -> Data:
    """Review sentences, drawn with replacement and given a class at random."""
    sentences = nb.datasets.load("reviews")[0]["review"]
    drawn = sentences[sentences.map(str.isascii)].sample(rows, replace=True, random_state=0)
    return drawn.reset_index(drop=True).to_frame(), np.random.default_rng(0).integers(3, size=rows)


def cases() -> Iterator[Case]:
    plain, million = nb.NaiveBayes(prior_smoothing=0), 1_000_000
    encoded = make_pipeline(OrdinalEncoder(), CategoricalNB())
    for storage in ("python", "pyarrow") if importlib.util.find_spec("pyarrow") else ("python",):
        make = partial(colours, dtype=pd.StringDtype(storage, na_value=np.nan))
        yield Case(f"20 string columns, {storage} storage", million, make, plain, encoded, 5)
    make = partial(colours, dtype="category")
    yield Case("20 `category` columns", million, make, plain, encoded, 25)
    bells = GaussianNB(var_smoothing=0)
    yield Case("20 float columns", million, labelled_noise, plain, bells, 4)
    yield Case("one float column", million, partial(labelled_noise, columns=1), plain, bells, 1)
    for name, wide in [("a DataFrame", labelled_noise), ("an array", noise_array)]:
        make = partial(wide, columns=500, classes=CLASSES)
        yield Case(f"{name} of 500 floats", 20_000, make, plain, bells, 3)
    for rows, columns, classes, target in [(60_000, 784, 10, 4), (100_000, 50, 100, 5)]:
        name = f"an array of {columns} floats, {classes} classes"
        make = partial(noise_array, columns=columns, classes=classes)
        yield Case(name, rows, make, plain, bells, target)
    bag = nb.NaiveBayes(prior_smoothing=0, attributes=nb.Multinomial())
    yield Case("sparse counts of 50,000 words", 100_000, sparse_counts, bag, MultinomialNB(), 0.9)
    words = nb.NaiveBayes(prior_smoothing=0, attributes={"review": nb.Multinomial()})
    counted = make_pipeline(CountVectorizer(token_pattern=WORD), MultinomialNB())
    yield Case("short texts", 100_000, texts, words, counted, 1.3)


def fit_and_predict(model: Any, X: Any, y: np.ndarray) -> np.ndarray:
    return clone(model).fit(X, y).predict_proba(X)


def fastest(*calls: Callable[[], Any]) -> list[float]:
    """The least time of each call. They take turns, so that a busy spell slows them all."""
    rounds = [
        [timeit.timeit(call, "gc.enable()", number=1) for call in calls] for _ in range(REPEATS)
    ]
    return [min(seconds) for seconds in zip(*rounds)]


def extra_bytes(model: nb.NaiveBayes, X: Any, y: np.ndarray) -> int:
    """The peak that Python and numpy allocate beyond the result. pyarrow's pool is not seen."""
    tracemalloc.start()
    result = fit_and_predict(model, X, y)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak - result.nbytes


def size(X: Any) -> int:
    """Bytes. For Python strings it counts only the pointers, which is the harder test."""
    if isinstance(X, pd.DataFrame):
        return X.memory_usage(index=False).sum()
    return X.data.nbytes + X.indices.nbytes if sparse.issparse(X) else X.nbytes


def compare(case: Case) -> str:
    X, y = case.make(case.rows)
    run_ours = partial(fit_and_predict, case.ours, X, y)
    is_text = X.shape[1] == 1 and not isinstance(case.theirs, GaussianNB)
    run_theirs = partial(fit_and_predict, case.theirs, X.squeeze() if is_text else X, y)
    run_tenth = partial(fit_and_predict, case.ours, *case.make(case.rows // 10))
    assert_allclose(run_ours(), run_theirs(), rtol=0, atol=1e-9, err_msg=case.name)
    ours, theirs, tenth = fastest(run_ours, run_theirs, run_tenth)
    memory = extra_bytes(case.ours, X, y) / size(X)
    return (
        f"| {case.rows:,} rows, {case.name} | {ours:.2g} | {theirs:.3g} | {theirs / ours:.1f}× "
        f"| {case.target}× | {memory:.2f} | {ours / tenth:.1f}× |"
    )


def compare_one_row(name: str, make: Callable[..., Data], calls: int = 500) -> str:
    X, y = make(1000, 8, CLASSES)
    row = X[:1]
    models = [m.fit(X, y) for m in (nb.NaiveBayes(prior_smoothing=0), GaussianNB(var_smoothing=0))]
    assert_allclose(models[0].predict_proba(row), models[1].predict_proba(row))
    runs = [partial(timeit.timeit, partial(model.predict, row), number=calls) for model in models]
    ours, theirs = (seconds / calls for seconds in fastest(*runs))
    return (
        f"| One row of 8 floats as {name}, `predict` alone | {ours:.6f} | {theirs:.6f} "
        f"| {theirs / ours:.1f}× | 0.5× | | |"
    )


def compare_leave_one_out(name: str, target: int, folds: int = 4) -> str:
    """GridSearchCV would take hours, so it gets a few of the folds and its time is scaled up."""
    X, y = nb.datasets.load(name)
    X = X.astype(object).fillna("missing").astype(str).astype("category")
    grid = np.geomspace(0.001, 10, 50).tolist()
    model = nb.NaiveBayes(prior_smoothing=0)

    # Encoding is done once and not timed, which favours scikit-learn.
    codes, rows = OrdinalEncoder().fit_transform(X), np.arange(len(X))
    peer = CategoricalNB(min_categories=X.nunique().to_numpy())
    splits = [(np.delete(rows, i), rows[[i]]) for i in rows[:folds]]
    search = GridSearchCV(peer, {"alpha": grid}, cv=splits, refit=False)
    ours, theirs = fastest(
        lambda: nb.leave_one_out(model, X, y, grid), lambda: search.fit(codes, y)
    )
    theirs *= len(X) / folds

    # Every fold of a small part of the table shows that both sides compute the same thing.
    part, losses = rows[:: len(X) // 100], []
    part = part[y.iloc[part].duplicated(keep=False)]  # the peer cannot score a class that it lacks
    for i in part:
        others = part[part != i]
        fit = clone(peer).fit(codes[others], y.iloc[others])
        losses.append(-fit.predict_log_proba(codes[[i]])[0, fit.classes_ == y.iloc[i]])
    assert_allclose(nb.leave_one_out(model, X.iloc[part], y.iloc[part]).log_loss, np.mean(losses))
    return (
        f"| Leave-one-out, {name}, {len(grid)} values of λ | {ours:.2f} | {theirs:,.0f}, "
        f"extrapolated from {folds} of {len(X):,} folds | {theirs / ours:,.0f}× | {target:,}× | | |"
    )


def report() -> Iterator[str]:
    storage = pd.StringDtype().storage
    yield f"Fit plus `predict_proba`. pandas' default string storage here is {storage}.\n"
    yield (
        "| Work | nbcore, s | scikit-learn, s | Speed-up | Target | Extra memory ÷ input "
        "| Time ÷ that for a tenth of the rows |\n|---|---|---|---|---|---|---|"
    )
    for case in cases():
        yield compare(case)
    yield compare_one_row("an array", noise_array)
    yield compare_one_row("a DataFrame", labelled_noise)
    yield compare_leave_one_out("mushroom", 10_000)
    yield compare_leave_one_out("soybean", 1_000)
