"""A measured attribute with a normal density in each class (chapters 4 and 8).

The first three functions are the mathematics: the mean, the variance and the density. `Gaussian`
calls the first two in `count`, and the third in `log_likelihood`. When a table has several measured
columns, one `Gaussian` works them together, and calls the third in `_of_several_columns`.
"""

import numbers
from collections.abc import Sequence
from typing import Any, Self

import numpy as np
import pandas as pd
from scipy.special import ndtr

from nbcore.families.family import Family, aligned
from nbcore.families.variances import usable_variances
from nbcore.support import precision
from nbcore.support.cells import as_numbers, exact_numbers, measured_from
from nbcore.support.labels import Labels
from nbcore.support.language import say
from nbcore.support.messages import listing, quote

#: What a Gaussian learns.
ESTIMATES = ("origin", "observed", "offsets", "squares", "variances", "borrowed", "floored")
#: Past this many cells × classes, quicker forms of the formulas count or score several columns.
MANY_TO_COUNT, MANY_TO_SCORE = 100_000, 4096


def moments(x: np.ndarray, labels: Labels) -> precision.Moments:
    """For each class: how many values it has, their mean, and Σ(x − mean)²."""
    n = labels.observed(np.isnan(x))
    means = labels.total(x) / np.where(n > 0, n, 1)  # `total` sums within each class
    deviations = x - means.take(labels.y, axis=0)  # from the mean of each row's own class
    # The mean of the deviations is any error in the means, such as rounding. It is taken out again.
    error = labels.total(deviations) / np.where(n > 0, n, 1)
    squares = labels.total(deviations**2) - n * error**2
    return n, means + error, np.maximum(squares, 0)


def variance(n: np.ndarray, squares: np.ndarray, ddof: int) -> np.ndarray:
    """σ² = Σ(x − mean)² / (n − ddof)."""
    return squares / np.where(n > ddof, n - ddof, 1)


def log_density(x: np.ndarray, means: np.ndarray, variances: np.ndarray) -> np.ndarray:
    """The log of exp(−(x − mean)² / 2σ²) / √(2πσ²). It is 0 where x is missing, and never −∞."""
    with np.errstate(over="ignore"):
        logs = -0.5 * np.log(2 * np.pi * variances) - (x - means) ** 2 / (2 * variances)
    return np.where(np.isnan(x), 0, np.maximum(logs, -1e300))


class Gaussian(Family):
    """p(x | class) is a normal density with the class's mean and variance.

    The variance divides by n − ``ddof``. A class whose values differ in their first twelve digits
    keeps its own. A class with a single value uses the column's variance, and one with several
    equal values a tenth of it. If a distant class has made that variance large, ten times the mean
    squared distance to the nearest class takes its place. A constant column is skipped.

    Parameters
    ----------
    floor
        In place of those rules: the least variance of any class, as a share of the column's
        variance. A class with a single value then uses the whole of the column's variance.

    Examples
    --------
    >>> X, y = nb.datasets.load("watermelon")
    >>> nb.NaiveBayes(ddof=1).fit(X, y).families_["density"].table().round(3)
            bad   good
    mean  0.496  0.574
    sd    0.195  0.129
    """

    floor: float | None = None
    # The origin is subtracted from every value, so that 1000000.1 and 1000000.2 lose no digits.
    # That moves x and the means alike, and so changes no density.
    origin: Any
    offsets: np.ndarray  # each class's mean − origin
    squares: np.ndarray  # Σ(x − mean)² in each class
    variances: np.ndarray
    #: One Gaussian can stand for several, which is quicker. Its arrays then have a row for each.
    members: Sequence["Gaussian"] = ()

    def __init__(self, *, floor: float | None = None) -> None:
        if floor is not None and not (isinstance(floor, numbers.Real) and 1e-100 <= floor <= 1):
            raise ValueError(
                say("floor must be a number from 1e-100 to 1, not {value}.", value=repr(floor))
            )
        self.floor = None if floor is None else float(floor)

    def count(self, column: Any, labels: Labels) -> None:
        x = exact_numbers(column)
        with np.errstate(over="ignore", invalid="ignore"):
            if self.members and x.size * len(self.classes) > MANY_TO_COUNT:
                self.origin, found = precision.moments_multiplied_out(x, labels)
            else:
                self.origin = precision.choose_origin(x)
                found = moments(np.asarray(x - self.origin, float), labels)
            found = precision.with_lost_squares(x, self.origin, labels, found)
        self.observed, self.offsets, self.squares = (each.T for each in found)
        self.estimate_variances()
        self._inform_members(column, labels)

    def log_likelihood(self, column: Any) -> np.ndarray:
        if self.members:
            return self._of_several_columns(column)
        if self.unusable():
            return self.skip(column)
        x, means = measured_from(self.origin, column), self.offsets
        return log_density(x, means[:, None], self.variances[:, None]).T

    def table(self) -> pd.DataFrame:
        """The mean and standard deviation of each class's training values."""
        means = np.where(self.observed > 0, self.origin + self.offsets, np.nan)
        sds = np.where(self.observed > 0, np.sqrt(self.variances), np.nan)
        return pd.DataFrame([means, sds], index=["mean", "sd"], columns=self.classes)

    def sample(self, y: np.ndarray, rng: np.random.Generator) -> Any:
        mean, sd = self.table().to_numpy()
        return mean[y] + sd[y] * rng.standard_normal(len(y))

    def distribution(self) -> np.ndarray:
        """The areas over many narrow intervals."""
        means, sds = self.offsets[:, None], np.sqrt(self.variances)[:, None]
        cuts = np.unique(means + sds * np.linspace(-6, 6, 60 + 1000 // len(means)))
        return np.diff(ndtr((cuts - means) / sds), prepend=0, append=1)

    def estimate_variances(self) -> None:
        own = variance(self.observed, self.squares, self.ddof)
        self.variances, self.borrowed, self.floored = usable_variances(
            own, (self.observed, self.offsets, self.squares), self.origin, self.ddof, self.floor
        )
        if not self.members and not (self.variances < precision.HUGE**2).all():
            name = quote(self.name)
            raise ValueError(
                say("Column {name} has values too large to square. Rescale it.", name=name)
            )

    def refuse_tiny_values(self, needs_own_variances: bool) -> None:
        """Their squares are lost. That is harmless only beside larger values."""
        if min(self.squares) > precision.TINY:
            return
        n = self.observed
        sizes = np.abs(self.origin + self.offsets) + np.sqrt(variance(n, self.squares, 0))
        tiny = (n > 0) & (sizes > 0) & (sizes < precision.TINY)
        if tiny.any() and (needs_own_variances or sizes[n > 0].max() < precision.TINY):
            message = say(
                "Column {name} has values too small to square in class {classes}. Rescale it, or "
                "take its logarithm.",
                name=quote(self.name),
                classes=listing(self.classes[tiny]),
            )
            raise ValueError(message)

    def unusable(self) -> str | None:
        return super().unusable() or (None if all(self.variances) else say("it is constant"))

    def cautions(self) -> dict[str, str]:
        self.refuse_tiny_values(needs_own_variances=self.floor is None)
        if not all(self.observed):
            return super().cautions()
        if not any(self.borrowed) or self.unusable():
            return {}
        message = say(
            "Column {name} has only one value in class {classes}, or too little weight, so that "
            "class borrows a variance from the other rows. Add rows to estimate it.",
            name=quote(self.name),
            classes=listing(self.classes[self.borrowed]),
        )
        return {"borrowed variance": message}

    def merge(self, earlier: Self) -> None:
        before = [aligned(earlier, n, self.classes) for n in ("observed", "offsets", "squares")]
        origin = min((f.origin for f in (earlier, self) if f.observed.any()), key=abs, default=0.0)
        before[1] = before[1] + (earlier.origin - origin)
        now = self.observed, self.offsets + (self.origin - origin), self.squares
        self.origin = origin
        self.observed, self.offsets, self.squares = precision.pooled(before, now)
        self.estimate_variances()

    def replace(self, **settings: Any) -> Self:
        new = super().replace(**settings)
        if hasattr(self, "variances") and (new.ddof, new.floor) != (self.ddof, self.floor):
            new.estimate_variances()
        return new

    def relative_log_likelihood(self, column: pd.Series) -> np.ndarray:
        """The log-likelihood, up to a constant in each row. It keeps a far outlier's evidence."""
        logs = self.log_likelihood(column)
        if (far := logs.max(axis=1) < precision.FAR).any():
            logs[far] = self._far_from_every_class(measured_from(self.origin, column)[far, None])
        return logs

    def _far_from_every_class(self, x: np.ndarray) -> np.ndarray:
        return precision.log_density_ratio(x, self.offsets, self.variances)

    # Several columns at once

    @classmethod
    def standing_for(cls, members: Sequence["Gaussian"]) -> "Gaussian":
        """One Gaussian whose log-likelihood is the sum of theirs."""
        learned = [name for name in ESTIMATES if all(name in vars(each) for each in members)]
        rows = {name: np.array([getattr(each, name) for each in members]) for name in learned}
        return members[0].replace(name=[each.name for each in members], members=members, **rows)

    def _inform_members(self, table: pd.DataFrame, labels: Labels) -> None:
        for j, member in enumerate(self.members):
            vars(member).update({name: getattr(self, name)[j] for name in ESTIMATES})
            member.origin = float(member.origin)
        if self.members:
            is_sure = (self.variances + self.squares < precision.HUGE**2).all(axis=1)
            for j in np.flatnonzero(~is_sure | (np.abs(self.origin) > 2**52)).tolist():
                self.members[j].count(table.iloc[:, j], labels)  # exactly, or it says what is wrong

    def _of_several_columns(self, table: pd.DataFrame) -> np.ndarray:
        """The sum of the columns' log densities."""
        if len(table) * self.offsets.size > MANY_TO_SCORE:
            return self._of_many_cells(table)
        x = measured_from(self.origin, table)  # rows × columns
        if np.isinf(x).any():
            return self._one_by_one(table)
        means, variances = self.offsets.T[:, None], self.variances.T[:, None]
        return log_density(x, means, variances).sum(axis=2).T

    def _of_many_cells(self, table: pd.DataFrame) -> np.ndarray:
        x, means, variances = as_numbers(table), self.offsets.T, self.variances.T
        logs = precision.log_density_multiplied_out(x, self.origin, means, variances)
        if not logs.min() > -1e300:  # a value is infinite, or its square is
            huge = ~(logs > -1e300).all(axis=1)
            logs[huge] = self._one_by_one(table[huge])
        return logs

    def _one_by_one(self, table: pd.DataFrame) -> Any:
        return sum(each.log_likelihood(table.iloc[:, j]) for j, each in enumerate(self.members))
