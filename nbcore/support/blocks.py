"""Work through a large table a block of rows at a time, so that temporary arrays stay small."""

import math
from collections.abc import Callable

import numpy as np

#: A table of up to this many rows is one block.
SMALL = 10_000


def blocks(rows: int, size: int | None = None) -> list[slice]:
    """Slices of this size. By default there are at most 10, each of at least 10,000 rows.

    >>> blocks(15_000)
    [slice(0, 10000, None), slice(10000, 20000, None)]
    """
    size = size or max(SMALL, math.ceil(rows / 10))
    return [slice(start, start + size) for start in range(0, rows, size)]


def cache_blocks(x: np.ndarray, classes: int) -> tuple[list[slice], list[slice]]:
    """Slices of rows and of columns, for parts that stay in the processor's cache.

    A part is long in the direction in which the cells lie together: a DataFrame's lie in columns.
    """
    width = x.shape[1] if x.strides[1] <= x.strides[0] else min(x.shape[1], 20)
    return blocks(len(x), max(256, 2**17 // max(width, classes))), blocks(x.shape[1], width)


def overwrite(scores: np.ndarray, convert: Callable[[np.ndarray], np.ndarray]) -> np.ndarray:
    """`convert(scores)`, written over the scores."""
    for rows in blocks(len(scores), 2**16 // scores.shape[1] + 1024):
        scores[rows] = convert(scores[rows])
    return scores
