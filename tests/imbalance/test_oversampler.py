import numpy as np
import pandas as pd
import pytest
from imblearn.pipeline import make_pipeline
from scipy import sparse
from sklearn.datasets import make_classification
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import cross_val_score

from pulink import InputError, NaturalNeighborOversampler
from pulink.imbalance.clusters import NOISE
from pulink.imbalance.oversampler import quotas

X, Y = make_classification(
    600, 5, n_informative=3, n_classes=3, weights=[0.7, 0.2], class_sep=1.5, random_state=0
)


@pytest.fixture
def sampler():
    return NaturalNeighborOversampler(random_state=0)


def test_new_points_join_a_non_core_point_to_a_core_of_its_cluster(sampler):
    points, labels = sampler.fit_resample(X, Y)
    assert np.array_equal(points[:600], X) and np.array_equal(labels[:600], Y)
    assert set(np.bincount(labels)) == {np.bincount(Y).max()}
    start, end = X[sampler.parents_.T]
    share = sampler.fractions_[:, None]
    assert points[600:] == pytest.approx((1 - share) * start + share * end)
    assert 0 <= share.min() < 0.05 and 0.95 < share.max() <= 1

    assert list(sampler.clusters_) == [1, 2]
    for label, (homes, core, _) in sampler.clusters_.items():
        parents = sampler.parents_[labels[600:] == label]
        assert (Y[parents] == label).all()
        outer, inner = np.searchsorted(np.flatnonzero(label == Y), parents).T
        assert not core[outer].any() and core[inner].all()
        assert np.array_equal(homes[outer], homes[inner]) and NOISE not in homes[outer]
        shares = np.bincount(homes[~core & (homes != NOISE)])
        assert np.abs(np.bincount(homes[outer]) - shares / shares.sum() * len(outer)).max() < 1


def test_gaps_and_outliers_gain_nothing(sampler):
    random = np.random.default_rng(0)
    rare = np.vstack([random.normal(-20, 1, (30, 2)), random.normal(20, 1, (30, 2)), [[0, 0]]])
    points = np.vstack([rare, random.normal(0, 20, (300, 2))])
    new = sampler.fit_resample(points, np.arange(361) < 61)[0][361:]
    assert sampler.clusters_[True].labels[60] == NOISE
    assert np.abs(new).min() > 15 and new.min() < 0 < new.max()


def test_quotas_go_by_largest_remainder():
    assert quotas(np.array([1, 0, 1, 1]), 5).tolist() == [2, 0, 2, 1]
    assert quotas(np.array([1, 7, 2]), 4).tolist() == [0, 3, 1]


def test_only_the_seed_changes_the_choice(sampler):
    parents = sampler.fit(X, Y).parents_
    assert np.array_equal(sampler.fit(X * [1, 1e6, 1e-6, 1, 1] + 7, Y).parents_, parents)
    assert not np.array_equal(sampler.set_params(random_state=1).fit(X, Y).parents_, parents)


def test_raises_recall_in_a_pipeline(sampler):
    def recall(*steps):
        model = make_pipeline(*steps, LogisticRegression())
        return cross_val_score(model, X, Y == 1, scoring="recall").mean()

    assert recall(sampler) > recall() + 0.05


def test_pandas_objects_keep_their_names_and_types(sampler):
    table = pd.DataFrame(X.astype("f4"), columns=list("abcde"), index=range(600, 0, -1))
    kinds = pd.Series(pd.Categorical.from_codes(Y, list("zyx")), index=table.index, name="kind")
    points, labels = sampler.fit_resample(table, kinds)
    pd.testing.assert_frame_equal(points[:600], table.reset_index(drop=True))
    pd.testing.assert_series_equal(labels[:600], kinds.reset_index(drop=True))
    assert labels.value_counts().nunique() == 1 and points.index.equals(labels.index)


def test_copies_of_a_point_count_once(sampler):
    rare = X[Y == 2]
    once = sampler.fit(np.vstack([rare, X]), [1] * len(rare) + [0] * 600).clusters_[1]
    twice = sampler.fit(np.vstack([rare, rare, X]), [1] * 2 * len(rare) + [0] * 600).clusters_[1]
    assert np.array_equal(*twice.labels.reshape(2, -1))
    assert twice.eigenvalue == once.eigenvalue


def test_one_distinct_point_is_copied(sampler):
    with pytest.warns(UserWarning, match="class b has one distinct point"):
        points, _ = sampler.fit_resample([[7], [7], [0], [1], [2]], list("bbaaa"))
    assert points[5:].tolist() == [[7]]


def test_without_non_core_points_both_ends_are_cores(sampler):
    new = sampler.fit_resample(np.arange(40)[:, None], np.arange(40) < 2)[0][40:]
    assert sampler.clusters_[True].core.all()
    assert (new.min(), new.max()) == (0, 1) and len(np.unique(new)) > 5


def test_balanced_classes_are_left_alone(sampler):
    points, labels = sampler.fit_resample(X[:4], [0, 1, 0, 1])
    assert np.array_equal(points, X[:4]) and labels.tolist() == [0, 1, 0, 1]


@pytest.mark.parametrize(
    ("points", "labels", "message"),
    [
        ([[0], [np.nan], [1]], [0, 0, 1], "NaN"),
        ([["red"], ["blue"]], [0, 1], "could not convert"),
        ([[0], [1]], [1, 1], "every row is of class 1"),
        ([[0], [1]], [0.5, 1.5], "continuous"),
        ([[0], [1]], [0], "inconsistent"),
        (np.empty((0, 2)), [], "0 sample"),
        (sparse.eye_array(2), [0, 1], "dense"),
    ],
)
def test_bad_input_is_named(sampler, points, labels, message):
    with pytest.raises(InputError, match=message):
        sampler.fit_resample(points, labels)
