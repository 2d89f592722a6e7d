"""Leave-one-out validation without refitting, for choosing λ (chapter 5)."""

from collections.abc import Iterable
from typing import Any

import numpy as np
import pandas as pd
from sklearn.base import clone

from nbcore.bayes import first_best, log, log_normalize
from nbcore.classifier import NaiveBayes
from nbcore.held_out import held_out
from nbcore.smoothing import checked_smoothing, smooth
from nbcore.support.labels import labelled_rows
from nbcore.support.language import say


def leave_one_out(
    model: NaiveBayes, X: Any, y: Any, smoothing: float | Iterable[float] | None = None
) -> pd.DataFrame:
    """Judge each row by a model fitted to all the others, for each λ.

    The classes and each categorical attribute's set of values stay those of the whole table.
    Everything else is as if refitted. A row that scores zero in every class counts as an error
    with an infinite log loss.

    Parameters
    ----------
    model
        Supplies the other settings. It need not be fitted, and is not changed.
    smoothing
        The values of λ to try. The default is the model's own.

    Returns
    -------
    DataFrame
        Indexed by λ, with the columns ``accuracy`` and ``log_loss``, the mean of −ln P(truth).

    Examples
    --------
    >>> X, y = nb.datasets.load("votes")
    >>> nb.leave_one_out(nb.NaiveBayes(), X, y, smoothing=[1, 100]).round(3)
               accuracy  log_loss
    smoothing
    1             0.901     0.620
    100           0.894     0.352
    """
    if not isinstance(model, NaiveBayes):
        raise TypeError(
            say(
                "leave_one_out takes a NaiveBayes model, but got {kind}. "
                "For other models, use scikit-learn's cross_val_score with cv=LeaveOneOut().",
                kind=type(model).__name__,
            )
        )
    given = model.smoothing if smoothing is None else smoothing
    grid = list(given) if isinstance(given, Iterable) else [given]
    lams = [checked_smoothing(lam) for lam in grid]
    table, labels = labelled_rows(X, model._table(X, None), y)
    if not lams or len(table) < 2:
        raise ValueError(say("leave_one_out needs at least two rows and one value of smoothing."))

    truth = labels.y
    fitted = clone(model).set_params(smoothing=min(lams)).fit(X, labels.classes[truth])
    scores = [_held_out_log_prior(fitted, truth, lam) for lam in lams]
    for name, column in table.items():
        for total, logs in zip(scores, held_out(fitted.families_[name], column, labels, lams)):
            total += logs
    return pd.DataFrame(
        [_judge(total, truth) for total in scores],
        index=pd.Index(grid, name="smoothing"),
        columns=["accuracy", "log_loss"],
    )


def _held_out_log_prior(model: NaiveBayes, truth: np.ndarray, lam: float) -> np.ndarray:
    if model.priors is not None:
        return np.tile(log(model.priors_.to_numpy()), (len(truth), 1))
    if model.prior_smoothing is not None:
        lam = model.prior_smoothing
    K = len(model.classes_)
    counts = model.class_counts_ - np.eye(K)  # row k: the counts without one member of class k
    return log(smooth(counts, np.array(len(truth) - 1), K, lam))[truth]


def _judge(scores: np.ndarray, truth: np.ndarray) -> tuple[float, float]:
    """Accuracy and log loss."""
    possible = np.isfinite(scores).any(axis=1)
    correct = possible & (first_best(scores) == truth)
    if not possible.all():
        return correct.mean(), np.inf
    return correct.mean(), 0 - log_normalize(scores)[np.arange(len(truth)), truth].mean()
