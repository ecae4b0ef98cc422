"""The one scikit-learn contract that `LinkPredictor` and `Recommender` both follow."""

import pickle
from copy import deepcopy

import numpy as np
import pandas as pd
import pytest
from sklearn.base import clone
from sklearn.exceptions import NotFittedError
from sklearn.utils.validation import check_is_fitted

from pulink import InputError, LinkPredictor, Recommender
from pulink.recommender.histories import ratings_graph

LISTING = {LinkPredictor: "rank_links", Recommender: "recommend"}


@pytest.fixture(scope="module", params=list(LISTING))
def kind(request):
    return request.param


@pytest.fixture(scope="module")
def graph():
    random = np.random.default_rng(0)
    rows = [(u, 15 * (u % 2) + i) for u in range(40) for i in random.permutation(15)[:6]]
    return ratings_graph(pd.DataFrame(rows, columns=["user", "item"]))


@pytest.fixture(scope="module")
def fitted(kind, graph):
    model = kind(random_state=3)
    assert model.fit(graph) is model
    return model


def best(model):
    return getattr(model, LISTING[type(model)])(5)


def test_parameters_are_set_and_cloned(kind):
    model = kind(random_state=3)
    assert {
        "random_state": 3,
        "n_jobs": None,
        "progress": False,
    }.items() <= model.get_params().items()
    assert model.set_params(n_jobs=2) is model
    assert clone(model).get_params() == kind(random_state=3, n_jobs=2).get_params()
    with pytest.raises(ValueError, match="depth"):
        model.set_params(depth=2)


def test_a_bad_parameter_is_refused_by_fit(kind, graph):
    model = kind(random_state=-1)
    with pytest.raises(InputError, match="random_state"):
        model.fit(graph)


def test_an_unfitted_model_says_so(kind, graph, fitted):
    check_is_fitted(fitted)
    for model in kind(), clone(fitted):
        for call in check_is_fitted, best, kind.validate, lambda m: m.score_pairs(graph.edges):
            with pytest.raises(NotFittedError):
                call(model)


def test_a_used_model_is_pickled_and_copied_whole(fitted):
    table = best(fitted)
    for twin in pickle.loads(pickle.dumps(fitted)), deepcopy(fitted):
        pd.testing.assert_frame_equal(best(twin), table, check_exact=True)


def test_fitting_again_forgets_the_earlier_data(fitted, graph):
    model = clone(fitted).fit(graph.subset(np.arange(len(graph.edges)) % 6 > 0))
    best(model)
    pd.testing.assert_frame_equal(best(model.fit(graph)), best(fitted), check_exact=True)
    assert model.get_params() == fitted.get_params()
