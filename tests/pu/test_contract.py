"""The PU methods keep scikit-learn's contract, and pulink's on errors."""

import numpy as np
import pytest
from sklearn.linear_model import LogisticRegression
from sklearn.svm import LinearSVC
from sklearn.utils.estimator_checks import check_estimator

from pulink import BaggingPU, InputError, NoPU, StandardPU, TwoStepPU
from pulink.pu.threshold import TunedThreshold

X, Y = np.random.default_rng(0).random((20, 2)), np.arange(20) % 2
UNSEEN = {"check_estimators_nan_inf": "the classifier checks X, and sees no held-out unlabeled row"}


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize(
    ("strategy", "settings", "excluded"),
    [
        (NoPU, {}, {}),
        (BaggingPU, {"n_bags": 2}, {}),
        (TwoStepPU, {}, {}),
        (StandardPU, {}, UNSEEN),
        (TunedThreshold, {}, {}),
    ],
)
def test_scikit_learns_checks_pass(strategy, settings, excluded):
    check_estimator(strategy(LogisticRegression(), **settings), expected_failed_checks=excluded)


@pytest.mark.parametrize(
    ("model", "features", "labels", "message"),
    [
        (StandardPU(LogisticRegression(), hold_out=1), X, Y, "hold_out must be .* below 1, not 1"),
        (BaggingPU(LogisticRegression(), n_bags=2.5), X, Y, "n_bags must be a whole number"),
        (TwoStepPU(LogisticRegression(), quantile="low"), X, Y, "quantile must be a number"),
        (NoPU(LinearSVC()), X, Y, "a classifier with predict_proba"),
        (NoPU(LogisticRegression()), X, Y[1:], "inconsistent numbers of samples"),
        (NoPU(LogisticRegression()), X * np.nan, Y, "NaN"),
        (NoPU(LogisticRegression()), X, np.arange(20) % 3, "exactly two classes"),
    ],
)
def test_bad_input_is_an_input_error(model, features, labels, message):
    with pytest.raises(InputError, match=message):
        model.fit(features, labels)


def test_so_are_other_features_than_in_training():
    with pytest.raises(InputError, match="expecting 2 features"):
        NoPU(LogisticRegression()).fit(X, Y).predict(X[:, :1])
