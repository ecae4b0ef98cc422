"""Each pair classifier against scikit-learn on the feature matrix that it avoids building."""

import pickle

import numpy as np
import pytest
from scipy.special import expit
from sklearn.base import clone
from sklearn.ensemble import RandomForestClassifier
from sklearn.exceptions import NotFittedError
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import average_precision_score
from sklearn.model_selection import cross_val_score
from sklearn.naive_bayes import GaussianNB
from sklearn.pipeline import make_pipeline
from sklearn.svm import LinearSVC
from sklearn.tree import DecisionTreeClassifier

from pulink import InputError, PairFeatures, PairForest, PairLogistic, PairNaiveBayes, PairSVM

ALL = [PairForest, PairLogistic, PairSVM, PairNaiveBayes]


def problem(n_nodes=300, n_pairs=4000, dimension=4, seed=0):
    """An embedding, training pairs and labels, and test pairs and labels."""
    rng = np.random.default_rng(seed)
    vectors = rng.normal(size=(n_nodes, dimension)).astype(np.float32)
    pairs = rng.integers(n_nodes, size=(2 * n_pairs, 2))
    u, v = vectors[pairs[:, 0]], vectors[pairs[:, 1]]
    y = rng.random(len(pairs)) < expit(2 * (u * v).sum(axis=1) + 2 * u[:, 0] - v[:, -1] - 1)
    return vectors, pairs[:n_pairs], y[:n_pairs], pairs[n_pairs:], y[n_pairs:]


def reference(estimator, vectors, X, y):
    return make_pipeline(PairFeatures(vectors), estimator).fit(X, y)


def single_tree(vectors, **settings):
    return PairForest(vectors, n_estimators=1, max_features=None, bootstrap=False, **settings)


def test_features_are_the_two_vectors_side_by_side():
    features = PairFeatures([[1, 2], [3, 4]]).fit_transform([[1, 0], [1, 1]])
    assert features.tolist() == [[3, 4, 1, 2], [3, 4, 3, 4]]


@pytest.mark.parametrize("n_nodes", [60, 3000])  # cuts by vector lanes, and by the bitset
@pytest.mark.parametrize("rounding", [1, 7])  # with and without equal embedding values
def test_a_tree_without_tied_cuts_is_scikit_learns(n_nodes, rounding):
    vectors, X, y, test, _ = problem(n_nodes, 20_000)
    vectors = vectors.round(rounding)
    theirs = reference(DecisionTreeClassifier(max_depth=4, random_state=0), vectors, X, y)
    ours = single_tree(vectors, max_depth=4).fit(X, y)
    assert np.allclose(ours.predict_proba(test), theirs.predict_proba(test), rtol=0, atol=1e-12)


@pytest.mark.parametrize("seed", range(20))
def test_a_full_tree_gives_each_distinct_row_its_share_of_positives(seed):
    rng = np.random.default_rng(seed)
    n_nodes = rng.integers(1, 400)
    vectors = rng.integers(rng.integers(1, 30), size=(n_nodes, rng.integers(1, 4)))
    X = rng.integers(n_nodes, size=(rng.integers(2, 2000), 2))
    y = np.append([0, 1], rng.integers(2, size=len(X) - 2))
    _, row = np.unique(vectors[X].reshape(len(X), -1), axis=0, return_inverse=True)
    shares = np.bincount(row, y) / np.bincount(row)
    tree = single_tree(vectors, random_state=seed).set_params(max_features=1).fit(X, y)
    assert np.allclose(tree.score_samples(X), shares[row])


def test_the_forest_ranks_as_well_as_scikit_learns():
    vectors, X, y, test, truth = problem(n_pairs=8000)
    ours = PairForest(vectors, n_estimators=150, random_state=0).fit(X, y)
    theirs = reference(RandomForestClassifier(150, random_state=0), vectors, X, y)
    precision = [
        average_precision_score(truth, m.predict_proba(test)[:, 1]) for m in (ours, theirs)
    ]
    assert precision[0] == pytest.approx(precision[1], abs=0.003)
    size = np.mean([tree.tree_.node_count for tree in theirs[-1].estimators_])
    assert np.mean([len(tree) for tree in ours.trees_]) == pytest.approx(size, rel=0.02)


def test_scores_depend_on_the_seed_and_not_on_threads():
    vectors, X, y, test, _ = problem()

    def scores(**settings):
        return PairForest(vectors, n_estimators=9, **settings).fit(X, y).score_samples(test)

    assert np.array_equal(scores(random_state=1, n_jobs=1), scores(random_state=1, n_jobs=3))
    assert not np.array_equal(scores(random_state=1), scores(random_state=2))


def test_the_first_trees_of_a_forest_are_the_smaller_forest():
    vectors, X, y, test, _ = problem()
    large, small = (PairForest(vectors, n_estimators=k, random_state=0).fit(X, y) for k in (8, 3))
    assert np.array_equal(list(large.staged_scores(test))[2], small.score_samples(test))


@pytest.mark.parametrize(
    ("ours", "theirs"),
    [(PairLogistic, LogisticRegression(tol=1e-9, max_iter=1000)), (PairNaiveBayes, GaussianNB())],
)
def test_probabilities_are_scikit_learns(ours, theirs):
    vectors, X, y, test, _ = problem()
    expected = reference(theirs, vectors.astype(float), X, y).predict_proba(test)
    assert np.allclose(ours(vectors).fit(X, y).predict_proba(test), expected, atol=1e-4)


def test_the_svm_has_scikit_learns_weights_and_calibrated_scores():
    vectors, X, y, test, truth = problem()
    theirs = reference(LinearSVC(C=0.01, tol=1e-9, intercept_scaling=100), vectors, X, y)[-1]
    ours = PairSVM(vectors, C=0.01).fit(X, y)
    assert np.allclose(ours.coef_, theirs.coef_, atol=1e-4)
    assert ours.score_samples(test).mean() == pytest.approx(truth.mean(), abs=0.02)


@pytest.mark.parametrize("kind", ALL)
def test_the_estimator_contract(kind):
    vectors, X, y, test, _ = problem(n_pairs=600)
    model = kind(vectors)
    with pytest.raises(NotFittedError):
        model.predict(test)
    assert cross_val_score(model, X, y, cv=2, scoring="roc_auc").min() > 0.6
    model = clone(model).fit(X.tolist(), np.where(y, "yes", "no"))
    assert set(model.predict(test)) == {"no", "yes"}
    assert model.predict_proba(test[:0]).shape == (0, 2)
    assert np.array_equal(pickle.loads(pickle.dumps(model)).predict(test), model.predict(test))


@pytest.mark.parametrize("kind", ALL)
def test_a_constant_embedding_gives_the_base_rate(kind):
    _, X, y, test, _ = problem()
    scores = kind(np.ones((300, 3))).fit(X, y).score_samples(test)
    assert np.allclose(scores, y.mean(), atol=0.01)


@pytest.mark.parametrize(
    ("X", "y", "message"),
    [
        ([[0, 1], [0, 3]], [0, 1], "between 0 and 2"),
        ([[0, 1], [-1, 2]], [0, 1], "between 0 and 2"),
        ([[0.5, 1], [0, 2]], [0, 1], "integer"),
        ([[0, 1, 2], [0, 2, 1]], [0, 1], r"\(m, 2\)"),
        ([[0, 1], [0, 2]], [1, 1], "two classes"),
        ([[0, 1], [0, 2]], [1, np.nan], "NaN"),
    ],
)
def test_bad_samples_are_refused(X, y, message):
    with pytest.raises(InputError, match=message):
        PairForest(np.eye(3)).fit(X, y)
