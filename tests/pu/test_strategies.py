import numpy as np
import pandas as pd
import pytest
from pulearn import BaggingPuClassifier, ElkanotoPuClassifier
from sklearn.ensemble import RandomForestClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import f1_score, roc_auc_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.tree import DecisionTreeClassifier

from pulink import BaggingPU, InputError, NoPU, StandardPU, TwoStepPU
from pulink.pu.threshold import TunedThreshold

ADJUSTING = [StandardPU, BaggingPU, TwoStepPU, TunedThreshold]


def blobs(c, gap=5.0, size=10_000, seed=0):
    """Features, true classes, and labels on a share c of the positives."""
    rng = np.random.default_rng(seed)
    y = rng.random(size) < 0.3
    X = rng.normal(size=(size, 2)) + gap * y[:, None]
    return X, y, (y & (rng.random(size) < c)).astype(int)


def smooth_tree():
    return DecisionTreeClassifier(max_leaf_nodes=4, min_samples_leaf=50)


@pytest.mark.parametrize("c", [0.2, 0.5, 0.9])
def test_standard_recovers_a_known_label_frequency(c):
    X, _, labels = blobs(c)
    assert StandardPU(smooth_tree(), random_state=0).fit(X, labels).c_ == pytest.approx(c, abs=0.03)


def test_standard_agrees_with_pulearn():
    X, _, labels = blobs(0.5)
    ours = StandardPU(LogisticRegression(), random_state=0).fit(X, labels)
    theirs = ElkanotoPuClassifier(LogisticRegression(), random_state=0).fit(X, labels)
    assert ours.c_ == pytest.approx(theirs.c, abs=0.03)
    assert np.abs(ours.score_samples(X) - theirs.predict_proba(X)[:, 1]).mean() < 0.02


def test_bagging_agrees_with_pulearn():
    X, _, labels = blobs(0.5, gap=1.5)
    ours = BaggingPU(LogisticRegression(), random_state=0).fit(X, labels)
    theirs = BaggingPuClassifier(
        LogisticRegression(), max_samples=int(labels.sum()), oob_score=False, random_state=0
    ).fit(X, labels)
    assert np.abs(ours.predict_proba(X) - theirs.predict_proba(X)).mean() < 0.01


@pytest.mark.parametrize("strategy", ADJUSTING)
def test_hidden_positives_are_found_where_the_baseline_misses_them(strategy):
    X, y, labels = blobs(0.3)
    assert f1_score(y, NoPU(smooth_tree()).fit(X, labels).predict(X)) < 0.1
    assert f1_score(y, strategy(smooth_tree(), random_state=0).fit(X, labels).predict(X)) > 0.9


def test_standard_clips_its_probabilities_but_not_its_ranking():
    X, y, labels = blobs(0.3, gap=1.5)
    model = StandardPU(LogisticRegression(), random_state=0).fit(X, labels)
    assert model.score_samples(X).max() > 1
    assert model.predict_proba(X).max() == 1
    unadjusted = roc_auc_score(y, model.estimator_.decision_function(X))
    assert roc_auc_score(y, model.decision_function(X)) == pytest.approx(unadjusted)


def test_two_step_grows_clean_negatives_until_its_tolerance_or_cap():
    X, y, labels = blobs(0.5, gap=1.5)

    def fit(**settings):
        return TwoStepPU(LogisticRegression(), random_state=0, **settings).fit(X, labels)

    first, capped, converged = fit(max_iter=1), fit(max_iter=2, tol=0), fit(max_iter=99, tol=0)
    assert y[first.reliable_negatives_].mean() < 0.03 < y[labels == 0].mean()
    assert capped.n_iter_ == 2 < converged.n_iter_ < 99
    assert set(first.reliable_negatives_) < set(capped.reliable_negatives_)
    left = np.setdiff1d(np.flatnonzero(labels == 0), converged.reliable_negatives_)
    assert converged.predict(X[left]).all()


@pytest.mark.parametrize("strategy", [NoPU, *ADJUSTING])
def test_one_seed_fixes_a_pipeline_on_a_data_frame(strategy):
    X, _, labels = blobs(0.5, gap=1, size=200)
    frame = pd.DataFrame(X, columns=["a", "b"], index=range(200, 0, -1))
    pipeline = make_pipeline(StandardScaler(), RandomForestClassifier(3))
    one, two = (strategy(pipeline, random_state=4).fit(frame, 2 * labels - 1) for _ in range(2))
    assert np.array_equal(one.score_samples(frame), two.score_samples(frame))
    assert set(one.predict(frame)) == {-1, 1}


@pytest.mark.parametrize("strategy", ADJUSTING)
@pytest.mark.parametrize("seed", range(5))
def test_two_positives_are_enough_for_defined_scores(strategy, seed):
    X = np.random.default_rng(seed).random((12, 2))
    model = strategy(DecisionTreeClassifier(), random_state=seed).fit(X, np.arange(12) < 2)
    assert np.isfinite(model.score_samples(X)).all()


def test_one_positive_cannot_be_held_out():
    with pytest.raises(InputError, match="at least two positive"):
        StandardPU(LogisticRegression()).fit(np.eye(5), [1, 0, 0, 0, 0])
