"""Warn when a fit probably does not mean what the user intended."""

import re
from collections.abc import Hashable, Mapping
from typing import Any

import numpy as np
import pandas as pd

from nbcore.families.categorical import Categorical
from nbcore.families.family import Family
from nbcore.families.gaussian import Gaussian
from nbcore.support.cells import as_numbers
from nbcore.support.language import paragraph, say, say_count
from nbcore.support.messages import listing, quote, warn

#: An integer column with at most this many values may be codes rather than measurements.
FEW = 10

#: How the name of a column of IDs ends, as in `User ID`, `userId` and `student_no`.
ID_NAME = re.compile(r"(?i:(^|[\W_])(id|no|key|code)\.?|[编学序工账卡单证]号|号码)$|[a-z]I[Dd]$")

Families = Mapping[Hashable, Family]


def warn_about_fit(
    table: Any, sizes: np.ndarray, families: Families, chosen: Families, earlier: Families
) -> None:
    """One warning for each kind of doubt, however many columns raise it."""
    found: dict[str, dict[Hashable, str]] = {}
    dtypes, total = dict(getattr(table, "dtypes", {}).items()), sizes.sum()
    for name, family in families.items():
        doubts, old = family.cautions(), earlier.get(name)
        if old is not None:
            doubts = dict(doubts.items() - old.cautions().items())
        # Only gaps, integers and a great many categories are worth a look at the cells.
        if (old is None or not old.observed.any()) and type(family) in (Categorical, Gaussian):
            has_gaps = family.observed.sum() < total * (1 - 1e-12)
            if has_gaps:
                doubts = _one_value(table[name], family) or doubts
            if name not in chosen and isinstance(family, Categorical):
                doubts |= _of_categories(table[name], family) if len(family.values) >= FEW else {}
            elif name not in chosen and (has_gaps or dtypes[name].kind != "f"):
                doubts |= _of_measurements(table[name], family)
        for kind, message in doubts.items():
            found.setdefault(kind, {})[name] = message
    for messages in found.values():
        warn_once(messages)


def warn_about_weights(class_counts: np.ndarray, rows: int, smoothing: float) -> None:
    """Weights that were scaled to sum to 1, in all or in each class, are small beside λ."""
    total = class_counts.sum()
    if total <= len(class_counts) + 1e-9 and min(smoothing, 1) * rows > 2 * total:
        warn(
            say(
                "The weights of {n} rows sum to {total}, so smoothing={smoothing} outweighs the "
                "data. A weight is a number of rows. Multiply the weights by {factor}.",
                n=rows,
                total=f"{total:.3g}",
                smoothing=smoothing,
                factor=f"{rows / total:.3g}",
            )
        )


def warn_once(messages: Mapping[Hashable, str]) -> None:
    """The first column's message, and the names of the other columns."""
    (_, message), *others = messages.items()
    if others:
        also = say_count(
            "The same is true of {n} other column: {names}.",
            "The same is true of {n} other columns: {names}.",
            len(others),
            names=listing(name for name, _ in others),
        )
        message = paragraph([message, also])
    warn(message)


def looks_like_id(column: pd.Series, family: Categorical) -> bool:
    """Weights play no part: in a table of frequencies, every row is different on purpose."""
    distinct = np.count_nonzero(family.counts.sum(axis=0))
    if distinct < FEW:
        return False
    return bool(distinct > 0.9 * max(column.count(), family.observed.sum()))


def counts_up(x: np.ndarray) -> bool:
    """Whether different numbers are whole, and either rise or leave no gap between them."""
    if len(x) < FEW or not np.isfinite(x).all() or (x % 1).any():
        return False
    return bool(np.ptp(x) == len(x) - 1 or (np.diff(x) > 0).all())


def _one_value(column: pd.Series, family: Any) -> dict[str, str]:
    """A column in which a mark means yes and a blank means no."""
    if isinstance(family, Categorical):
        constant = np.count_nonzero(family.counts.sum(axis=0)) == 1
    else:
        constant = family.observed.any() and not family.variances.any()
    if not constant or family.observed.sum() < 2 or not column.hasnans:
        return {}
    message = say(
        "Column {name} has one value, {value}, and blanks. A blank is skipped, so the column "
        "cannot tell the classes apart. If a blank means no, make it a value, as in "
        "X.fillna({{{name}: {filler}}}).",
        name=quote(column.name),
        value=quote(column.dropna().iloc[0]),
        filler="'no'" if isinstance(family, Categorical) else "0",
    )
    return {"one value": message}


def _of_categories(column: pd.Series, family: Categorical) -> dict[str, str]:
    name, values = quote(column.name), pd.Series(list(family.values), dtype=object)
    is_text = values.map(lambda value: isinstance(value, str)).to_numpy(bool)
    words = values[is_text][pd.to_numeric(values[is_text], errors="coerce").isna()]
    numbers = len(values) - len(words) if is_text.any() else 0
    if 0 < len(words) <= 3 + numbers // 100 and numbers > FEW:
        message = say(
            "Column {name} holds numbers and also {words}, so each number counts as a category. "
            "If that means missing, use pd.to_numeric(X[{name}], errors='coerce'). If they are "
            "all codes, pass attributes={{{name}: nb.Categorical()}}.",
            name=name,
            words=listing(words, 4),
        )
        return {"stray word": message}
    if looks_like_id(column, family):
        message = say(
            "Column {name} has a different value in almost every row. Drop it if it is an ID, "
            "convert it if it holds numbers, or pass attributes={{{name}: nb.Multinomial()}} if "
            "it is text.",
            name=name,
        )
        return {"ID": message}
    if numbers > FEW and words.empty:
        message = say(
            "Column {name} holds numbers as text, and counts each as a category. Convert it with "
            "pd.to_numeric, or pass attributes={{{name}: nb.Categorical()}} if they are codes.",
            name=name,
        )
        return {"numbers as text": message}
    return {}


def _of_measurements(column: pd.Series, family: Family) -> dict[str, str]:
    if (as_numbers(column.iloc[:101]) % 1 > 0).any():
        return {}
    x, name = as_numbers(column.dropna()), quote(column.name)
    # pandas stores an integer column with gaps as floats.
    if (column.dtype.kind == "f" and len(x) == len(column)) or (x % 1).any():
        return {}
    distinct, n = len(pd.unique(x)), max(len(x), family.observed.sum())
    if 1 < distinct <= min(FEW, n / 2):
        message = say(
            "Column {name} holds only {n} different integers, and is modelled as Gaussian. Pass "
            "attributes={{{name}: nb.Categorical()}} if they are codes, or nb.Gaussian() if not.",
            name=name,
            n=distinct,
        )
        return {"few integers": message}
    if distinct == n and counts_up(x):
        message = say(
            "Column {name} counts up like an ID. Drop it if it is one, or pass "
            "attributes={{{name}: nb.Gaussian()}} to keep it.",
            name=name,
        )
        return {"counts up": message}
    if distinct == n >= FEW and ID_NAME.search(str(column.name)):
        message = say(
            "Column {name} is named like an ID, and has another integer in every row. Drop it if "
            "it is one, or pass attributes={{{name}: nb.Gaussian()}} to keep it.",
            name=name,
        )
        return {"named like an ID": message}
    return {}
