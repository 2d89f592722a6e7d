"""Naive Bayes: `fit` counts, and `predict` adds the logs. `textbook.py` is the same idea, shorter.

Each attribute has a *family*, which counts it and gives its likelihood. Here is one melon:

>>> X, y = nb.datasets.load("watermelon")
>>> model = nb.NaiveBayes(smoothing=0, ddof=1).fit(X, y)
>>> melon = {"texture": "clear", "density": 0.697}
>>> model.predict_proba(melon).round(4)
array([[0.1493, 0.8507]])
>>> model.explain(melon)
                    bad       good
prior              9/17       8/17
texture = clear     2/9        7/8
density = 0.697   1.203      1.959
----------------------------------
score            0.1416     0.8067
log score        -1.955  -0.214863
posterior        0.1493     0.8507
Decision: good
Skipped (missing): color, root, sound, navel, surface, sugar

`explain` uses exact fractions. `fit` and `predict_proba` compute the same lines in floats, here:

prior       `_estimate_prior`, below
texture     `count` and `distribution` in `families/categorical.py`
density     `moments`, `variance` and `log_density` in `families/gaussian.py`
log score   `_log_scores`, below
posterior   `normalize` in `bayes.py`, which `predict_proba` in `base.py` calls

The other code checks the input, adds features, or is there for speed. You can skip it at first.
"""

import copy
import numbers
from collections.abc import Hashable, Iterable, Mapping
from typing import Any, Self

import numpy as np
import pandas as pd
from sklearn.utils.validation import check_is_fitted

from nbcore import streaming
from nbcore.base import BayesClassifier
from nbcore.bayes import checked_priors, log
from nbcore.explanation import Explanation, explain_row, relative_log_scores
from nbcore.families.defaults import Families, chosen_families, default_families, joined
from nbcore.families.doubts import warn_about_fit, warn_about_weights
from nbcore.families.family import Family
from nbcore.families.given import given_family
from nbcore.families.words import Words
from nbcore.smoothing import checked_smoothing, smooth_exactly
from nbcore.summary import Summary, telling_words
from nbcore.support.documents import WORDS, CountMatrix, as_documents
from nbcore.support.factors import Ratio, as_given
from nbcore.support.labels import Labels, encode_labels, labelled_rows
from nbcore.support.language import say
from nbcore.support.tables import as_table, cells_of


class NaiveBayes(BayesClassifier):
    """The naive Bayes classifier (朴素贝叶斯分类器), for tables that may mix types and have gaps.

    ``X`` is a DataFrame, a list of dicts or a 2-D array. A dict or a Series is one row. Columns
    are matched by name, and a missing cell or an attribute omitted from a dict is skipped.

    Parameters
    ----------
    smoothing
        λ ≥ 0, added to every count. 0 is maximum likelihood, and 1 is Laplace smoothing.
    prior_smoothing
        λ for the class prior. None follows ``smoothing``, as the textbooks do. 0 leaves the prior
        unsmoothed, as scikit-learn and e1071 do.
    priors
        ``{class: probability}``, in place of the estimate.
    ddof
        0 or 1. A Gaussian's variance divides by n − ddof.
    attributes
        ``{column: family}``. Other columns are Gaussian if numeric, and categorical if not. One
        family in place of the dict takes every column. If it is a family of words, ``X`` may also
        be a list of texts, a list of token lists, or a dense or sparse matrix of counts.

    Attributes
    ----------
    classes_ : ndarray
        The sorted classes: the column order of every result.
    class_counts_ : ndarray
        The training rows of each class. A model from ``from_tables`` has none.
    families_ : dict
        The fitted family of each column. A matrix of counts has one, under ``"words"``.

    Examples
    --------
    >>> X, y = nb.datasets.load("tennis")
    >>> model = nb.NaiveBayes().fit(X, y)
    >>> model.predict_proba({"outlook": "sunny", "wind": "strong"}).round(3)
    array([[0.653, 0.347]])
    >>> model.classes_, model.families_["wind"]
    (array(['no', 'yes'], dtype=object), Categorical())
    """

    def __init__(
        self,
        *,
        smoothing: float = 1,
        prior_smoothing: float | None = None,
        priors: Mapping[Any, float] | None = None,
        ddof: int = 0,
        attributes: Mapping[Any, Family] | Family | None = None,
    ) -> None:
        self.smoothing = smoothing
        self.prior_smoothing = prior_smoothing
        self.priors = priors
        self.ddof = ddof
        self.attributes = attributes

    def fit(self, X: Any, y: Any, sample_weight: Any = None) -> Self:
        """Count the rows of each class, and each attribute within each class.

        A ``sample_weight`` of 3 counts the row three times, and 0 leaves it out. λ is measured in
        the same unit, so lower it if the weights are small.
        """
        table, labels = labelled_rows(X, self._table(X, None), y, sample_weight)
        families = self._count(table, labels, earlier={})
        return self._store(table, labels, labels.sizes(), families, is_chunk=False)

    def _count(self, table: Any, labels: Labels, earlier: Families) -> Families:
        """Give each column a family, and let the family count the column within each class.

        `earlier` is empty, except in `partial_fit`, where it holds the counts of earlier rows.
        """
        chosen = {} if self.attributes is None else chosen_families(table, self.attributes)
        kinds = {
            **({} if isinstance(self.attributes, Family) else default_families(table)),
            **chosen,
        }
        if earlier:
            kinds = streaming.continued(table, kinds, chosen, earlier)
        settings = self._family_settings() | {"classes": labels.classes}
        families = {name: kind.replace(name=name, **settings) for name, kind in kinds.items()}
        for family in joined(families.values()):  # all Gaussian columns at once, for speed
            family.count(cells_of(table, family.name), labels)
        if earlier:
            streaming.add_earlier(families, earlier)
        warn_about_fit(table, labels.sizes(), families, chosen, earlier)
        return families

    def _estimate_prior(self, classes: np.ndarray, n_c: np.ndarray) -> list[Any]:
        """P(c) = (n_c + λ) / (N + Kλ), unless the priors are given."""
        lam = self.smoothing if self.prior_smoothing is None else self.prior_smoothing
        lam, N, K = float(checked_smoothing(lam, "prior_smoothing")), n_c.sum(), len(classes)
        if self.priors is not None:
            return checked_priors(self.priors, classes)
        return ((n_c + lam) / (N + K * lam)).tolist()

    def _log_scores(self, table: Any) -> np.ndarray:
        """log P(c) + Σ log P(attribute | c), as rows × classes."""
        log_prior = log(np.array(self._prior, float))
        scores = np.full((len(table), len(self.classes_)), log_prior, order="F")
        for family in self._families:  # those of `families_`: see `_keep`
            scores += family.log_likelihood(cells_of(table, family.name))
        return scores

    @classmethod
    def from_tables(cls, priors: Mapping[Any, Any], tables: Mapping[Any, Any]) -> Self:
        """A model for a problem that gives probabilities and no rows. Nothing is smoothed.

        Parameters
        ----------
        priors
            ``{class: probability}``. Here and in the tables, a ``Fraction`` stays exact.
        tables
            ``{attribute: table}``. A table is a DataFrame with one column a class, as a family's
            ``table()`` is, or ``{class: {row: number}}``. Its rows are the attribute's values, or
            for a Gaussian ``"mean"``, and ``"sd"`` or ``"variance"``. If it has only one value,
            the rest goes to its opposite: ``False`` for ``True``, and ``"not red"`` for ``"red"``.
            To predict from a value that the table lacks is an error.

        Examples
        --------
        >>> test = {"ill": {"positive": 0.98}, "well": {"positive": 0.03}}
        >>> model = nb.NaiveBayes.from_tables({"ill": 0.008, "well": 0.992}, {"test": test})
        >>> model.explain({"test": "positive"}).exact_scores
        {'ill': Fraction(49, 6250), 'well': Fraction(93, 3125)}
        """
        if not all(isinstance(d, Mapping | pd.Series) and len(d) for d in (priors, tables)):
            raise ValueError(
                say("from_tables takes {{class: probability}}, and then {{attribute: table}}.")
            )
        model = cls(priors=dict(priors))
        classes, _ = encode_labels(pd.Series(list(dict(priors))))
        families = {name: given_family(name, table, classes) for name, table in tables.items()}
        no_rows = pd.DataFrame(columns=pd.Index(list(families), tupleize_cols=False))
        labels = Labels(classes, np.zeros(0, int))
        return model._store(no_rows, labels, labels.sizes(), families, is_chunk=False)

    def partial_fit(
        self, X: Any, y: Any, classes: Iterable[Any] | None = None, sample_weight: Any = None
    ) -> Self:
        """Add these rows to those already learned. The result equals one fit to all of them.

        ``classes`` may name classes that have not appeared yet. It is never required, and while
        such a class has no rows, measured columns are skipped, with a warning.

        Memory does not grow with the rows, except that ``Kernel``, and ``Binned`` with learned
        cuts, keep every value. They say so with a warning at the first chunk.
        """
        earlier = getattr(self, "families_", {})
        before = dict(zip(self.classes_, self.class_counts_)) if hasattr(self, "classes_") else {}
        if before:
            self._require_counts()
            streaming.check_columns(X, self._columns)
        declared = [] if classes is None else list(classes)
        table = self._table(X, self._columns if before else None)
        table, labels = labelled_rows(X, table, y, sample_weight, [*declared, *before])
        if classes is not None:
            streaming.check_declared(labels, declared)
        families = self._count(table, labels, earlier)
        if not (before and self._streaming):
            streaming.warn_about_memory(families)
        class_counts = labels.sizes() + [before.get(c, 0) for c in labels.classes]
        return self._store(table, labels, class_counts, families, is_chunk=True)

    def with_settings(self, **settings: Any) -> Self:
        """A copy on the same counts, with another ``smoothing``, ``prior_smoothing``, ``priors`` or
        ``ddof``. Nothing is counted again, and this model does not change.

        >>> model = nb.NaiveBayes().fit(*nb.datasets.load("tennis"))
        >>> model.with_settings(smoothing=0).priors_.round(3).tolist()
        [0.357, 0.643]
        """
        check_is_fitted(self)
        if "attributes" in settings:
            raise ValueError(say("Other families need other counts. Fit a new model."))
        if settings.keys() - {"priors"} or settings.get("priors", True) is None:
            self._require_counts()
        new = copy.copy(self).set_params(**self._fitted_settings | settings)
        new._keep({n: f.replace(**new._family_settings()) for n, f in self.families_.items()})
        new._prior = new._estimate_prior(self.classes_, self.class_counts_)
        new._fitted_settings = new.get_params(deep=False)
        return new

    def explain(self, x: Any, *, words: Iterable[Any] | None = None) -> Explanation:
        """The working for one row: every factor, the scores, the posterior and the decision.

        ``words`` names the columns of a matrix of counts, as a vectoriser's
        ``get_feature_names_out()`` does.

        >>> X, y = nb.datasets.load("li-hang")
        >>> nb.NaiveBayes(smoothing=0).fit(X, y).explain({"X1": 2, "X2": "S"})
                         -1         1
        prior          6/15      9/15
        X1 = 2          2/6       3/9
        X2 = S          3/6       1/9
        -----------------------------
        product        1/15      1/45
        score       0.06667   0.02222
        log score  -2.70805  -3.80666
        posterior    0.7500    0.2500
        Decision: -1
        """
        row = self._query(x)
        if len(row) != 1:
            raise ValueError(say("explain takes one row, but got {n}. Try X.iloc[0].", n=len(row)))
        return explain_row(row, self.classes_, self._exact_prior(), self._named_families(words))

    def summary(self, *, words: Iterable[Any] | None = None) -> Summary:
        """The prior and every table. A fitted model displays this in a notebook."""
        check_is_fitted(self)
        return Summary.of_families(self.priors_, self._named_families(words))

    def telling_words(self, n: int = 10, *, words: Iterable[Any] | None = None) -> pd.DataFrame:
        """For each class, the n words that raise its odds most, best first.

        >>> model = nb.NaiveBayes(attributes=nb.Multinomial())
        >>> model.fit(["win cash now", "see you now"], ["spam", "ham"]).telling_words(2)
           ham  spam
        1  see   win
        2  you  cash
        """
        check_is_fitted(self)
        return telling_words(self._named_families(words), n)

    @property
    def priors_(self) -> pd.Series:
        """P(c) by class."""
        return pd.Series(self._prior, index=self.classes_, dtype=float)

    @property
    def feature_importances_(self) -> np.ndarray:
        """Each column's mutual information with the class, under the model, in nats.

        A skipped column has 0. A column of texts is estimated from seeded samples. In a matrix of
        counts, it is the information in whether one token is that word, or for
        ``Bernoulli`` in whether a document has it.
        """
        check_is_fitted(self)
        priors, width = self.priors_.to_numpy(), self.n_features_in_ // max(len(self.families_), 1)
        each = (
            np.zeros(width) if f.unusable() else f.information(priors)
            for f in self.families_.values()
        )
        try:
            return np.hstack([[], *each])
        except NotImplementedError as error:  # so that hasattr answers False
            raise AttributeError(error) from error

    def sample(self, n: int, random_state: Any = None) -> tuple[Any, pd.Series]:
        """Draw n rows (X, y) from the model: first a class, then each attribute given that class.

        ``random_state`` is a seed or a numpy generator. A model of counts gives a sparse X.
        """
        check_is_fitted(self)
        if not isinstance(n, numbers.Integral) or n < 1:
            raise ValueError(say("n must be a whole number, at least 1, not {n}.", n=repr(n)))
        rng = np.random.default_rng(random_state)
        y = rng.choice(len(self.classes_), size=n, p=self.priors_ / self.priors_.sum())
        cells = {name: family.sample(y, rng) for name, family in self.families_.items()}
        X = cells.popitem()[1] if self._reads_counts() else pd.DataFrame(cells, index=range(n))
        return X, pd.Series(self.classes_[y], name=self._label)

    # The fitted state

    def _store(
        self,
        table: Any,
        labels: Labels,
        class_counts: np.ndarray,
        families: Families,
        is_chunk: bool,
    ) -> Self:
        """Store the counts and the prior. Only this changes the model, so a failed fit does not."""
        prior = self._estimate_prior(labels.classes, class_counts)
        if labels.weights is not None:
            warn_about_weights(class_counts, len(table), self.smoothing)
        self.class_counts_, self._prior = class_counts, prior
        self._keep(families)
        self._label, self._streaming = labels.name, is_chunk
        self._fitted_settings = self.get_params(deep=False)  # set_params may change them later
        self._remember(table, labels.classes)
        if isinstance(table, CountMatrix) and not isinstance(self._columns[0], str):
            del self.feature_names_in_  # or scikit-learn expects names from the vectoriser
        return self

    def _keep(self, families: Families) -> None:
        """`_families` are those that score, with the Gaussians joined. It is never pickled."""
        self.families_ = families
        self._families = joined(family for family in families.values() if not family.unusable())

    def __getstate__(self) -> dict[str, Any]:
        return {key: value for key, value in super().__getstate__().items() if key != "_families"}

    def _has_counts(self) -> bool:
        return bool(self.class_counts_.any())

    def _require_counts(self) -> None:
        if not self._has_counts():
            raise ValueError(
                say(
                    "This model was given its tables, so it has no counts to add to or to smooth. "
                    "Only its priors can be replaced."
                )
            )

    def _family_settings(self) -> dict[str, Any]:
        if self.ddof not in (0, 1):
            raise ValueError(say("ddof must be 0 or 1, but got {value}.", value=repr(self.ddof)))
        return {"smoothing": checked_smoothing(self.smoothing), "ddof": self.ddof}

    def _exact_prior(self) -> list[Ratio]:
        settings, n_c = self._fitted_settings, self.class_counts_
        if settings["priors"] is not None:
            return [as_given(p) for p in self._prior]
        lam = settings["smoothing" if settings["prior_smoothing"] is None else "prior_smoothing"]
        return [smooth_exactly(n, n_c.sum(), len(n_c), lam) for n in n_c]

    def _relative_log_scores(self, table: Any) -> np.ndarray:
        return relative_log_scores(table, self._exact_prior(), self.families_)

    def _zero_factors(self, row: Any) -> str:
        return explain_row(row, self.classes_, self._exact_prior(), self.families_).zero_factors()

    # Texts, and matrices of counts

    def _table(self, X: Any, columns: list[Hashable] | None) -> Any:
        if columns is None:
            return as_documents(X) if isinstance(self.attributes, Words) else as_table(X)
        if isinstance(self._fitted_settings["attributes"], Words):
            return as_documents(X, columns, self._reads_counts())
        return as_table(X, columns)

    def _reads_counts(self) -> bool:
        return getattr(self.families_.get(WORDS), "from_matrix", False)

    def _named_families(self, words: Iterable[Any] | None) -> Families:
        """The families, with these names for the columns of a matrix of counts."""
        if words is None:
            return self.families_
        vocabulary = {word: w for w, word in enumerate(words)}
        if not self._reads_counts() or len(vocabulary) != self.n_features_in_:
            raise ValueError(say("words must name each column of a matrix of counts, once."))
        return {WORDS: self.families_[WORDS].replace(vocabulary=vocabulary)}

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        if isinstance(self.attributes, Words):  # counts, which suit measurements badly
            tags.input_tags.sparse = tags.input_tags.positive_only = True
            tags.input_tags.allow_nan, tags.classifier_tags.poor_score = False, True
        return tags
