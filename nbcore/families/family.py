"""What a family is: a way to count one attribute, and the likelihood that follows from the counts.

A new family defines `count`, `log_likelihood` and `table`. Everything below those three works as it
is. `poisson.py` is a short example.
"""

import inspect
from abc import ABC, abstractmethod
from collections.abc import Hashable
from typing import Any, ClassVar, Self

import numpy as np
import pandas as pd

from nbcore.information import mutual_information, sampled_information
from nbcore.support.factors import Density, Factor
from nbcore.support.labels import Labels, positions
from nbcore.support.language import say
from nbcore.support.messages import listing, quote


class Family(ABC):
    """A model of P(attribute | class). Subclass it to add your own.

    Attributes
    ----------
    name, classes, smoothing, ddof
        The column's name and the model's settings. They are set before ``count`` is called.
    observed : ndarray
        How many cells of each class are not missing. ``count`` must set it.
    statistics : tuple
        The names of the other arrays that ``count`` sets. Each must be a sum over the rows, with
        one entry a class, because ``partial_fit`` adds them up. Work out means and rates later.
    """

    name: Hashable
    classes: np.ndarray
    smoothing: float
    ddof: int
    observed: np.ndarray
    statistics: ClassVar[tuple[str, ...]] = ()
    #: Whether the statistics are the training values themselves, and so grow with the rows.
    keeps_values = False

    @abstractmethod
    def count(self, column: pd.Series, labels: Labels) -> None:
        """Set the statistics from the training cells. ``labels`` sums within each class."""

    @abstractmethod
    def log_likelihood(self, column: pd.Series) -> np.ndarray:
        """log P(cell | class) as rows × classes. A skipped cell gives log 1 = 0 in every class."""

    @abstractmethod
    def table(self) -> pd.DataFrame:
        """The estimates, with one column a class."""

    def sample(self, y: np.ndarray, rng: np.random.Generator) -> Any:
        """Optional: one random cell for each class position in y."""
        raise NotImplementedError(say("{family} cannot be sampled.", family=self))

    # Showing the working

    def factors(self, value: Any) -> list[Factor]:
        """The lines that one value adds to a hand calculation."""
        logs = self.log_likelihood(pd.Series([value], name=self.name))[0]
        return [Factor(self.name, f"{self.name} = {value}", [Density(float(v)) for v in logs])]

    def distribution(self) -> np.ndarray | None:
        """P(outcome | class) as classes × outcomes, if the outcomes can be listed."""
        return None

    def information(self, priors: np.ndarray) -> Any:
        """The mutual information of the attribute and the class, in nats."""
        if (distribution := self.distribution()) is not None:
            return mutual_information(priors, distribution)
        return sampled_information(
            priors, lambda y, rng: self.log_likelihood(pd.Series(self.sample(y, rng)))
        )

    # What is skipped, and why

    def unusable(self) -> str | None:
        """Why the whole column has to be skipped, if it has to be."""
        if all(self.observed):
            return None
        empty = listing(self.classes[self.observed == 0])
        return say("it has no value in class {classes}", classes=empty)

    def skip(self, column: pd.Series) -> np.ndarray:
        """log 1 = 0, for every row and class."""
        return np.zeros((len(column), len(self.classes)))

    def cautions(self) -> dict[str, str]:
        """What the user should be told about the fit, by kind. It raises if the fit is wrong."""
        if not (reason := self.unusable()):
            return {}
        message = say(
            "Column {name} is skipped, because {reason}. Add such rows, or drop it.",
            name=quote(self.name),
            reason=reason,
        )
        return {"skipped": message}

    # Learning in chunks

    def merge(self, earlier: Self) -> None:
        """Add the statistics of earlier rows, which may have had fewer classes."""
        if not self.statistics:
            raise TypeError(say("{family} names no statistics to add up.", family=self))
        for name in {"observed", *self.statistics}:
            setattr(self, name, aligned(earlier, name, self.classes) + getattr(self, name))

    def replace(self, **settings: Any) -> Self:
        """A copy with other settings. The statistics are shared, so never change them in place."""
        new = object.__new__(type(self))
        vars(new).update(vars(self), **settings)
        return new

    def __repr__(self) -> str:
        settings = inspect.signature(type(self)).parameters.values()
        values = {each: getattr(self, each.name, each.default) for each in settings}
        changed = [f"{each.name}={v!r}" for each, v in values.items() if v != each.default]
        return f"{type(self).__name__}({', '.join(changed)})"


def aligned(earlier: Family, name: str, classes: np.ndarray) -> np.ndarray:
    """An earlier statistic, with a row of zeros for each class that is new."""
    old = getattr(earlier, name)
    new = np.zeros_like(old, shape=(len(classes), *old.shape[1:]))
    new[positions(earlier.classes, classes)] = old
    return new


def add_by_key(
    old: dict[Any, int], old_counts: np.ndarray, new: dict[Any, int], new_counts: np.ndarray
) -> tuple[dict[Any, int], np.ndarray]:
    """The sum of two tables of counts whose columns are named by `old` and `new`."""
    keys = {key: s for s, key in enumerate(old | new)}
    counts = np.zeros((len(new_counts), len(keys)), np.result_type(old_counts, new_counts))
    counts[:, : len(old)] = old_counts
    counts[:, [keys[key] for key in new]] += new_counts
    return keys, counts
