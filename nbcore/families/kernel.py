"""A measured attribute with a density of any shape (chapter 8)."""

import numbers
from collections.abc import Iterator
from typing import Any, Literal, Self

import numpy as np
import pandas as pd
from scipy.special import ndtr

from nbcore.bayes import log_sum_exp
from nbcore.families.gaussian import Gaussian, log_density
from nbcore.families.variances import column_variance
from nbcore.support.blocks import blocks
from nbcore.support.cells import exact_numbers, measured_from
from nbcore.support.labels import Labels
from nbcore.support.language import say
from nbcore.support.precision import log_density_ratio

#: Queries go through in blocks of about this many (query, training value) pairs, to bound memory.
BLOCK = 50_000


class Kernel(Gaussian):
    """A kernel density estimate: the average of one narrow Gaussian on each training value.

    The model keeps the training values, and a prediction visits each distinct one.

    Parameters
    ----------
    bandwidth
        Their standard deviation, in the column's unit. The default for a class with n values
        and standard deviation σ is the normal reference rule, 1.06 σ n^(−1/5). σ is the one that
        ``Gaussian`` would use. ``"shared"`` applies that rule once, to the whole column, which
        is safer for data with spikes or outliers.

    Examples
    --------
    >>> X, y = pd.DataFrame({"x": [-3.1, -2.9, 2.9, 3.1, -0.1, 0.1]}), list("AAAABB")
    >>> model = nb.NaiveBayes(attributes={"x": nb.Kernel(bandwidth=0.5)}).fit(X, y)
    >>> model.predict([[-2.0], [1.0], [2.0]]).tolist()
    ['A', 'B', 'A']
    """

    keeps_values = True

    def __init__(self, *, bandwidth: float | Literal["shared"] | None = None) -> None:
        usable = isinstance(bandwidth, numbers.Real) and 1e-100 < bandwidth < 1e100
        if not usable and bandwidth not in (None, "shared"):
            raise ValueError(
                say(
                    "bandwidth must be 'shared' or a number from 1e-100 to 1e100, not {value}.",
                    value=repr(bandwidth),
                )
            )
        super().__init__()
        self.bandwidth = bandwidth

    def count(self, column: pd.Series, labels: Labels) -> None:
        super().count(column, labels)
        known = column.notna().to_numpy()
        self._x, self._labels = exact_numbers(column)[known], labels[known]

    def bandwidths(self) -> np.ndarray:
        """The bandwidth of each class."""
        n, variances = self.observed, self.variances
        if self.bandwidth == "shared":
            variances = column_variance(n, self.offsets, self.squares, self.ddof)
            n = np.full(len(n), n.sum())
        elif self.bandwidth is not None:
            return np.full(len(n), float(self.bandwidth))
        return 1.06 * np.sqrt(variances) * np.maximum(n, 1) ** -0.2

    def gaussians(self) -> Iterator[tuple[np.ndarray, np.ndarray, float]]:
        """For each class: the Gaussians' centres less the origin, their shares, and their width."""
        for k, h in enumerate(self.bandwidths().tolist()):
            own = self._labels.y == k
            centres, codes = np.unique(
                (self._x[own] - self.origin).astype(float), return_inverse=True
            )
            yield centres, self._labels[own].tally(codes, len(centres))[k] / self.observed[k], h

    def log_likelihood(self, column: pd.Series) -> np.ndarray:
        if self.unusable():
            return self.skip(column)
        x, back = np.unique(measured_from(self.origin, column), return_inverse=True)
        logs = np.zeros((len(x), len(self.classes)))
        for k, (centres, shares, h) in enumerate(self.gaussians()):
            for rows in blocks(len(x), BLOCK // len(centres) + 1):
                heights = log_density(x[rows, None], centres, np.array(h**2))
                logs[rows, k] = log_sum_exp(heights + np.log(shares))
        return np.where(np.isnan(x)[:, None], 0, logs)[back]

    def sample(self, y: np.ndarray, rng: np.random.Generator) -> Any:
        x, weights = np.full(len(y), np.nan), self._labels.each_weight()
        for k in np.flatnonzero(self.observed):
            own = self._labels.y == k
            p = None if (weights == 1).all() else weights[own] / weights[own].sum()
            x[y == k] = rng.choice(self._x[own], size=(y == k).sum(), p=p)
        return x + self.bandwidths()[y] * rng.standard_normal(len(y))

    def distribution(self) -> np.ndarray:
        """The areas over many narrow intervals."""
        gaussians, steps = list(self.gaussians()), np.linspace(-4, 4, 33)[:, None]
        cuts = np.unique(np.hstack([c[:: len(c) // 20 + 1] + h * steps for c, _, h in gaussians]))
        areas = [[ndtr((cut - c) / h) @ shares for cut in cuts] for c, shares, h in gaussians]
        return np.diff(areas, prepend=0, append=1).clip(0)

    def cautions(self) -> dict[str, str]:
        self.refuse_tiny_values(needs_own_variances=self.bandwidth is None)
        borrows_variance = self.bandwidth is None or not self.observed.all()
        return super().cautions() if borrows_variance else {}

    def merge(self, earlier: Self) -> None:
        x = pd.Series(np.r_[earlier._x, self._x])
        self.count(x, self._labels.after(earlier._labels))

    def _far_from_every_class(self, x: np.ndarray) -> np.ndarray:
        # Compare all the classes' bells at once, and then add up each class's share.
        centres, shares, bandwidths = zip(*self.gaussians())
        sizes, weights = [len(each) for each in centres], np.log(np.concatenate(shares))
        means, variances = np.concatenate(centres), np.repeat(bandwidths, sizes) ** 2
        logs = np.zeros((len(x), len(sizes)))
        for i in range(len(x)):
            heights = log_density_ratio(x[i : i + 1], means, variances) + weights
            logs[i] = np.logaddexp.reduceat(heights[0], np.cumsum([0, *sizes[:-1]]))
        return logs - logs.max(axis=1, keepdims=True)
