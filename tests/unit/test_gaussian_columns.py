"""Gaussian columns are counted and scored together, with the results of one at a time."""

import tracemalloc

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose

import nbcore as nb


class Alone(nb.Gaussian):
    """Only the class itself is joined with others."""


def table(rows=12_000):
    rng = np.random.default_rng(0)
    y = rng.integers(3, size=rows)
    X = pd.DataFrame({j: rng.normal(y, 1 + y) * 10.0 ** (4 * j - 12) for j in range(7)})
    X["offset"], X["apart"] = 1e12 + rng.normal(y), rng.normal(1e4 * (y > 0) + y)
    X["floored"], X["constant"] = np.where(y == 0, 5.0, rng.normal(y)), 0.1
    X["whole"], X["late"] = rng.integers(99, size=rows), X[3].where(X.index > 5000) + 1e9
    return X, y


@pytest.mark.filterwarnings("ignore::nbcore.NaiveBayesWarning")
@pytest.mark.parametrize("gaps", [0, 0.1])
def test_together_equals_alone(gaps):
    X, y = table()
    rng = np.random.default_rng(1)
    X, weights = X.mask(rng.random(X.shape) < gaps).assign(word="u"), rng.random(len(X))
    together = nb.NaiveBayes().fit(X, y, weights)
    alone = nb.NaiveBayes(attributes=dict.fromkeys(X.columns[:-1], Alone())).fit(X, y, weights)
    assert len(together._families) == 3  # the word, "apart", and all the rest
    X.loc[[1, 2, 3], 3] = [1e5, 1e30, -1e200]
    for rows in (X, X[:5]):
        assert_allclose(*(m.predict_joint_log_proba(rows) for m in (together, alone)), 1e-10, 1e-10)
        assert_allclose(together.predict_proba(rows), alone.predict_proba(rows), atol=1e-10)


@pytest.mark.parametrize(
    ("cell", "message"), [(np.inf, "inf in row 11000 is infinite"), ("n/a", "'n/a' in row 11000")]
)
def test_a_bad_cell_is_named(cell, message):
    X, y = table()
    X = X[[2, 3, 4]]
    bad, model = (
        X.astype({3: type(cell) if cell == np.inf else object}),
        nb.NaiveBayes(attributes=nb.Gaussian()).fit(X, y),
    )
    bad.loc[11_000, 3] = cell
    for call in (
        lambda: model.fit(bad, y),
        lambda: model.predict(bad),
        lambda: model.predict(bad[11_000:11_001]),
    ):
        with pytest.raises(ValueError, match=f"Column 3 .*{message}"):
            call()


@pytest.mark.parametrize(("columns", "classes"), [(20, 3), (50, 100)])
def test_extra_memory_stays_below_the_input(columns, classes):
    rng = np.random.default_rng(0)
    X, y = rng.normal(size=(100_000, columns)), rng.integers(classes, size=100_000)
    tracemalloc.start()
    try:
        result = nb.NaiveBayes().fit(X, y).predict_proba(X)
        assert tracemalloc.get_traced_memory()[1] - result.nbytes < X.nbytes
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize("floor", [0, 2, np.nan, "high"])
def test_bad_floor(floor):
    with pytest.raises(ValueError, match="floor must be"):
        nb.Gaussian(floor=floor)


@pytest.mark.filterwarnings("ignore::nbcore.NaiveBayesWarning")
@pytest.mark.parametrize("order", "CF")
@pytest.mark.parametrize("ddof", [0, 1])
def test_a_wide_table_with_rare_classes_gives_each_columns_own_estimates(order, ddof):
    rng = np.random.default_rng(2)
    y = np.r_[0, 2, 3, 3, rng.integers(2, size=1500)]  # classes of one row and of two
    X = rng.normal(y[:, None], size=(len(y), 45)) * np.geomspace(1e-6, 1e6, 45)
    X[:, 0] = np.where(y == 3, rng.normal(1e-3, 1e-6, len(y)), rng.normal(1e9, 1, len(y)))
    X[:, 1], X[:, 2], X[:, 3] = 0.3, y == 0, np.where(y == 1, 0.1 + 0.2, rng.random(len(y)))
    X[::2, 4], X[y == 2, 5], X[:, 44] = np.nan, np.nan, X[:, 44] + 1e15
    X = np.asarray(X, order=order)
    together = nb.NaiveBayes(ddof=ddof).fit(X, y)
    alone = nb.NaiveBayes(ddof=ddof, attributes=Alone()).fit(X, y)
    for j, family in alone.families_.items():
        assert together.families_[j].unusable() == family.unusable(), j
        assert together.families_[j].observed.tolist() == family.observed.tolist()
        assert_allclose(together.families_[j].table(), family.table(), 1e-9, 1e-15, err_msg=str(j))
    assert_allclose(together.predict_proba(X), alone.predict_proba(X), atol=1e-9)


def test_integers_on_both_sides_of_the_last_exact_float_keep_their_spread():
    steps = np.random.default_rng(0).integers(-50, 50, (400, 2))
    y = np.arange(400) % 2
    model = nb.NaiveBayes(attributes=nb.Gaussian()).fit(2**53 + steps, y)
    assert_allclose(model.families_[0].table().loc["sd"], [steps[y == k, 0].std() for k in (0, 1)])


@pytest.mark.parametrize("rows", [30, 60_000])
@pytest.mark.parametrize("scale", [1e-160, 1e-300])
@pytest.mark.parametrize("classes", [[0, 1, 2], [1]])
def test_values_whose_squares_are_lost_are_refused(rows, scale, classes):
    rng = np.random.default_rng(0)
    y = np.arange(rows) % 3
    X = pd.DataFrame({"usual": rng.normal(y), "tiny": rng.normal(y)})
    X.loc[np.isin(y, classes), "tiny"] *= scale
    for attributes in (None, {"tiny": nb.Kernel()}):
        with pytest.raises(ValueError, match="'tiny' has values too small to square"):
            nb.NaiveBayes(attributes=attributes).fit(X, y)


def test_a_few_tiny_values_among_others_are_zeros():
    X, y = pd.DataFrame({"p": [1e-200, 0.2, 0.1, 0.6, 0.9, 0.7]}), list("AAABBB")
    expected = nb.NaiveBayes().fit(X.round(1), y).predict_proba(X)
    assert_allclose(nb.NaiveBayes().fit(X, y).predict_proba(X), expected)


E_VALUES = pd.DataFrame({"e": [1e-20, 1e-5, 0.2, 0.5, 1e-180, 1e-150, 0.9, 0.4]}), list("AABBAABB")


def test_a_later_chunk_may_have_only_tiny_values():
    X, y = E_VALUES
    streamed = nb.NaiveBayes().partial_fit(X[:4], y[:4]).partial_fit(X[4:], y[4:])
    assert_allclose(streamed.predict_proba(X), nb.NaiveBayes().fit(X, y).predict_proba(X))


def test_small_weights_do_not_hide_tiny_values():
    X, y = E_VALUES
    with pytest.raises(ValueError, match="too small to square in class 'A'"):
        nb.NaiveBayes(smoothing=0).fit(X[4:], y[4:], np.full(4, 1 / 4))


@pytest.mark.parametrize("family", [nb.Gaussian(floor=1e-9), nb.Kernel(bandwidth="shared")])
def test_a_width_from_the_whole_column_serves_a_tiny_class(family):
    X, y = E_VALUES[0][4:], E_VALUES[1][4:]
    model = nb.NaiveBayes(attributes=family)
    assert_allclose(model.fit(X, y).predict_proba(X), model.fit(X.round(9), y).predict_proba(X))
    with pytest.raises(ValueError, match="too small to square"):
        model.fit(X * 1e-200, y)


def test_a_class_of_small_values_keeps_its_mean_when_it_comes_late():
    small = pd.DataFrame({"x": np.array([1, 2, 3, 5, 6, 7]) * 1e-30})
    model = nb.NaiveBayes().partial_fit(pd.DataFrame({"x": [0.2, 0.5, 0.9]}), list("CCC"))
    means = model.partial_fit(small, list("AAABBB")).families_["x"].table().loc["mean"]
    assert_allclose(means, [2e-30, 6e-30, 1.6 / 3])


@pytest.mark.parametrize("family", [nb.Gaussian(), nb.Kernel()])
@pytest.mark.parametrize("columns", [1, 2])
def test_any_scale_gives_the_same_posterior_or_an_error(family, columns):
    X, y = np.tile([[-2.0], [0], [2], [0.5], [1], [2]], columns), list("AAABBB")
    model = nb.NaiveBayes(attributes=family)
    expected = model.fit(X, y).predict_proba(X)
    for scale in [1e-139, 1e149]:
        assert_allclose(model.fit(X * scale, y).predict_proba(X * scale), expected)
    for scale in [1e-160, 1e-320, 4e153, 1e300]:
        with pytest.raises(ValueError, match="to square"):
            model.fit(X * scale, y)


@pytest.mark.parametrize("family", [nb.Gaussian(), nb.Kernel()])
@pytest.mark.parametrize("scale", [1, 1e-130])
def test_the_nearer_class_wins_however_far_the_value_is(family, scale):
    X = np.array([[1], [2], [3], [5], [6], [7]]) * scale
    model = nb.NaiveBayes(attributes=family).fit(X, list("AAABBB"))
    assert model.predict_proba([[1e300], [1e200]]).max(axis=1).tolist() == [1, 1]
    assert model.predict([[1e300]])[0] == model.predict([[1e90 * scale]])[0]


@pytest.mark.parametrize(("repeats", "columns"), [(1, 1), (1, 2), (15_000, 2)])
def test_tiny_values_that_sum_to_zero_are_not_taken_for_zeros(repeats, columns):
    X, y = np.tile([[-1.0], [1], [-4], [4]], (repeats, columns)), list("AABB") * repeats
    with pytest.raises(ValueError, match="too small to square in class 'A', 'B'"):
        nb.NaiveBayes().fit(X * 2.0**-570, y)
    zeros_in_a = nb.NaiveBayes().fit(X * (np.abs(X) > 1), y).families_[0]
    assert zeros_in_a.floored.tolist() == [True, False]
