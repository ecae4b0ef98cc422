"""What the PU strategies share, and the strategy of doing nothing."""

from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator, MetaEstimatorMixin, clone
from sklearn.utils import Tags, _safe_indexing, check_random_state, get_tags, indexable
from sklearn.utils.validation import check_is_fitted, validate_data

from pulink.classifiers.base import BinaryClassifier, encode_labels
from pulink.errors import InputError, as_input_error

RandomState = int | np.random.RandomState | None


def take(X: Any, rows: np.ndarray) -> Any:
    return _safe_indexing(X, rows)


def positive_scores(model: BaseEstimator, X: ArrayLike) -> np.ndarray:
    return model.predict_proba(X)[:, 1]


def set_aside(
    rows: np.ndarray, share: float, rng: np.random.RandomState
) -> tuple[np.ndarray, np.ndarray]:
    """Split `rows` at random into the rest and `share` of them. Neither part is empty."""
    if len(rows) < 2:
        raise InputError("this method needs at least two positive and two unlabeled samples")
    count = np.clip(round(share * len(rows)), 1, len(rows) - 1)
    rows = rng.permutation(rows)
    return rows[count:], rows[:count]


class PUClassifier(MetaEstimatorMixin, BinaryClassifier):
    """Wraps a classifier with `predict_proba`. Of y's two labels the larger marks positives.

    `random_state` also seeds each copy of the classifier.
    """

    def __init__(self, estimator: BaseEstimator, *, random_state: RandomState = None) -> None:
        self.estimator = estimator
        self.random_state = random_state

    @as_input_error()
    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        has_scores = hasattr(self.estimator, "predict_proba")
        self._require("estimator", has_scores, "a classifier with predict_proba")
        X, y = indexable(*validate_data(self, X, y, skip_check_array=True))
        self.classes_, labeled = encode_labels(y)
        rng = check_random_state(self.random_state)
        self._fit(X, np.flatnonzero(labeled), np.flatnonzero(~labeled), rng)
        return self

    def score_samples(self, X: ArrayLike) -> np.ndarray:
        check_is_fitted(self)
        with as_input_error():
            return self._score(X)

    def decision_function(self, X: ArrayLike) -> np.ndarray:
        """The unclipped score less 0.5, which scikit-learn's ranking metrics pick up."""
        return self.score_samples(X) - 0.5

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags = get_tags(self.estimator).input_tags  # X reaches it untouched
        return tags

    def _fit(
        self, X: Any, positives: np.ndarray, unlabeled: np.ndarray, rng: np.random.RandomState
    ) -> None:
        raise NotImplementedError

    def _score(self, X: ArrayLike) -> np.ndarray:
        return positive_scores(self.estimator_, X)

    def _train(
        self, X: Any, positives: np.ndarray, negatives: np.ndarray, rng: np.random.RandomState
    ) -> BaseEstimator:
        """A fresh copy of the classifier, fitted to tell these rows from those."""
        model = clone(self.estimator)
        seeds = [name for name in model.get_params() if name.split("__")[-1] == "random_state"]
        model.set_params(**{name: rng.randint(2**31) for name in seeds})
        rows = np.concatenate([positives, negatives])
        order = np.argsort(rows)
        return model.fit(take(X, rows[order]), (order < len(positives)).astype(int))


class NoPU(PUClassifier):
    """The baseline: every unlabeled sample counts as a negative."""

    def _fit(
        self, X: Any, positives: np.ndarray, unlabeled: np.ndarray, rng: np.random.RandomState
    ) -> None:
        self.estimator_ = self._train(X, positives, unlabeled, rng)


class HoldOutClassifier(PUClassifier):
    """The baseline, trained without a share of each label that then serves to adjust it."""

    def __init__(
        self, estimator: BaseEstimator, *, hold_out: float = 0.1, random_state: RandomState = None
    ) -> None:
        super().__init__(estimator, random_state=random_state)
        self.hold_out = hold_out

    def _fit(
        self, X: Any, positives: np.ndarray, unlabeled: np.ndarray, rng: np.random.RandomState
    ) -> None:
        self._require_numbers("hold_out", below=1)
        positives, self.held_positives_ = set_aside(positives, self.hold_out, rng)
        unlabeled, self.held_unlabeled_ = set_aside(unlabeled, self.hold_out, rng)
        self.estimator_ = self._train(X, positives, unlabeled, rng)
        self._adjust(X)

    def _adjust(self, X: Any) -> None:
        raise NotImplementedError
