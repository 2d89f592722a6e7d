"""A model that is given its probabilities: textbook problems, fitted models' tables, bad tables."""

import pickle
from fractions import Fraction as F

import numpy as np
import pandas as pd
import pytest
from scipy.stats import norm

import nbcore as nb
from nbcore.explorers import ClassifierExplorer

from_tables = nb.NaiveBayes.from_tables
EQUAL = {"a": 0.5, "b": 0.5}
TEST = {"ill": {"positive": 0.98, "negative": 0.02}, "well": {"positive": 0.03, "negative": 0.97}}


def one_value(value=True, **by_class):
    return {c: {value: p} for c, p in by_class.items()}


@pytest.fixture
def clinic():
    return from_tables({"well": 0.992, "ill": 0.008}, {"first": TEST, "second": TEST})


def test_two_positive_tests(clinic):
    working = clinic.explain({"first": "positive", "second": "positive"})
    assert working.exact_scores == {
        "ill": F(8, 1000) * F(98, 100) ** 2,
        "well": F(992, 1000) * F(3, 100) ** 2,
    }
    assert round(working.posterior["ill"], 4) == 0.8959
    assert clinic.predict(
        [{"first": "positive"}, dict.fromkeys(["first", "second"], "positive")]
    ).tolist() == ["well", "ill"]


def test_jurafsky_and_martins_five_words():
    words = ["I", "always", "like", "foreign", "films"]
    pairs = zip(words, [0.09, 0.07, 0.29, 0.04, 0.08], [0.16, 0.06, 0.06, 0.15, 0.11])
    tables = {word: one_value(pos=p, neg=n) for word, p, n in pairs}
    model = from_tables({"pos": 0.5, "neg": 0.5}, tables)
    assert model.predict_proba(dict.fromkeys(words, True))[0, 0].round(4) == 0.6191
    assert model.explain({"like": False}).exact_scores == {"neg": F(47, 100), "pos": F(71, 200)}


def test_fractions_are_shown_as_fractions_and_give_the_chance_of_error():
    model = from_tables({"a": F(1, 3), "b": F(2, 3)}, {"x": one_value("red", a=F(3, 4), b=F(1, 4))})
    working = model.explain({"x": "red"})
    lines = [line.split() for line in repr(working).splitlines()]
    assert lines[1:3] == [["prior", "1/3", "2/3"], ["x", "=", "red", "3/4", "1/4"]]
    assert 1 - working.posterior.max() == pytest.approx(0.4)
    assert model.explain({"x": "not red"}).exact_scores == {"a": F(1, 12), "b": F(1, 2)}


def test_fruit_from_a_table_of_counts_with_a_zero():
    counts = pd.DataFrame(
        {"banana": [400, 350, 450], "orange": [0, 150, 300], "other": [100, 150, 50]},
        index=["long", "sweet", "yellow"],
    )
    totals = pd.Series({"banana": 500, "orange": 300, "other": 200})
    tables = {name: one_value(**row / totals) for name, row in counts.iterrows()}
    posterior = from_tables(totals / 1000, tables).predict_proba([[True] * 3])[0]
    assert posterior[0].round(4) == 0.9307 and posterior[1] == 0


@pytest.mark.parametrize("spread", [{"sd": 6}, {"variance": 36}])
def test_given_gaussians(spread):
    table = {"yes": {"mean": 10} | spread, "no": {"mean": 0} | spread}
    working = from_tables({"yes": 0.8, "no": 0.2}, {"x": table}).explain({"x": 4})
    assert round(working.posterior["yes"], 4) == 0.7519
    assert working.scores["no"] == pytest.approx(0.2 * norm(0, 6).pdf(4))
    assert working.exact_scores is None


def test_the_abnormal_cell_is_decided_by_its_risk():
    cell = {"x": one_value(normal=0.2, abnormal=0.4)}
    model = from_tables({"normal": 0.9, "abnormal": 0.1}, cell)
    loss = pd.DataFrame({"normal": [0, 6], "abnormal": [1, 0]}, index=["normal", "abnormal"])
    assert model.risk({"x": True}, loss).iloc[0].tolist() == pytest.approx([12 / 11, 9 / 11])
    assert (model.predict({"x": True})[0], model.decide({"x": True}, loss)[0]) == (
        "normal",
        "abnormal",
    )


@pytest.mark.parametrize("name", ["watermelon", "tennis", "li-hang", "penguins", "votes"])
def test_a_fitted_models_tables_give_the_same_model(name):
    X, y = nb.datasets.load(name)
    fitted = nb.NaiveBayes(ddof=1).fit(X, y)
    given = from_tables(fitted.priors_, fitted.summary().tables)
    for model in (given, pickle.loads(pickle.dumps(given))):
        np.testing.assert_allclose(
            model.predict_joint_log_proba(X), fitted.predict_joint_log_proba(X)
        )
        np.testing.assert_allclose(model.feature_importances_, fitted.feature_importances_)
        assert model.explain(X.iloc[0]).exact_scores == fitted.explain(X.iloc[0]).exact_scores
        assert repr(model.summary()) == repr(fitted.summary())


def test_a_rounded_table_is_used_as_printed_and_can_be_sampled():
    table = pd.DataFrame({"a": [0.33, 0.33, 0.33], "b": [0.8, 0.2, 0]}, index=[1, 2, 3])
    model = from_tables(EQUAL, {"x": table})
    assert model.explain({"x": 1}).exact_scores == {"a": F(33, 200), "b": F(2, 5)}
    X, y = model.sample(4000, random_state=0)
    assert (X["x"][y == "b"] == 1).mean() == pytest.approx(0.8, abs=0.03)


def test_only_the_priors_can_be_replaced(clinic):
    even = clinic.with_settings(priors={"ill": 0.5, "well": 0.5})
    assert even.predict_proba({"first": "positive"})[0, 0] == pytest.approx(98 / 101)
    for settings in ({"smoothing": 2}, {"ddof": 1}, {"priors": None}):
        with pytest.raises(ValueError, match="no counts"):
            clinic.with_settings(**settings)
    with pytest.raises(ValueError, match="no counts"):
        clinic.partial_fit([{"first": "positive"}], ["ill"])
    with pytest.raises(TypeError, match="from tables"):
        ClassifierExplorer(clinic, {"first": "positive"})


def test_a_value_that_the_table_lacks_is_refused(clinic):
    for ask in (clinic.predict, clinic.explain):
        with pytest.raises(ValueError, match="Did you mean 'positive'"):
            ask({"first": "postive"})


@pytest.mark.parametrize(
    ("table", "message"),
    [
        ({"u": {"a": 0.2, "b": 0.4}, "v": {"a": 0.8, "b": 0.6}}, "one column for each"),
        ({"a": 0.2, "b": 0.4}, "one column for each"),
        ({"a": {"u": 1}}, "one column for each"),
        ({"a": {}, "b": {}}, "one column for each"),
        (pd.DataFrame(0.5, index=["u", "u"], columns=["a", "b"]), "one row for each value"),
        ({"a": {"u": 0.2, "v": 0.8}, "b": {"u": 1}}, "a number for 'v' in class 'b'"),
        (one_value(a="80%", b=0.1), "in class 'a', not '80%'"),
        (one_value(a=80, b=10), "has 80 in class 'a'"),
        (one_value(a=0.5, b=-0.1), "has -0.1 in class 'b'"),
        ({"a": {"u": 0.2, "v": 0.08}, "b": {"u": 0.5, "v": 0.5}}, "sum to 0.28 in class 'a'"),
        ({"a": {"u": 0.2, "v": 0.7}, "b": {"u": 0.8, "v": 0.3}}, "sum to 0.9 in class 'a'"),
        ({c: {"mean": 0.5} for c in "ab"}, "either 'sd' or 'variance'"),
        ({c: {"mean": 0.5, "std": 0.5} for c in "ab"}, "either 'sd' or 'variance'"),
        ({c: {"mean": 0, "sd": 0} for c in "ab"}, "sd or variance"),
        ({c: {"mean": 0, "sd": -1} for c in "ab"}, "sd or variance"),
        ({c: {"mean": np.inf, "sd": 1} for c in "ab"}, "a number for 'mean'"),
    ],
)
def test_a_bad_table_is_named(table, message):
    with pytest.raises(ValueError, match=message) as error:
        from_tables(EQUAL, {"size": table})
    assert "'size'" in str(error.value)


def test_bad_priors_are_refused():
    tables = {"x": one_value(a=0.1, b=0.2)}
    with pytest.raises(ValueError, match="sum to 1"):
        from_tables({"a": 0.5, "b": 0.6}, tables)
    for arguments in (([0.5, 0.5], tables), (EQUAL, [tables]), (EQUAL, {})):
        with pytest.raises(ValueError, match="from_tables takes"):
            from_tables(*arguments)


def test_a_row_that_the_tables_rule_out_is_not_told_to_smooth():
    tables = {"u": {"A": {"x": 0}, "B": {"x": 0.5}}, "v": {"A": {"y": 0.5}, "B": {"y": 0}}}
    model = nb.NaiveBayes.from_tables({"A": 0.5, "B": 0.5}, tables)
    with pytest.raises(ValueError, match=r"are: u = x in A; v = y in B\.$"):
        model.predict({"u": "x", "v": "y"})
