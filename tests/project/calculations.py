"""Sources for figures that the chapters quote and no output prints, such as a preset's result.

A cell's `figures` may call any public function here. None of them knows what the prose says.
"""

from functools import cache
from itertools import count, pairwise

import numpy as np
import pandas as pd
from scipy.stats import norm
from sklearn.model_selection import train_test_split

import nbcore as nb
from nbcore import explorers as ex

MELON = {"color": "green", "root": "slightly curled", "sound": "muffled", "texture": "clear"}


@cache
def table(name):
    return nb.datasets.load(name)[0]


@cache
def labels(name):
    return nb.datasets.load(name)[1]


@cache
def fitted(name, smoothing=0):
    return nb.NaiveBayes(smoothing=smoothing).fit(table(name), labels(name))


def pressed(explorer, button):
    """An explorer's results after a press of its preset with this number, counted from 1."""
    explorer.set_state(explorer._presets[button - 1]["state"])
    return explorer.results()


@cache
def ill_if_positive(**settings):
    return ex.BaseRateExplorer(**settings).results().iloc[0]


def gaussian_below(z):
    return norm.cdf(z)


@cache
def attributes_that_fit(rows, values, classes):
    return next(d for d in count() if classes * values ** (d + 1) > rows)


def risk_explorer():
    return ex.RiskExplorer({"bad": (0.16, 0.08), "good": (0.30, 0.08)}, costs=[5, 1])


@cache
def threshold_after(button):
    return pressed(risk_explorer(), button).iloc[0]


@cache
def bayes_error_of_bells(attributes):
    """With this many independent measurements like chapter 3's sugar: the overlap of their sums."""
    total = np.linspace(-2, 5, 70_001)
    bells = [norm.pdf(total, attributes * mu, np.sqrt(attributes) * 0.08) for mu in (0.16, 0.30)]
    return np.trapezoid(np.minimum(*bells), total) / 2


def bell_explorer(**settings):
    sugar = table("watermelon").loc[labels("watermelon") == "good", "sugar"]
    return ex.BellExplorer(sugar, **settings)


@cache
def sum_of_squares(mean):
    return bell_explorer(mean=mean).results().iloc[0]


@cache
def less_likely_if_wider(times):
    """The best bell's likelihood over that of a bell this many times as wide."""
    best = fitted("watermelon").families_["sugar"].table()["good"]
    _, ours, peak = bell_explorer(mean=best.iloc[0], sd=times * best.iloc[1]).results().iloc[:3]
    return np.exp(peak - ours)


@cache
def li_hang(X1, X2):
    return fitted("li-hang").explain({"X1": X1, "X2": X2})


@cache
def melon(smoothing=0, **row):
    return fitted("watermelon", smoothing).explain(row)


def our_melon(**changes):
    return melon(**MELON | changes)


@cache
def melon_five(smoothing):
    """Its posterior of good, when it is held out."""
    X, y = table("watermelon").iloc[:, :6], labels("watermelon")
    model = nb.NaiveBayes(smoothing=smoothing).fit(X.drop(5), y.drop(5))
    return model.predict_proba(X.loc[5])[0, 1]


@cache
def melon_five_turns(step):
    """The first multiple of the step at which the smoothing makes it good."""
    return next(k * step for k in count() if melon_five(k * step) > 0.5)


@cache
def best_smoothing(name):
    grid = np.logspace(-3, 3, 25)
    curve = nb.leave_one_out(nb.NaiveBayes(), table(name), labels(name), smoothing=grid)
    return curve["log_loss"].idxmin()


@cache
def gentoo_kernel(bandwidth=None):
    kernel = nb.Kernel(bandwidth=bandwidth) if bandwidth else nb.Kernel()
    model = nb.NaiveBayes(attributes={"body_mass_g": kernel})
    return model.fit(table("penguins"), labels("penguins")).families_["body_mass_g"]


@cache
def text_split(name, seed):
    X, y = table(name).set_axis(["text"], axis="columns"), labels(name)
    return train_test_split(X, y, test_size=0.3, stratify=y, random_state=seed)


@cache
def spam_filter(family, smoothing=1):
    train, _, known, _ = text_split("spam", 0)
    model = nb.NaiveBayes(smoothing=smoothing, attributes={"text": getattr(nb, family)()})
    return model.fit(train, known)


@cache
def subject(text, family, smoothing=1):
    return spam_filter(family, smoothing).explain({"text": text})


@cache
def weights_for_spam(text, family, smoothing=1):
    """The log of each factor's ratio, from the prior to the absent words."""
    factors = subject(text, family, smoothing).factors
    return np.log(factors["spam"] / factors["ham"]).tolist()


@cache
def estimated_weight_of_absent_words():
    train, _, known, _ = text_split("spam", 0)
    V, n = len({w for text in train["text"] for w in nb.tokenize(text)}), known.value_counts()
    return V * (1 / n["spam"] - 1 / n["ham"])


@cache
def review_accuracy(pairs, smoothing):
    def tokenizer(text):
        words = nb.tokenize(text)
        return words + [f"{a} {b}" for a, b in pairwise(words) if pairs]

    family = nb.Multinomial(tokenizer=tokenizer)
    model = nb.NaiveBayes(smoothing=smoothing, attributes={"text": family})
    splits = [text_split("reviews", seed) for seed in range(5)]
    return np.mean([model.fit(a, known).score(b, truth) for a, b, known, truth in splits])


@cache
def _half_of_congress():
    X, y = table("votes"), labels("votes")
    return train_test_split(X, y, test_size=0.5, stratify=y, random_state=0)


def copy_explorer(**settings):
    train, test, known, truth = _half_of_congress()
    return ex.CopyExplorer(nb.NaiveBayes().fit(train, known), test, truth, **settings)


@cache
def copied(attribute, copies):
    """On the held-out members: the accuracy, and the errors made and expected."""
    accuracy, confidence = copy_explorer(attribute=attribute, copies=copies).results().iloc[:2]
    n = len(_half_of_congress()[1])
    return pd.Series(
        {"accuracy": accuracy, "made": n * (1 - accuracy), "expected": n * (1 - confidence)}
    )


@cache
def garden(**observed):
    return ex.NetworkExplorer(observed=observed, first="sprinkler", second="rain").results()
