"""Other forms of the Gaussian's formulas, for values that are huge, far away, or very many."""

from collections.abc import Sequence
from itertools import product
from typing import Any

import numpy as np

from nbcore.support.blocks import cache_blocks
from nbcore.support.labels import Labels

#: Below this log score, rounding can hide the gap between two classes.
FAR = -1e6
#: The square of a smaller or a larger number is too near the limits of float64.
TINY, HUGE = 1e-140, 1e150

Moments = Sequence[np.ndarray]


def choose_origin(x: np.ndarray) -> Any:
    """The point of each column's range that is nearest to 0. Subtracting it costs no digits."""
    if x.dtype == object:  # integers too large for float64
        return int(choose_origin(x.astype(float)))
    low, high = np.fmin.reduce(x).astype(float), np.fmax.reduce(x).astype(float)
    origin = np.nan_to_num(np.clip(0.0, low, high))
    return origin if x.ndim == 2 else float(origin)


def rounding(origin: Any, offsets: np.ndarray) -> np.ndarray:
    """A standard deviation this small is only rounding, as between 0.3 and 0.1 + 0.2."""
    return (0 if isinstance(origin, int) else 4e-16 * np.abs(origin)[..., None]) + 1e-13 * np.abs(
        offsets
    )


def with_lost_squares(x: np.ndarray, origin: Any, labels: Labels, moments: Moments) -> Moments:
    """Tiny values that sum to 0 have the moments of zeros. Give them a tiny spread instead."""
    n, means, squares = moments
    like_zeros = (n > 0) & (squares == 0) & (means == 0) & (origin == 0)
    if not like_zeros.any() or not (negative := x < 0).any():
        return moments
    return n, means, np.where(like_zeros & (labels.total(negative) > 0), n * 1e-300, squares)


def pooled(a: Moments, b: Moments) -> Moments:
    """The count, mean and Σ(x − mean)² of two groups together, from those of each.

    The sums of squares add, plus a term for the gap between the two means.
    """
    (n_a, mean_a, squares_a), (n_b, mean_b, squares_b) = a, b
    n, mean_a = n_a + n_b, np.where(n_a > 0, mean_a, 0)  # an empty group's mean would cost digits
    with np.errstate(over="ignore", invalid="ignore"):
        gap, share = mean_b - mean_a, n_b / np.where(n > 0, n, 1)
        return n, mean_a + gap * share, squares_a + squares_b + gap**2 * n_a * share


def log_density_ratio(x: np.ndarray, means: np.ndarray, variances: np.ndarray) -> np.ndarray:
    """Log densities relative to the best class, for an x far from every mean.

    There z² is so large that rounding would swallow the gap between two classes, and the other
    attributes' evidence with it. Writing z² − w² as (z − w)(z + w) keeps the gap.
    """
    sd = np.sqrt(variances)
    with np.errstate(over="ignore"):
        limit = 1e100 * (np.abs(means).max() + sd.max())  # further out, the same class still wins
        x = np.clip(x, -limit, limit)
        best = np.argmin(np.abs(x - means) / sd, axis=1)[:, None]
        minus = x * (1 / sd - 1 / sd[best]) - (means / sd - means[best] / sd[best])
        plus = np.clip((x - means) / sd + (x - means[best]) / sd[best], -1e300, 1e300)
        ratio = np.log(sd[best] / sd) - 0.5 * np.clip(minus * plus, -1e300, 1e300)
    return ratio - ratio.max(axis=1, keepdims=True)


def can_multiply_out(means: np.ndarray, variances: np.ndarray) -> bool:
    """Multiplying out (x − mean)² loses digits if a mean is many sd's from the origin."""
    pairs = zip(means.tolist(), variances.tolist())
    return all(mean * mean + 1e-100 < 1e3 * variance < 1e103 for mean, variance in pairs)


def moments_multiplied_out(x: np.ndarray, labels: Labels) -> tuple[np.ndarray, Moments]:
    """An origin, and the moments in one pass over the rows, by Σ(x − mean)² = Σx² − n·mean².

    That sum is NaN where the subtraction would lose digits, so that the column is counted again.
    """
    K, origin = len(labels.classes), choose_origin(x[:: len(x) // 200 + 1])
    n, sums, squares = np.zeros((3, K, x.shape[1]))
    row_blocks, column_blocks = cache_blocks(x, K)
    for rows in row_blocks:
        part = labels[rows]
        for j in column_blocks:
            z = x[rows, j] - origin[j]
            n[:, j] += part.observed(np.isnan(z))
            sums[:, j] += part.total(z)
            squares[:, j] += part.total(np.square(z, out=z))
    means = sums / np.where(n > 0, n, 1)
    squares -= n * means**2
    squares[n * means**2 > 1e3 * squares] = np.nan
    squares[np.bincount(labels.y, minlength=K) == 1] = 0  # a class of one row
    return origin, (n.astype(labels.each_weight().dtype), means, squares)


def log_density_multiplied_out(
    x: np.ndarray, origin: Any, means: np.ndarray, variances: np.ndarray
) -> Any:
    """The sum of the columns' log densities, as rows × classes. The means are classes × columns.

    A log density is a + b·x + c·x², so its sum over the columns is two matrix products.
    """
    a = -0.5 * (np.log(2 * np.pi * variances) + means**2 / variances)
    b, c = means / variances, -0.5 / variances
    logs = np.zeros((len(means), len(x)))
    with np.errstate(over="ignore", invalid="ignore"):
        for rows, j in product(*cache_blocks(x, len(means))):
            z, constant = (x[rows, j] - origin[j]).T, a[:, j].sum(axis=1, keepdims=True)
            if (missing := np.isnan(z)).any():
                z[missing], constant = 0, a[:, j] @ ~missing
            logs[:, rows] += constant + b[:, j] @ z + c[:, j] @ np.square(z, out=z)
    return logs.T
