"""The classes and weights of the training rows. All counting goes through here."""

from collections.abc import Hashable, Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Self

import numpy as np
import pandas as pd

from nbcore.support.language import paragraph, say
from nbcore.support.messages import listing, quote, warn
from nbcore.support.tables import Names, as_table


@dataclass(frozen=True)
class Labels:
    """Each row's class, as a position `y` in `classes`. A row of weight 3 counts three times.

    >>> labels = Labels(np.array(["A", "B"]), y=np.array([0, 0, 1]), weights=np.array([1, 3, 1]))
    >>> labels.sizes(), labels.total(np.array([2.0, 1.0, np.nan]))
    (array([4, 1]), array([5., 0.]))
    >>> labels.tally(np.array([2, 0, -1]), 3)
    array([[3, 0, 1],
           [0, 0, 0]])
    """

    classes: np.ndarray
    y: np.ndarray
    weights: np.ndarray | None = None
    name: Hashable = None

    def sizes(self) -> np.ndarray:
        """How many rows each class has."""
        return self.tally(np.zeros(len(self.y), np.int8), 1)[:, 0]

    def tally(self, codes: np.ndarray, S: int) -> np.ndarray:
        """How many rows of each class have each of S codes, as classes × S. −1 is not counted."""
        # Number the cells of a classes × (1 + S) table line by line, and count each row's number.
        # The table's first column receives the code −1, and is cut off.
        K, cells = len(self.classes), self.y * (S + 1)
        cells += codes
        cells += 1
        counts = np.bincount(cells, self.weights, K * (S + 1)).reshape(K, S + 1)[:, 1:]
        return counts if self.weights is None else counts.astype(self.weights.dtype)

    def total(self, x: Any) -> np.ndarray:
        """The sum of x within each class, skipping NaN. A matrix gives classes × columns."""
        if x.ndim == 1:
            x = np.where(np.isnan(x), 0, x)
            weighted = x if self.weights is None else x * self.weights
            return np.bincount(self.y, weighted, len(self.classes))
        sums = self._members @ x
        if np.isnan(sums).any():
            return self._members @ np.where(np.isnan(x), 0, x)
        whole = (
            np.result_type(x.dtype, self.each_weight()).kind != "f" and sums.max(initial=0) < 1e13
        )
        return sums.astype(int) if whole else sums

    def observed(self, missing: np.ndarray) -> np.ndarray:
        """How many cells of each class are not missing. A matrix gives classes × columns."""
        if missing.ndim == 1:
            return self[~missing].sizes()
        sizes = self.sizes()
        if missing.any():
            return self.total(1.0 - missing).astype(sizes.dtype)
        return sizes[:, None].repeat(missing.shape[1], axis=1)

    def each_weight(self) -> np.ndarray:
        return np.ones(len(self.y), dtype=int) if self.weights is None else self.weights

    def after(self, earlier: "Labels") -> Self:
        """The earlier rows, followed by these. The earlier classes are among the present ones."""
        y = np.r_[positions(earlier.classes, self.classes)[earlier.y], self.y]
        return replace(self, y=y, weights=np.r_[earlier.each_weight(), self.each_weight()])

    def __getitem__(self, rows: Any) -> "Labels":
        weights = None if self.weights is None else self.weights[rows]
        return Labels(self.classes, self.y[rows], weights, self.name)

    @cached_property
    def _members(self) -> np.ndarray:
        """Classes × rows: each row's weight in its own class, and 0 in the others."""
        members = (self.y == np.arange(len(self.classes))[:, None]).astype(float)
        return members if self.weights is None else members * self.weights


def positions(some: Iterable[Any], among: Iterable[Any]) -> np.ndarray:
    position = {each: k for k, each in enumerate(among)}
    return np.array([position[each] for each in some], dtype=int)


def labelled_rows(
    X: Any, table: Any, y: Any, sample_weight: Any = None, known: Iterable[Any] = ()
) -> tuple[Any, Labels]:
    """The table that was made from X, and its labels. A row of weight 0 is left out of both."""
    labels, weights = paired_labels(X, len(table), y), None
    if sample_weight is not None:
        weights = checked_weights(sample_weight, table.index)
        check_order(X, sample_weight, "sample_weight")
        if not (kept := weights > 0).all():
            table, labels, weights = table.iloc[kept], labels[kept], weights[kept]
    return table, Labels(*encode_labels(labels, known), weights, labels.name)


def checked_weights(sample_weight: Any, rows: pd.Index) -> np.ndarray:
    """One weight a row. Whole weights become integers, so that their counts are integers too."""
    given = np.asarray(sample_weight)
    if given.shape != (len(rows),):
        raise ValueError(
            say(
                "sample_weight needs one number for each of the {n} rows, but has shape {shape}.",
                n=len(rows),
                shape=given.shape,
            )
        )
    try:
        weights = np.where(pd.isna(given), np.nan, given).astype(float)
    except (TypeError, ValueError):
        weights = pd.to_numeric(given.astype(object), errors="coerce")
    if (wrong := ~((weights >= 0) & (weights < 1e100))).any():
        raise ValueError(
            say(
                "A weight must be a number, at least 0 and below 1e100, but row {row} has {value}.",
                row=quote(rows[wrong.argmax()]),
                value=quote(given[wrong.argmax()]),
            )
        )
    if not weights.any():
        raise ValueError(say("Every weight is zero, so there are no rows to count."))
    return weights.astype(int) if weights.sum() < 1e12 and not (weights % 1).any() else weights


def training_data(X: Any, y: Any, attributes: Names = None) -> tuple[pd.DataFrame, pd.Series]:
    """The table and its labels, matched by position."""
    table = as_table(X, attributes)
    return table, paired_labels(X, len(table), y)


def paired_labels(X: Any, rows: int, y: Any) -> pd.Series:
    """y as a Series, once it is known to have a label for each row of X."""
    if hasattr(y, "__array__") and not isinstance(y, pd.Series | pd.DataFrame | pd.Categorical):
        y = np.asarray(y)
    if isinstance(y, pd.DataFrame | np.ndarray) and y.shape[1:] == (1,):
        y = pd.DataFrame(y).iloc[:, 0]
    if not pd.api.types.is_list_like(y, allow_sets=False) or np.ndim(y) != 1:
        raise ValueError(say("y should be a 1d array, a list or a Series, with one label a row."))
    if len(y) != rows:
        message = say("X has {rows} rows, but y has {n} labels.", rows=rows, n=len(y))
        if isinstance(X, pd.Series) and rows == 1:
            advice = say("A Series is one row: for one column, pass X.to_frame().")
            message = paragraph([message, advice])
        raise ValueError(message)
    check_order(X, y, "y")
    return pd.Series(y, copy=False)


def check_order(X: Any, column: Any, name: str) -> None:
    indexed = isinstance(X, pd.DataFrame | pd.Series) and isinstance(column, pd.Series)
    if indexed and not X.index.equals(column.index) and set(X.index) == set(column.index):
        warn(
            say(
                "X and {y} have the same index in different orders, but they are paired by "
                "position. Pass {y}.loc[X.index] to pair them by index, or {y}.to_numpy() if "
                "this is meant.",
                y=name,
            )
        )


def encode_labels(labels: pd.Series, known: Iterable[Any] = ()) -> tuple[np.ndarray, np.ndarray]:
    """The sorted classes, known ones included, and each label's position among them."""
    codes, seen = pd.factorize(labels)
    if (codes < 0).any():
        rows = listing(labels.index[codes < 0])
        raise ValueError(
            say("The label is missing in row {rows}. Drop such rows, or label them.", rows=rows)
        )
    distinct = dict.fromkeys([*known, *seen])
    if any(isinstance(c, float | np.floating) and not float(c).is_integer() for c in distinct):
        raise ValueError(
            say(
                "The labels {labels} are continuous measurements, not classes. "
                "Group them first, for instance with pd.cut.",
                labels=listing(distinct, 4),
            )
        )
    try:
        classes = pd.Index(sorted(distinct), tupleize_cols=False)
    except TypeError:
        raise ValueError(
            say(
                "The labels {labels} mix types and cannot be sorted. Make them all text.",
                labels=listing(distinct),
            )
        ) from None
    return classes.to_numpy(), classes.get_indexer(list(seen))[codes]
