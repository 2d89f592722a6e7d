"""From log scores to posteriors and decisions, for every classifier here (chapters 3 and 4)."""

from abc import ABC, abstractmethod
from collections.abc import Hashable
from typing import Any

import numpy as np
import pandas as pd
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils.validation import check_is_fitted

from nbcore.bayes import first_best, log_normalize, normalize
from nbcore.families.categorical import Categorical
from nbcore.risk import conditional_risk, least_risk
from nbcore.support.blocks import SMALL, blocks, overwrite
from nbcore.support.labels import checked_weights, encode_labels, paired_labels
from nbcore.support.language import clauses, paragraph, say
from nbcore.support.messages import listing, quote, warn
from nbcore.support.precision import FAR
from nbcore.support.tables import as_table


class BayesClassifier(ClassifierMixin, BaseEstimator, ABC):
    """A subclass gives `_log_scores`, which is log P(x, c). Bayes' theorem does the rest."""

    classes_: np.ndarray
    _columns: list[Hashable]
    #: The fitted families that give factors.
    _families: Any

    @abstractmethod
    def _log_scores(self, table: Any) -> np.ndarray:
        """log P(x, c) as rows × classes."""

    @abstractmethod
    def _zero_factors(self, row: Any) -> str:
        """The factors that give this row a score of zero."""

    @abstractmethod
    def summary(self) -> Any:
        """The prior and every table."""

    def predict(self, X: Any) -> np.ndarray:
        """The most probable class of each row. A tie goes to the first of ``classes_``."""
        best = first_best(self._scores(X))
        return self.classes_[best]

    def predict_proba(self, X: Any) -> np.ndarray:
        """P(c | x) as rows × classes: each score, divided by the sum of the row's scores."""
        return overwrite(self._scores(X), normalize)  # normalize(scores), in less memory

    def predict_log_proba(self, X: Any) -> np.ndarray:
        """log P(c | x) as rows × classes."""
        return overwrite(self._scores(X), log_normalize)

    def predict_joint_log_proba(self, X: Any) -> np.ndarray:
        """The log scores, log P(c) + log P(x | c), as rows × classes. A zero score gives −inf."""
        return self._in_blocks(self._query(X))

    def risk(self, X: Any, loss: pd.DataFrame) -> pd.DataFrame:
        """The conditional risk of each action, as rows × actions.

        The index of ``loss`` is the true class, and its columns are the actions.
        """
        index = X.index if isinstance(X, pd.DataFrame) else None
        posterior = pd.DataFrame(self.predict_proba(X), index=index, columns=self.classes_)
        return conditional_risk(posterior, loss)

    def decide(self, X: Any, loss: pd.DataFrame) -> np.ndarray:
        """The action of least risk for each row. A tie goes to the first column of ``loss``."""
        return least_risk(self.risk(X, loss))

    def score(self, X: Any, y: Any, sample_weight: Any = None) -> float:
        """The accuracy: the share of rows whose class is predicted correctly."""
        predicted = self.predict(X).astype(object)
        labels = paired_labels(X, len(predicted), y)
        classes, codes = encode_labels(labels)
        if set(classes).isdisjoint(self.classes_):
            theirs, ours = listing(classes), listing(self.classes_)
            warn(
                say(
                    "The labels {labels} are not the classes {classes}.",
                    labels=theirs,
                    classes=ours,
                )
            )
        weights = None if sample_weight is None else checked_weights(sample_weight, labels.index)
        return float(np.average(predicted == classes.astype(object)[codes], weights=weights))

    def _scores(self, X: Any) -> np.ndarray:
        """The log scores, up to a constant in each row, which changes no posterior."""
        table = self._query(X)
        scores = self._log_scores(table) if len(table) <= SMALL else self._in_blocks(table)
        if not scores.min() >= FAR:  # rare: a score is zero, or a value is a far outlier
            self._refuse_impossible(scores, table)
            if (far := ~(scores.max(axis=1) >= FAR)).any():
                scores[far] = self._relative_log_scores(table.iloc[far])
        return scores

    def _relative_log_scores(self, table: Any) -> np.ndarray:
        """For rows so far from every class that rounding could hide the gaps between the scores."""
        return self._log_scores(table)

    def _in_blocks(self, table: Any) -> np.ndarray:
        """The log scores, a block of rows at a time, which needs less memory."""
        if not isinstance(table, pd.DataFrame):  # a slice of a sparse matrix is a copy
            return self._log_scores(table)
        # In order "F" each class's scores lie together, which makes sums over classes quick.
        scores = np.empty((len(table), len(self.classes_)), order="F")
        for rows in blocks(len(table)):
            scores[rows] = self._log_scores(table.iloc[rows])
        return scores

    # Checking the input

    def _table(self, X: Any, columns: list[Hashable] | None) -> Any:
        """X as a table. `columns` is None for the first rows that the model sees."""
        return as_table(X, columns)

    def _query(self, X: Any) -> Any:
        """X with the model's columns, after one warning for all the values it has not met."""
        if not hasattr(self, "classes_"):
            check_is_fitted(self)
        table, screened, unknown = self._table(X, self._columns), {}, []
        for family in self._families:
            if isinstance(family, Categorical):
                name = family.name
                screened[name], values = family.screened(table[name])
                if values:
                    unknown.append(
                        say("{values} in {name}", values=listing(values, 4), name=quote(name))
                    )
        if unknown:
            warn(
                say(
                    "Skipped values that training never met: {values}. Check their spelling and "
                    "type, or declare them in a category dtype before fitting.",
                    values=listing(unknown, show=str, join=clauses),
                )
            )
        if not screened:
            return table
        return pd.DataFrame(dict(table.items()) | screened, index=table.index, copy=False)

    def _refuse_impossible(self, scores: np.ndarray, table: Any) -> None:
        if (impossible := np.isneginf(scores).all(axis=1)).any():
            i = int(impossible.argmax())
            message = say(
                "Every class scores zero for row {row}, so it has no posterior. "
                "The zero factors are: {factors}.",
                row=quote(table.index[i]),
                factors=self._zero_factors(table.iloc[[i]]),
            )
            advice = [say("Use smoothing > 0, and priors above 0.")] if self._has_counts() else []
            raise ValueError(paragraph([message, *advice]))

    def _has_counts(self) -> bool:
        return True

    # For scikit-learn and for notebooks

    def _remember(self, table: Any, classes: np.ndarray) -> None:
        self.classes_, self._columns = classes, table.columns.tolist()
        self.feature_names_in_ = table.columns.to_numpy(dtype=object)
        self.n_features_in_ = len(self._columns)

    def _repr_mimebundle_(self, **options: Any) -> dict[str, str]:
        if not hasattr(self, "classes_"):
            return super()._repr_mimebundle_(**options)
        return {"text/plain": repr(self), "text/html": self._repr_html_()}

    @property
    def _repr_html_(self) -> Any:
        return self.summary()._repr_html_ if hasattr(self, "classes_") else super()._repr_html_

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.allow_nan = tags.input_tags.categorical = tags.input_tags.string = True
        return tags
