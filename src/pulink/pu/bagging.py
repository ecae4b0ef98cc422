"""Mordelet and Vert's bagging."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator

from pulink.pu.base import PUClassifier, RandomState, positive_scores


class BaggingPU(PUClassifier):
    """The mean of `n_bags` classifiers, each of all positives against a sample of the unlabeled.

    A sample is drawn with replacement, and is `bag_ratio` times as large as the positives.
    """

    def __init__(
        self,
        estimator: BaseEstimator,
        *,
        n_bags: int = 10,
        bag_ratio: float = 1.0,
        random_state: RandomState = None,
    ) -> None:
        super().__init__(estimator, random_state=random_state)
        self.n_bags = n_bags
        self.bag_ratio = bag_ratio

    def _fit(
        self, X: Any, positives: np.ndarray, unlabeled: np.ndarray, rng: np.random.RandomState
    ) -> None:
        self._require_counts("n_bags")
        self._require_numbers("bag_ratio")
        size = max(round(self.bag_ratio * len(positives)), 1)
        self.estimators_ = [
            self._train(X, positives, rng.choice(unlabeled, size), rng) for _ in range(self.n_bags)
        ]

    def _score(self, X: ArrayLike) -> np.ndarray:
        return np.mean([positive_scores(model, X) for model in self.estimators_], axis=0)
